"""Brings a database to this release's format. Each format is an Alembic revision in versions/."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, exc, inspect, text

from facetlens.errors import InputError

if TYPE_CHECKING:
    from facetlens.store.database import Database

FOLDER = Path(__file__).parent
FORMATS = sorted(path.name.partition("_")[0] for path in FOLDER.glob("versions/[0-9]*.py"))


def format_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return found


def migrate(database: "Database") -> None:
    try:
        with database.read() as connection:
            found = format_of(connection)
    except exc.DatabaseError as error:
        raise InputError(f"The database is damaged, or is not one: {error.orig}.") from None
    if found == FORMATS[-1]:
        return
    if found and found not in FORMATS:
        raise InputError(
            f"A newer FacetLens wrote this database (format {found}; this release reads up to {FORMATS[-1]}). "
            "It was left untouched. Upgrade FacetLens to open it."
        )
    # Alembic takes a third of a second to import, and is seldom needed.
    from alembic import command, config

    if database.file:
        with database.read() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL").all()
    with database.write("migration") as connection:
        setup = config.Config(attributes={"connection": connection})
        setup.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
        command.upgrade(setup, "head")
