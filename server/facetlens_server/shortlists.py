"""The caller's shortlists."""

from dataclasses import dataclass

from facetlens.store import Library
from facetlens.store.shortlists import Shortlist, Shortlists
from facetlens_server.models import Naming, ShortlistChange
from facetlens_server.routing import route


@dataclass(frozen=True, slots=True)
class ShortlistList:
    shortlists: list[Shortlist]


@route("GET", "/shortlists")
def list_shortlists(library: Library) -> ShortlistList:
    """The library's shortlists, oldest first."""
    return ShortlistList(Shortlists(library).all())


@route("POST", "/shortlists", 201)
def create_shortlist(library: Library, body: Naming) -> Shortlist:
    """Start an empty shortlist."""
    shortlists = Shortlists(library)
    return shortlists.get(shortlists.create(body.name))


@route("GET", "/shortlists/<shortlist_id>")
def get_shortlist(library: Library, shortlist_id: str) -> Shortlist:
    """A shortlist."""
    return Shortlists(library).get(shortlist_id)


@route("PATCH", "/shortlists/<shortlist_id>")
def change_shortlist(library: Library, shortlist_id: str, body: ShortlistChange) -> Shortlist:
    """Set a shortlist's name, its dimensions or both."""
    dimensions = None if body.dimensions is None else [dimension.record() for dimension in body.dimensions]
    Shortlists(library).change(shortlist_id, body.name, dimensions)
    return get_shortlist(library, shortlist_id)


@route("DELETE", "/shortlists/<shortlist_id>", 204)
def delete_shortlist(library: Library, shortlist_id: str) -> None:
    """Delete a shortlist. Its entities stay in the library."""
    Shortlists(library).delete(shortlist_id)


@route("PUT", "/shortlists/<shortlist_id>/entities/<entity_id>")
def add_to_shortlist(library: Library, shortlist_id: str, entity_id: str) -> Shortlist:
    """Add an entity, unless it is there already."""
    Shortlists(library).add(shortlist_id, entity_id)
    return get_shortlist(library, shortlist_id)


@route("DELETE", "/shortlists/<shortlist_id>/entities/<entity_id>")
def remove_from_shortlist(library: Library, shortlist_id: str, entity_id: str) -> Shortlist:
    """Take an entity off the shortlist. It stays in the library."""
    Shortlists(library).remove(shortlist_id, entity_id)
    return get_shortlist(library, shortlist_id)
