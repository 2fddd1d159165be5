"""The caller's entities."""

from dataclasses import dataclass

from facetlens.records import Entity, Review
from facetlens.store import Library
from facetlens.store.library import StoredEntity
from facetlens.store.shortlists import Shortlist, Shortlists
from facetlens_server.models import Naming
from facetlens_server.routing import route


@dataclass(frozen=True, slots=True)
class EntityList:
    entities: list[StoredEntity]


@dataclass(frozen=True, slots=True)
class Listing:
    """An entity as it was added. With its reviews it is a body for `POST /jobs`."""

    id: str
    entity: Entity
    reviews: list[Review]


@dataclass(frozen=True, slots=True)
class Export:
    entities: list[StoredEntity]
    listings: list[Listing]
    shortlists: list[Shortlist]


@route("GET", "/entities")
def list_entities(library: Library) -> EntityList:
    """The library's entities, oldest first."""
    return EntityList(library.entities())


@route("GET", "/entities/<entity_id>")
def get_entity(library: Library, entity_id: str) -> StoredEntity:
    """An entity, or the one that it was merged into."""
    return library.entity(entity_id)


@route("PATCH", "/entities/<entity_id>")
def rename_entity(library: Library, entity_id: str, body: Naming) -> StoredEntity:
    """Give an entity a name that later pages do not change."""
    library.rename(entity_id, body.name)
    return library.entity(entity_id)


@route("DELETE", "/entities/<entity_id>", 204)
def delete_entity(library: Library, entity_id: str) -> None:
    """Erase an entity, those merged into it, their reviews and the jobs that quote them."""
    library.delete(entity_id)


@route("PUT", "/entities/<entity_id>/merged/<other_id>")
def merge_entities(library: Library, entity_id: str, other_id: str) -> StoredEntity:
    """Count the other entity's reviews as this one's."""
    library.merge(entity_id, other_id)
    return library.entity(entity_id)


@route("DELETE", "/entities/<entity_id>/merged/<other_id>")
def undo_merge(library: Library, entity_id: str, other_id: str) -> StoredEntity:
    """Part the other entity from this one again."""
    library.unmerge(entity_id, other_id)
    return library.entity(entity_id)


@route("GET", "/library")
def export_library(library: Library) -> Export:
    """Everything that the library holds."""
    with library.database.snapshot():
        listings = [Listing(library.id_of(entity), entity, reviews) for entity, reviews in library.contents()]
        return Export(library.entities(), listings, Shortlists(library).all())


@route("DELETE", "/library", 204)
def delete_library(library: Library) -> None:
    """Erase every entity, review, shortlist and result. The key goes on working."""
    library.clear()
