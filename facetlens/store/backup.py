"""Backups are SQLite files whatever the database, so one also moves libraries between SQLite and PostgreSQL."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, exc, select

from facetlens.errors import InputError
from facetlens.store.database import Database, open_database
from facetlens.store.migrations import format_of
from facetlens.store.tables import analyses, entities, keys, reviews, shortlisted, shortlists

TABLES = (keys, entities, reviews, analyses, shortlists, shortlisted)


def back_up(database: Database, file: Path) -> None:
    """Copy every key and library as of one moment. The server may be running."""
    if file.exists():
        raise InputError(f"{file} already exists. Name a new file.")
    # Written aside and then moved, so that a file of this name is always whole.
    with TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder) / "backup.db"
        with open_database(draft) as copy, copy.write() as target, database.snapshot() as source:
            _copy(source, target)
        draft.rename(file)


def restore(database: Database, file: Path, *, replace: bool = False) -> None:
    """Put a backup's keys and libraries in place of the database's, all or nothing."""
    # An older backup is migrated, which must not change the file itself.
    with TemporaryDirectory() as folder:
        draft = shutil.copyfile(file, Path(folder) / "backup.db")
        _check(draft, file)
        with open_database(draft) as copy, copy.read() as source, database.write() as target:
            if not replace and target.scalar(select(keys.c.id).limit(1)):
                raise InputError("The database is not empty. Add --replace to erase its keys and libraries.")
            target.execute(keys.delete())
            _copy(source, target)


def _check(draft: Path, file: Path) -> None:
    copy = Database(draft)
    try:
        with copy.read() as connection:
            whole = format_of(connection) and connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
    except exc.DatabaseError:
        whole = False
    finally:
        copy.engine.dispose()
    if not whole:
        raise InputError(f"{file} is damaged, or is not a FacetLens backup. Nothing was changed.")


def _copy(source: Connection, target: Connection) -> None:
    for table in TABLES:
        for rows in source.execute(select(table).execution_options(yield_per=500)).mappings().partitions():
            target.execute(table.insert(), list(map(dict, rows)))
