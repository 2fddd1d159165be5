"""One key's entities and their reviews."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, func, select

from facetlens.errors import InputError
from facetlens.records import Entity, Kind, Review
from facetlens.results import EntityInfo
from facetlens.store.analyses import Analyses
from facetlens.store.database import Database, NotFound
from facetlens.store.jobs import Jobs
from facetlens.store.reviews import REVIEW, Added, add_reviews
from facetlens.store.sightings import OPENING, digest
from facetlens.store.tables import entities, reviews, shortlists

_asked, _twin = entities.alias(), reviews.alias()
_BY_ID = select(entities).where(entities.c.id == bindparam("id"))
_ROOTS = select(_asked.c.root).where(_asked.c.owner == bindparam("owner"), _asked.c.id.in_(bindparam("ids")))
_GROUPS = select(entities).where(entities.c.root.in_(_ROOTS)).order_by(entities.c.created)
_REVIEWS = select(reviews.c.data).where(reviews.c.entity == bindparam("id")).order_by(reviews.c.number)
# Sites show each other's reviews, so merged entities may hold one twice. The first to hold it counts it.
_ECHO = (
    select(_twin.c.number)
    .where(_twin.c.entity.in_(bindparam("earlier")), _twin.c.opening == reviews.c.opening)
    .where(func.length(reviews.c.opening) == OPENING)
    .exists()
)
_OWN_REVIEWS = _REVIEWS.where(~_ECHO)
_OWN_COUNT = select(func.count()).where(reviews.c.entity == bindparam("id"), ~_ECHO)


@dataclass(frozen=True, slots=True)
class StoredEntity(EntityInfo):
    merged: list[EntityInfo]
    """The entities merged into this one. Its `review_count` covers them."""


@dataclass(frozen=True, slots=True)
class Holding:
    """An entity with all its reviews."""

    entity: StoredEntity
    kind_is_known: bool
    reviews: list[Review]


class Library:
    """The id of a merged entity stands for the entity that it was merged into."""

    def __init__(self, database: Database, owner: str) -> None:
        self.database, self.owner = database, owner

    def id_of(self, entity: Entity) -> str:
        return digest(self.owner, entity.key)

    def add(self, entity: Entity, given: Sequence[Review], *, vet_ids: bool = False) -> Added:
        entity_id = self.id_of(entity)
        with self.database.write(self.owner) as connection:
            if row := connection.execute(_BY_ID, {"id": entity_id}).first():
                known = {"name": entity.name or row.name, "kind": entity.kind or row.kind, "url": row.url or entity.url}
                if known != {"name": row.name, "kind": row.kind, "url": row.url}:
                    self._update(entities.c.id == entity_id, **known)
            else:
                identity = {"id": entity_id, "root": entity_id, "owner": self.owner, "key": entity.key}
                known = {"name": entity.name or entity.key, "kind": entity.kind, "url": entity.url}
                empty = {"review_count": 0, "characters": 0, "created": time.time()}
                connection.execute(entities.insert(), {**identity, **known, **empty})
            return add_reviews(connection, entity_id, row.review_count if row else 0, given, vet_ids)

    def entities(self, ids: Sequence[str] | None = None) -> list[StoredEntity]:
        """Those named, each once and in that order; by default all, oldest first."""
        with self.database.read():
            return [self._describe(group) for group in self._groups(ids)]

    def entity(self, entity_id: str) -> StoredEntity:
        return self.entities([entity_id])[0]

    def holdings(self, ids: Sequence[str]) -> list[Holding]:
        with self.database.snapshot():
            return [Holding(self._describe(g), bool(_kind(g)), self._reviews(g)) for g in self._groups(ids)]

    def contents(self) -> Iterator[tuple[Entity, list[Review]]]:
        """Each entity as it was added, merged or not, with its reviews."""
        for row in (row for group in self._groups(None) for row in group):
            entity = Entity(row.key, row.chosen_name or row.name, row.kind or row.guessed_kind, row.url)
            yield entity, self._reviews([row])

    def characters(self) -> int:
        with self.database.read() as connection:
            total = select(func.sum(entities.c.characters)).where(entities.c.owner == self.owner)
            return int(connection.scalar(total) or 0)

    def rename(self, entity_id: str, name: str) -> None:
        with self.database.write(self.owner):
            self._update(entities.c.id == self.entity(entity_id).id, chosen_name=name)

    def guess_kind(self, entity_id: str, kind: Kind) -> None:
        self._update(entities.c.id == entity_id, guessed_kind=kind)

    def merge(self, entity_id: str, other_id: str) -> None:
        if entity_id == other_id:
            raise InputError("An entity cannot be merged with itself. Name two different ones.")
        with self.database.write(self.owner):
            root, other = self.entity(entity_id).id, self.entity(other_id).id
            if root != other:
                self._update(entities.c.id == other, parent=root)
                self._update(entities.c.root == other, root=root)

    def unmerge(self, entity_id: str, other_id: str) -> None:
        with self.database.write(self.owner):
            if other_id not in [merged.id for merged in self.entity(entity_id).merged]:
                raise NotFound("That entity is not merged into this one.")
            self._update(entities.c.id.in_(self._branch(other_id)), root=other_id)
            self._update(entities.c.id == other_id, parent=None)

    def delete(self, entity_id: str) -> None:
        """Erase an entity, those merged into it, their analyses and the jobs that quote them."""
        with self.database.write(self.owner) as connection:
            Jobs(self.database).forget(self.owner, [row.id for row in self._groups([entity_id])[0]])
            connection.execute(entities.delete().where(entities.c.id.in_(self._branch(entity_id))))
        self._erase_traces()

    def clear(self) -> None:
        with self.database.write(self.owner) as connection:
            Jobs(self.database).forget_all(self.owner)
            for table in (shortlists, entities):
                connection.execute(table.delete().where(table.c.owner == self.owner))
        self._erase_traces()

    def _erase_traces(self) -> None:
        # In short transactions of their own, since analyses are most of a library's size.
        Analyses(self.database, self.owner).prune()
        self.database.scrub()

    def _groups(self, ids: Sequence[str] | None) -> list[list[Row[Any]]]:
        """For each entity its own row, then the rows merged into it."""
        everything = select(entities).where(entities.c.owner == self.owner).order_by(entities.c.created)
        with self.database.read() as connection:
            found = connection.execute(everything if ids is None else _GROUPS, {"owner": self.owner, "ids": ids}).all()
        groups: dict[str, list[Row[Any]]] = defaultdict(list)
        for row in sorted(found, key=lambda row: row.parent is not None):
            groups[row.root].append(row)
        if ids is None:
            return list(groups.values())
        roots = {row.id: row.root for row in found}
        if not roots.keys() >= set(ids):
            raise NotFound("No entity in your library has that id. It may have been deleted.")
        return [groups[root] for root in dict.fromkeys(roots[entity_id] for entity_id in ids)]

    def _branch(self, entity_id: str) -> list[str]:
        """An entity and all that was merged into it, directly or not."""
        group, branch = self._groups([entity_id])[0], [entity_id]
        for parent in branch:
            branch.extend(row.id for row in group if row.parent == parent)
        return branch

    def _describe(self, group: Sequence[Row[Any]]) -> StoredEntity:
        top, *merged = (
            EntityInfo(r.id, r.chosen_name or r.name, r.kind or r.guessed_kind or "other", r.url, r.review_count)
            for r in group
        )
        with self.database.read() as connection:
            added = sum(connection.scalar(_OWN_COUNT, member) or 0 for member in _merged(group))
        return StoredEntity(top.id, top.name, _kind(group) or top.kind, top.url, top.review_count + added, merged)

    def _reviews(self, group: Sequence[Row[Any]]) -> list[Review]:
        with self.database.read() as connection:
            found = list(connection.scalars(_REVIEWS, {"id": group[0].id}).all())
            found += [data for member in _merged(group) for data in connection.scalars(_OWN_REVIEWS, member)]
        return [REVIEW.validate_json(data) for data in found]

    def _update(self, which: ColumnElement[bool], **values: object) -> None:
        with self.database.write(self.owner) as connection:
            connection.execute(entities.update().where(entities.c.owner == self.owner, which), values)


def _kind(group: Sequence[Row[Any]]) -> Kind | None:
    return next((row.kind for row in group if row.kind), None)


def _merged(group: Sequence[Row[Any]]) -> Iterator[dict[str, object]]:
    return ({"id": group[i].id, "earlier": [row.id for row in group[:i]]} for i in range(1, len(group)))
