"""Writes an entity's reviews so that each counts once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from more_itertools import chunked
from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, func, select

from facetlens.records import Review
from facetlens.store.database import MOST_VALUES
from facetlens.store.sightings import STUB, Register, Sighting, words_digest
from facetlens.store.tables import entities, reviews

REVIEW = TypeAdapter(Review)
_REPLACE = reviews.update().where(reviews.c.entity == bindparam("of"), reviews.c.number == bindparam("at"))
_GROW = (
    entities.update()
    .where(entities.c.id == bindparam("of"))
    .values(review_count=bindparam("count"), characters=entities.c.characters + bindparam("growth"))
)


@dataclass(frozen=True, slots=True)
class Added:
    entity: str
    new: int
    replaced: int
    """Reviews that were edited, or are now known in full."""
    repeated: int


def add_reviews(connection: Connection, entity: str, count: int, given: Sequence[Review], vet_ids: bool) -> Added:
    """Add to an entity that has `count` reviews."""
    seen = [Sighting(replace(review, locator=None)) for review in given]
    stored = _lookalikes(connection, entity, seen) if count else {}
    register = Register(stored)
    present = {number for sighting in seen if (number := register.find(sighting)) is not None}
    total, replaced = count, 0
    for sighting in map(register.vetted, seen) if vet_ids else seen:
        number = register.find(sighting)
        if number is None and (number := register.find_edited(sighting, present)) is not None:
            present.add(number)
        if number is None:
            register.file(total, sighting)
            total += 1
        elif (kept := sighting.over(register.sightings[number])) != register.sightings[number].review:
            register.file(number, Sighting(kept))
            replaced += 1

    changed = {n: _row(sighting) for n, sighting in register.sightings.items() if sighting is not stored.get(n)}
    if new := [row | {"entity": entity, "number": n} for n, row in changed.items() if n >= count]:
        connection.execute(reviews.insert(), new)
    if edited := [row | {"of": entity, "at": n} for n, row in changed.items() if n < count]:
        connection.execute(_REPLACE, edited)
    if changed:
        before = sum(len(_json(stored[n].review)) for n in changed if n < count)
        growth = sum(len(row["data"] or "") for row in changed.values()) - before
        connection.execute(_GROW, {"of": entity, "count": total, "growth": growth})
    return Added(entity, total - count, replaced, len(seen) - (total - count) - replaced)


def _lookalikes(connection: Connection, entity: str, seen: Sequence[Sighting]) -> dict[int, Sighting]:
    """The stored reviews that share a clue with these, found by index so that a large entity costs no more."""
    query = select(reviews.c.number, reviews.c.data).where(reviews.c.entity == entity)
    rivals = query.where(reviews.c.source.is_(None)) if all(s.source for s in seen) else query
    searches = (
        (query, reviews.c.source, {s.source for s in seen if s.source}),
        (rivals, reviews.c.opening, {opening for s in seen for opening in s.openings}),
        (rivals, reviews.c.heading, {s.heading for s in seen if s.heading}),
        (rivals, func.substr(reviews.c.opening, 1, STUB), {s.opening for s in seen if s.stub}),
    )
    found = {
        number: data
        for among, clue, values in searches
        for batch in chunked(values, MOST_VALUES)
        for number, data in connection.execute(among.where(clue.in_(batch)))
    }
    return {number: Sighting(REVIEW.validate_json(data)) for number, data in found.items()}


def _json(review: Review) -> str:
    return REVIEW.dump_json(review).decode()


def _row(sighting: Sighting) -> dict[str, str | None]:
    return {
        "digest": words_digest(sighting.review),
        "source": sighting.source,
        "opening": sighting.opening,
        "heading": sighting.heading,
        "data": _json(sighting.review),
    }
