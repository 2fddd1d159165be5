import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from facetlens.errors import InputError
from facetlens.records import Entity, Review
from facetlens.store import Keys, Library, open_database
from facetlens.store.backup import back_up, restore
from facetlens.store.migrations import FORMATS
from facetlens.store.shortlists import Shortlists
from facetlens.store.tables import metadata

HOTEL = Entity("aurora", "Hotel Aurora", "hotel")


def written_at(version, folder):
    """formats/ holds the dump of a small database as each format wrote it."""
    with closing(sqlite3.connect(file := folder / "old.db")) as connection:
        connection.executescript((Path(__file__).parent / "formats" / f"{version}.sql").read_text())
    return file


def test_migrations_make_the_schema(database):
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.parametrize("version", FORMATS)
def test_every_format_opens(version, tmp_path):
    with open_database(f"sqlite:///{written_at(version, tmp_path)}") as database:
        library = Library(database, Keys(database).owner("fl_example"))
        assert library.add(HOTEL, [Review("The staff were kind."), Review("Thin walls.", id="r2")]).new == 0
        [trip] = Shortlists(library).all()
        assert [(entity.name, entity.review_count) for entity in trip.entities] == [("Hotel Aurora", 2)]


def test_a_newer_format_is_refused_untouched(tmp_path):
    file = written_at(FORMATS[-1], tmp_path)
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = file.read_bytes()
    with pytest.raises(InputError, match="newer FacetLens"), open_database(f"sqlite:///{file}"):
        pass
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])


def test_a_backup_brings_back_keys_libraries_and_shortlists(database, library, tmp_path):
    secret, shortlists = Keys(database).rotate(library.owner), Shortlists(library)
    shortlists.add(shortlists.create("Trip"), library.add(HOTEL, [Review("Kind staff 👍")]).entity)
    before = list(library.contents()), shortlists.all()
    back_up(database, file := tmp_path / "backup")
    library.clear()
    with pytest.raises(InputError, match="already exists"):
        back_up(database, file)
    with pytest.raises(InputError, match="--replace"):
        restore(database, file)
    restore(database, file, replace=True)
    assert (list(library.contents()), shortlists.all()) == before
    assert Keys(database).owner(secret) == library.owner


@pytest.mark.parametrize("damage", [lambda _: b"", lambda _: b"not a database" * 99, lambda data: data[:20_000]])
def test_a_damaged_backup_changes_nothing(database, library, tmp_path, damage):
    library.add(HOTEL, [Review("Kind staff.")])
    back_up(database, file := tmp_path / "backup")
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(InputError, match="Nothing was changed"):
        restore(database, file, replace=True)
    assert len(library.entities()) == 1
