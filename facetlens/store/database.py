"""Connections and transactions: all that differs between SQLite and PostgreSQL."""

import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, func, make_url, select

from facetlens.errors import InputError
from facetlens.store.migrations import migrate

PATIENCE_SECONDS = 10
LEAST_FREE_BYTES = 1_000_000
MOST_VALUES = 500
"""Databases limit the values in one statement."""


class NotFound(InputError):
    """No such thing, or it is another key's."""


class Unavailable(InputError):
    """The database is down, busy or full. The same work may succeed later."""


class _Current(threading.local):
    connection: Connection | None = None


class Database:
    def __init__(self, address: str | Path) -> None:
        url = URL.create("sqlite", database=str(address)) if isinstance(address, Path) else make_url(address)
        self.file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        self.engine = _sqlite(url, self.file) if self.file else _postgresql(url)
        # SQLite makes a waiting writer sleep and retry; a lock hands over at once.
        self._writer = threading.Lock()
        self._current = _Current()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A connection; inside a transaction, that transaction's."""
        if connection := self._current.connection:
            yield connection
            return
        try:
            with self.engine.connect() as connection:
                self._current.connection = connection
                yield connection
        except (exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError) as error:
            cause = str(getattr(error, "orig", "no free connection")).partition("\n")[0]
            raise Unavailable(f"The database is unavailable: {cause}") from error
        finally:
            self._current.connection = None

    @contextmanager
    def write(self, owner: str | None = None) -> Iterator[Connection]:
        """A transaction, which nested calls join. Those that name the same owner take turns."""
        if connection := self._current.connection:
            yield connection
            return
        with self._turn(), self.read() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif owner:
                connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(owner))))
            yield connection
            connection.commit()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Reads that see one moment, however long they take."""
        if connection := self._current.connection:
            yield connection
            return
        with self.read() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield connection

    def scrub(self) -> None:
        """Empty SQLite's log, which still holds what was deleted. A long reader puts this off."""
        if self.file and (log := Path(f"{self.file}-wal")).exists() and log.stat().st_size:
            with self.read() as connection:
                # The slow part, during which others may go on writing.
                connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()
            with self._turn(), self.read() as connection:
                connection.exec_driver_sql("PRAGMA busy_timeout = 50")
                try:
                    connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all()
                finally:
                    connection.exec_driver_sql(f"PRAGMA busy_timeout = {PATIENCE_SECONDS * 1000}")

    def down(self) -> list[str]:
        if self.file and shutil.disk_usage(self.file.parent).free < LEAST_FREE_BYTES:
            return ["disk"]
        try:
            with self.read() as connection:
                connection.execute(select(1))
        except Unavailable:
            return ["database"]
        return []

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if self.file and not self._writer.acquire(timeout=PATIENCE_SECONDS):
            raise Unavailable("The database is busy.")
        try:
            yield
        finally:
            if self.file:
                self._writer.release()


@contextmanager
def open_database(address: str | Path) -> Iterator[Database]:
    """The database, created or brought up to this release's format."""
    database = Database(address)
    try:
        migrate(database)
        yield database
    finally:
        database.engine.dispose()


def _sqlite(url: URL, file: Path) -> Engine:
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not file.exists():
            file.touch(mode=0o600)
    except OSError as error:
        raise InputError(f"Cannot create {file}: {error.strerror}.") from None
    options = {"timeout": PATIENCE_SECONDS, "isolation_level": None}
    engine = create_engine(url, connect_args=options, pool_size=8, max_overflow=-1, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        # A checkpoint waits for the disk, so it is mostly left to `scrub`, which no request waits for.
        for pragma in ("foreign_keys = ON", "synchronous = NORMAL", "secure_delete = ON", "wal_autocheckpoint = 10000"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgresql(url: URL) -> Engine:
    # The timeouts free the locks of a frozen process, and whoever waits for them.
    timeouts = f"-c lock_timeout={PATIENCE_SECONDS}s -c idle_in_transaction_session_timeout={PATIENCE_SECONDS}s"
    try:
        return create_engine(
            url.set(drivername="postgresql+psycopg"),
            connect_args={"connect_timeout": 3, "tcp_user_timeout": PATIENCE_SECONDS * 1000, "options": timeouts},
            pool_pre_ping=True,
            pool_size=10,
            pool_timeout=PATIENCE_SECONDS,
            hide_parameters=True,
        )
    except ImportError:
        raise InputError("PostgreSQL needs its driver: install facetlens[postgres].") from None
