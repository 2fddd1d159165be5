"""The schema. A change here needs a migration."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)


class Words(TypeDecorator[str]):
    """Text without NUL, which PostgreSQL refuses."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd")


def _required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _parent(name: str, target: str, *, primary_key: bool = False, index: bool = True) -> Column[Any]:
    link = ForeignKey(target, ondelete="CASCADE")
    return Column(name, link, nullable=False, primary_key=primary_key, index=index and not primary_key)


metadata = MetaData()

keys = Table(
    "keys",
    metadata,
    Column("id", Words, primary_key=True),
    Column("digest", Words, unique=True),  # Null while the library waits for its first key.
    _required("name", Words),
    _required("revoked", Boolean),
    _required("created", Double),
)

entities = Table(
    "entities",
    metadata,
    Column("id", Words, primary_key=True),
    _parent("owner", "keys.id"),
    _required("key", Words),
    _required("name", Words),
    Column("chosen_name", Words),
    Column("kind", Words),
    Column("guessed_kind", Words),
    Column("url", Words),
    Column("parent", Words),  # What it was merged into.
    Column("root", Words, nullable=False, index=True),  # The top of its chain of parents, or itself.
    _required("review_count", Integer),
    _required("characters", BigInteger),
    _required("created", Double),
)

reviews = Table(
    "reviews",
    metadata,
    _parent("entity", "entities.id", primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("digest", Words, nullable=False, index=True),
    # The clues by which `sightings` knows a review again.
    Column("source", Words),
    _required("opening", Words),
    Column("heading", Words),
    _required("data", Text),
    Index("ix_reviews_source", "entity", "source"),
    Index("ix_reviews_opening", "entity", "opening", "source"),
    Index("ix_reviews_heading", "entity", "heading", "source"),
)

analyses = Table(
    "analyses",
    metadata,
    _parent("owner", "keys.id", primary_key=True),
    Column("digest", Words, primary_key=True),
    _required("version", Words),
    _required("data", LargeBinary),
)

shortlists = Table(
    "shortlists",
    metadata,
    Column("id", Words, primary_key=True),
    _parent("owner", "keys.id"),
    _required("name", Words),
    _required("dimensions", JSON),
    _required("created", Double),
)

shortlisted = Table(
    "shortlisted",
    metadata,
    _parent("shortlist", "shortlists.id", primary_key=True),
    _parent("entity", "entities.id", primary_key=True),
    _required("created", Double),
    Index("ix_shortlisted_entity", "entity"),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Words, primary_key=True),
    _parent("owner", "keys.id", index=False),
    _required("status", Words),
    _required("stage", Words),
    _required("progress", Double),
    _required("chunks", Integer),
    _required("chunks_done", Integer),
    _required("lifetime", Double),  # Seconds to keep it once it has ended.
    Column("expires", Double, index=True),  # Null until it has ended.
    Column("subjects", Words),  # The ids of the entities that the result quotes.
    Column("error", Words),
    Column("result", LargeBinary),
    Index("ix_jobs_owner", "owner", "expires"),
)

steps = Table(
    "steps",
    metadata,
    Column("id", Words, primary_key=True),
    _parent("job", "jobs.id"),
    _required("owner", Words),
    _required("lane", Words),
    _required("state", Words),  # parked (until its job's chunks are done), waiting or leased
    _required("position", Integer),
    _required("created", Double),
    _required("attempts", Integer),
    Column("expires", Double),
    Index("ix_steps_turn", "state", "lane", "position", "created"),
)

# Apart from `steps`, so that renewing a lease does not rewrite megabytes of HTML.
orders = Table("orders", metadata, _parent("step", "steps.id", primary_key=True), _required("data", LargeBinary))
