"""Named lists of a library's entities, each with the dimensions that it is compared on."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Row, func, select

from facetlens import limits
from facetlens.errors import InputError
from facetlens.records import Dimension
from facetlens.store.database import NotFound
from facetlens.store.library import Library, StoredEntity
from facetlens.store.tables import shortlisted, shortlists

MOST_SHORTLISTS = 1_000


@dataclass(frozen=True, slots=True)
class Shortlist:
    id: str
    name: str
    entities: list[StoredEntity]
    dimensions: list[Dimension]


class Shortlists:
    def __init__(self, library: Library) -> None:
        self.library, self.database, self.owner = library, library.database, library.owner
        self._own = select(shortlists).where(shortlists.c.owner == self.owner)

    def all(self) -> list[Shortlist]:
        with self.database.snapshot() as connection:
            return [self._fill(row) for row in connection.execute(self._own.order_by(shortlists.c.created)).all()]

    def get(self, shortlist_id: str) -> Shortlist:
        with self.database.snapshot() as connection:
            if row := connection.execute(self._own.where(shortlists.c.id == shortlist_id)).first():
                return self._fill(row)
        raise NotFound("No shortlist of yours has that id. It may have been deleted.")

    def create(self, name: str) -> str:
        shortlist_id = secrets.token_hex(16)
        with self.database.write(self.owner) as connection:
            if (connection.scalar(select(func.count()).select_from(self._own.subquery())) or 0) >= MOST_SHORTLISTS:
                raise InputError(f"A library holds at most {MOST_SHORTLISTS:,} shortlists. Delete one first.")
            row = {"id": shortlist_id, "owner": self.owner, "name": name, "dimensions": [], "created": time.time()}
            connection.execute(shortlists.insert(), row)
        return shortlist_id

    def change(self, shortlist_id: str, name: str | None, dimensions: Sequence[Dimension] | None) -> None:
        with self.database.write(self.owner) as connection:
            old = self.get(shortlist_id)
            kept = [asdict(dimension) for dimension in (old.dimensions if dimensions is None else dimensions)]
            values = {"name": name or old.name, "dimensions": kept}
            connection.execute(shortlists.update().where(shortlists.c.id == old.id), values)

    def delete(self, shortlist_id: str) -> None:
        with self.database.write(self.owner) as connection:
            connection.execute(shortlists.delete().where(shortlists.c.id == self.get(shortlist_id).id))

    def add(self, shortlist_id: str, entity_id: str) -> None:
        with self.database.write(self.owner) as connection:
            listed, entity = self.get(shortlist_id).entities, self.library.entity(entity_id)
            if entity in listed:
                return
            if len(listed) >= limits.ENTITIES_IN_COMPARISON:
                raise InputError(f"A shortlist holds at most {len(listed)} entities. Remove one first.")
            row = {"shortlist": shortlist_id, "entity": entity.id, "created": time.time()}
            connection.execute(shortlisted.insert(), row)

    def remove(self, shortlist_id: str, entity_id: str) -> None:
        with self.database.write(self.owner) as connection:
            entity = self.library.entity(entity_id)
            members = shortlisted.c.entity.in_([entity.id, *(merged.id for merged in entity.merged)])
            connection.execute(
                shortlisted.delete().where(shortlisted.c.shortlist == self.get(shortlist_id).id, members)
            )

    def _fill(self, row: Row[Any]) -> Shortlist:
        # Entries keep the ids that they were added by, so undoing a merge restores the list.
        entries = select(shortlisted.c.entity).where(shortlisted.c.shortlist == row.id).order_by(shortlisted.c.created)
        with self.database.read() as connection:
            entities = self.library.entities(connection.scalars(entries).all())
        return Shortlist(row.id, row.name, entities, [Dimension(**dimension) for dimension in row.dimensions])
