"""Keys, libraries and jobs, in SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager

from facetlens.settings import load_settings
from facetlens.store.database import Database, NotFound, Unavailable, open_database
from facetlens.store.keys import Keys
from facetlens.store.library import Library
from facetlens.store.reviews import Added

__all__ = ["Added", "Database", "Keys", "Library", "NotFound", "Unavailable", "open_database", "open_library"]


@contextmanager
def open_library(key_id: str | None = None) -> Iterator[Library]:
    """A key's library; by default the browser extension's."""
    with open_database(load_settings().database) as database:
        keys = Keys(database)
        yield Library(database, keys.get(key_id).id if key_id else keys.of_extension())
