"""Runs the application: under waitress beside an embedded worker, or under gunicorn with Redis."""

import errno
import logging
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from flask import Flask
from prometheus_client import REGISTRY, start_http_server
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask

from facetlens import limits
from facetlens.errors import InputError
from facetlens.settings import Settings
from facetlens.store import Database, open_database
from facetlens_server.app import create_app
from facetlens_server.bodies import TOO_LARGE
from facetlens_server.metrics import JobCounts
from facetlens_server.problems import MEDIA_TYPE, problem_json
from facetlens_server.quotas import THREADS
from facetlens_worker.broker import Broker, connect


@contextmanager
def binding(host: str, port: int, option: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = f"FacetLens may be running already. Stop what is using it, or choose another with {option}."
            raise InputError(f"Port {port} is already in use. {advice}") from None
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    with binding(settings.host, settings.port, "--port"):
        return socket.create_server((settings.host, settings.port), family=family, backlog=1024)


def serve_metrics(settings: Settings, database: Database) -> None:
    REGISTRY.register(JobCounts(database))
    if settings.metrics_port:
        with binding(settings.host, settings.metrics_port, "FACETLENS_METRICS_PORT"):
            start_http_server(settings.metrics_port, settings.host)


class _ProblemTask(ErrorTask):  # type: ignore[misc]
    """Waitress's own refusals, in the API's form."""

    def execute(self) -> None:
        error: Any = self.request.error
        body = problem_json(error.code, TOO_LARGE if error.code == 413 else "Send a well-formed HTTP request.").encode()
        error.to_response = lambda _: (f"{error.code} {error.reason}", [("Content-Type", MEDIA_TYPE)], body)
        super().execute()


class _Channel(HTTPChannel):  # type: ignore[misc]
    error_task_class = _ProblemTask


@contextmanager
def under_waitress(settings: Settings, database: Database, broker: Broker, listener: socket.socket) -> Iterator[None]:
    """Answer requests in the background. On leaving, finish those in hand."""
    # Waitress reads a whole body before the application sees it. A client that is still sending
    # when it is refused sees only a broken connection, so there is room past the limit.
    most = 4 * limits.BODY_BYTES
    # Temporary files are slower, but keep strangers from filling the memory.
    in_memory = 500_000 if settings.public else limits.BODY_BYTES
    server: Any = create_server(
        create_app(settings, database, broker),
        sockets=[listener],
        threads=THREADS,
        connection_limit=400,
        max_request_body_size=most,
        inbuf_overflow=in_memory,
        outbuf_overflow=in_memory,
        recv_bytes=1 << 18,
        clear_untrusted_proxy_headers=False,
        ident="FacetLens",
    )
    server.channel_class = _Channel
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    threading.Thread(target=server.run, name="waitress", daemon=True).start()
    try:
        yield
    finally:
        broker.close()
        server.task_dispatcher.shutdown()


def run_gunicorn(settings: Settings, listener: socket.socket) -> None:
    """One process: it loads no model and mostly waits, and its rate limits are then exact."""
    from gunicorn.app.base import BaseApplication

    resources, broker = ExitStack(), connect(settings)

    def end_long_polls_on_exit(worker: Any) -> None:
        def stop(*arguments: Any) -> None:
            broker.close()
            worker.handle_exit(*arguments)

        signal.signal(signal.SIGTERM, stop)

    def log_as_json(arbiter: Any) -> None:
        arbiter.log.error_log.handlers, arbiter.log.error_log.propagate = [], True

    options = {
        "bind": f"fd://{listener.detach()}",
        "worker_class": "gthread",
        "threads": THREADS,
        "graceful_timeout": 20,
        "control_socket_disable": True,
        "loglevel": "warning",
        "on_starting": log_as_json,
        "post_worker_init": end_long_polls_on_exit,
    }

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> Flask:
            database = resources.enter_context(open_database(settings.database))
            serve_metrics(settings, database)
            return create_app(settings, database, broker)

    Server().run()
