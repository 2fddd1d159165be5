"""One key's stored analyses, each under the digest of a review's words."""

from collections.abc import Iterable, Mapping, Sequence

from more_itertools import chunked
from sqlalchemy import bindparam, select

from facetlens.records import Review
from facetlens.store.database import MOST_VALUES, Database
from facetlens.store.reviews import REVIEW
from facetlens.store.tables import analyses, entities, reviews

_NAMED = (analyses.c.owner == bindparam("owner"), analyses.c.digest.in_(bindparam("digests")))
_LOAD = select(analyses.c.digest, analyses.c.data).where(*_NAMED, analyses.c.version == bindparam("version"))
_DELETE = analyses.delete().where(*_NAMED)
# Written so that the search starts from the digest's index, not from each of the owner's entities.
_OWNED = select(entities.c.owner).where(entities.c.id == reviews.c.entity).scalar_subquery() == bindparam("owner")
_REVIEWS = select(reviews.c.digest, reviews.c.data).where(reviews.c.digest.in_(bindparam("digests")), _OWNED)
_UNUSED = select(analyses.c.digest).where(
    analyses.c.owner == bindparam("owner"),
    ~select(reviews.c.number).where(reviews.c.digest == analyses.c.digest, _OWNED).exists(),
)


class Analyses:
    """A version names the models that made an analysis. Saving a new one replaces the old."""

    def __init__(self, database: Database, owner: str) -> None:
        self.database, self.owner = database, owner

    def load(self, digests: Iterable[str], version: str) -> dict[str, bytes]:
        """By digest, the analyses that are stored in the version wanted."""
        with self.database.read() as connection:
            return {
                digest: data
                for batch in chunked(digests, MOST_VALUES)
                for digest, data in connection.execute(_LOAD, self._named(batch) | {"version": version}).all()
            }

    def save(self, made: Mapping[str, bytes], version: str) -> None:
        rows = [{"owner": self.owner, "digest": d, "version": version, "data": data} for d, data in made.items()]
        with self.database.write(self.owner) as connection:
            connection.execute(_DELETE, self._named(list(made)))
            connection.execute(analyses.insert(), rows)

    def reviews(self, digests: Sequence[str]) -> list[Review]:
        """A stored review for each of these digests that still has one."""
        with self.database.read() as connection:
            found = dict(connection.execute(_REVIEWS, self._named(digests)).all())
        return [REVIEW.validate_json(data) for data in found.values()]

    def prune(self) -> None:
        """Erase the analyses of words that no stored review has."""
        with self.database.read() as connection:
            unused = connection.scalars(_UNUSED, {"owner": self.owner}).all()
        for batch in chunked(unused, MOST_VALUES):
            with self.database.write(self.owner) as connection:
                connection.execute(_DELETE, self._named(batch))

    def _named(self, digests: Sequence[str]) -> dict[str, object]:
        return {"owner": self.owner, "digests": digests}
