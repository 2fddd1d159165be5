"""Running a server and workers, and looking after their keys and data."""

import datetime
import os
import signal
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from facetlens.cli.inputs import model_option
from facetlens.errors import InputError

if TYPE_CHECKING:
    from facetlens.store import Database

threads_option = click.option("--threads", type=click.IntRange(1), help="Batches to analyse at once.")


@click.command()
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8737]")
@model_option
@threads_option
def serve(host: str | None, port: int | None, model: Path | None, threads: int | None) -> None:
    """Run the server for the extension and the API.

    It does the jobs too, unless FACETLENS_REDIS_URL leaves them to `facetlens worker`.
    """
    from facetlens.settings import load_settings
    from facetlens.store import open_database
    from facetlens_server import serving
    from facetlens_worker.broker import connect
    from facetlens_worker.logs import start_logging

    settings = load_settings(host=host, port=port, model=model, threads=threads)
    if settings.redis_url and (model or threads):
        raise InputError("With FACETLENS_REDIS_URL the workers do the jobs: give this option to `facetlens worker`.")
    start_logging(settings.log_level)
    listener = serving.listen(settings)
    name = f"[{settings.host}]" if ":" in settings.host else settings.host
    greeting = f"FacetLens is at http://{name}:{listener.getsockname()[1]}"
    if settings.redis_url:
        with open_database(settings.database):
            click.echo(greeting)
        serving.run_gunicorn(settings, listener)
        return
    with _until_stopped() as running:
        database, broker = running.enter_context(open_database(settings.database)), connect(settings)
        serving.serve_metrics(settings, database)
        running.enter_context(serving.under_waitress(settings, database, broker, listener))
        # The server answers while the models load.
        from facetlens_worker.worker import working

        running.enter_context(working(settings, database, broker))
        click.echo(f"{greeting}\nOpen it to install the extension. Ctrl+C stops the server.")


@click.command()
@model_option
@threads_option
def worker(model: Path | None, threads: int | None) -> None:
    """Do the jobs of servers that share FACETLENS_REDIS_URL and a database."""
    from facetlens.settings import load_settings

    settings = load_settings(model=model, threads=threads)
    if not settings.redis_url:
        raise InputError("Set FACETLENS_REDIS_URL. Without Redis, `facetlens serve` does the jobs itself.")
    from facetlens.store import open_database
    from facetlens_server.serving import serve_metrics
    from facetlens_worker.broker import connect
    from facetlens_worker.logs import start_logging

    start_logging(settings.log_level)
    with _until_stopped() as running:
        from facetlens_worker.worker import working

        database = running.enter_context(open_database(settings.database))
        serve_metrics(settings, database)
        running.enter_context(working(settings, database, connect(settings)))


@click.group()
def keys() -> None:
    """Create, list and revoke API keys. Each key has a library of its own."""


@keys.command()
@click.argument("name", default="unnamed")
def create(name: str) -> None:
    """Print a new key. It cannot be shown again."""
    from facetlens.store import Keys

    with _database() as database:
        click.echo(Keys(database).create(name)[1])


@keys.command("list")
def list_keys() -> None:
    """Show each key's id, date, state and name."""
    from facetlens.store import Keys

    with _database() as database:
        for key in Keys(database).all():
            state = "revoked" if key.revoked else "active"
            click.echo(f"{key.id}  {datetime.date.fromtimestamp(key.created)}  {state:7}  {key.name}")


@keys.command()
@click.argument("key", metavar="ID_OR_KEY")
def revoke(key: str) -> None:
    """Stop a key from working. Its library is kept."""
    from facetlens.store import Keys

    with _database() as database:
        known = Keys(database)
        known.revoke(key_id := known.owner(key) or key)
    click.echo(f"Revoked {key_id}.")


@keys.command()
@click.argument("key_id", metavar="ID")
def rotate(key_id: str) -> None:
    """Print a new key for the library of a lost, leaked or revoked one."""
    from facetlens.store import Keys

    with _database() as database:
        click.echo(Keys(database).rotate(key_id))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy all keys and libraries to a new FILE. The server may be running."""
    from facetlens.store.backup import back_up

    with _database() as database:
        back_up(database, file)
    click.echo(f"Backed up to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Erase the keys and libraries that are there now.")
def restore(file: Path, replace: bool) -> None:
    """Bring back the keys and libraries in a backup FILE."""
    from facetlens.store.backup import restore

    with _database() as database:
        restore(database, file, replace=replace)
    click.echo(f"Restored from {file}.")


def _database() -> "AbstractContextManager[Database]":
    from facetlens.settings import load_settings
    from facetlens.store import open_database

    return open_database(load_settings().database)


@contextmanager
def _until_stopped() -> Iterator[ExitStack]:
    """Run what the block starts until SIGTERM or Ctrl+C, then wind it down. A second signal does not wait."""
    from facetlens_worker.process import starting_up

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with ExitStack() as running:
            with starting_up():
                yield running
            while True:
                time.sleep(3600)
    except KeyboardInterrupt:
        # An ordinary exit would wait for a thread that is stuck in a job.
        os._exit(0)


COMMANDS = [serve, worker, keys, backup, restore]
