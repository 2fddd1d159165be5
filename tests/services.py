"""Real servers, workers, Redis and PostgreSQL for tests and benchmarks, on free loopback ports."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import psycopg
import pytest
import redis
import requests

T = TypeVar("T")
FACETLENS = (sys.executable, "-m", "facetlens")
PATIENCE = 90
"""Seconds. Tests wait on conditions, so this costs time only when one fails."""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def until(condition: Callable[[], T | None], seconds: float = PATIENCE) -> T:
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still not so after {seconds} s")
        time.sleep(0.05)
    return found


def environment(home: Path, **variables: str) -> dict[str, str]:
    """The caller's own FacetLens settings never reach a test."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("FACETLENS_")}
    return inherited | {"FACETLENS_HOME": str(home)} | variables


def facetlens(home: Path, *arguments: object, **variables: str) -> subprocess.CompletedProcess[str]:
    command = [*FACETLENS, *map(str, arguments)]
    return subprocess.run(command, env=environment(home, **variables), capture_output=True, text=True, timeout=PATIENCE)


def program(name: str) -> str:
    folders = [os.environ["PATH"], *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))]
    return shutil.which(name, path=os.pathsep.join(folders)) or pytest.skip(f"{name} is not installed")


class Process:
    """A program in a process group of its own. It can be started again after it has ended."""

    stop_signal = signal.SIGTERM

    def __init__(self, command: Sequence[object], **options: Any) -> None:
        self.command, self.options = list(map(str, command)), options
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        self._log_start = 0

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._log.close()

    @property
    def log(self) -> str:
        return os.pread(self._log.fileno(), 1 << 26, 0).decode(errors="replace")

    @property
    def running(self) -> bool:
        return self.process.poll() is None

    def ready(self) -> bool:
        raise NotImplementedError

    def start(self, *, wait: bool = True) -> Self:
        self._log_start = len(self.log)
        self.process = subprocess.Popen(
            self.command, stdout=self._log, stderr=self._log, start_new_session=True, **self.options
        )
        try:
            until(lambda: not wait or not self.running or self.ready())
            assert self.running, self.log
        except BaseException:
            self.kill()
            raise
        return self

    def send(self, number: int) -> None:
        if self.running:
            os.killpg(self.process.pid, number)

    def stop(self) -> int:
        self.process.send_signal(self.stop_signal)
        return self.process.wait(PATIENCE)

    def kill(self) -> None:
        self.send(signal.SIGKILL)
        self.process.wait()


class Client:
    """Paths are relative to /api/v1."""

    def __init__(self, url: str, key: str | None = None, log: Callable[[], str] = str) -> None:
        self.url, self.key, self.log = url, key, log
        self.key = key or self.post("/keys").json()["key"]

    def request(self, method: str, path: str, headers: Any = None, **options: Any) -> requests.Response:
        with requests.Session() as session:
            session.trust_env = False
            sent = {"Authorization": f"Bearer {self.key}"} | (headers or {})
            return session.request(method, f"{self.url}/api/v1{path}", headers=sent, **{"timeout": 60} | options)

    def get(self, path: str, **options: Any) -> requests.Response:
        return self.request("GET", path, **options)

    def post(self, path: str, **options: Any) -> requests.Response:
        return self.request("POST", path, **options)

    def put(self, path: str, **options: Any) -> requests.Response:
        return self.request("PUT", path, **options)

    def patch(self, path: str, **options: Any) -> requests.Response:
        return self.request("PATCH", path, **options)

    def delete(self, path: str, **options: Any) -> requests.Response:
        return self.request("DELETE", path, **options)

    def submit(self, path: str, body: Any) -> str:
        reply = self.post(path, json=body)
        assert reply.status_code == 202, reply.text
        return str(reply.json()["id"])

    def ended(self, job_id: str) -> Any:
        def poll() -> Any:
            reply = self.get(f"/jobs/{job_id}?wait=20")
            assert reply.status_code in (200, 503), reply.text
            return reply.json()["status"] in ("done", "failed") and reply.json()

        return until(poll)

    def run(self, path: str, body: Any) -> Any:
        job = self.ended(self.submit(path, body))
        assert job["status"] == "done", "\n".join(
            [job["error"], *(n for n in self.log().splitlines() if job["id"] in n)]
        )
        return job["result"]


class Server(Process):
    """`facetlens serve`. With Redis it is ready once it answers; otherwise once it can do jobs."""

    def __init__(self, home: Path, *arguments: object, launcher: Sequence[str] = FACETLENS, **variables: str) -> None:
        self.home, self.port, self.shared = home, free_port(), "FACETLENS_REDIS_URL" in variables
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__([*launcher, "serve", "--port", self.port, *arguments], env=environment(home, **variables))

    def client(self, key: str | None = None) -> Client:
        return Client(self.url, key, lambda: self.log)

    def health(self) -> requests.Response:
        return self.client("none").get("/health")

    def ready(self) -> bool:
        with suppress(requests.ConnectionError):
            return self.health().ok or self.shared
        return False


class Worker(Process):
    def __init__(self, home: Path, *arguments: object, launcher: Sequence[str] = FACETLENS, **variables: str) -> None:
        super().__init__([*launcher, "worker", *arguments], env=environment(home, **variables))

    def ready(self) -> bool:
        return "worker ready" in self.log[self._log_start :]


class Redis(Process):
    """It saves nothing, so it starts again empty."""

    def __init__(self) -> None:
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        super().__init__([program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""])

    def ready(self) -> bool:
        with suppress(redis.RedisError), redis.Redis.from_url(self.url) as client:
            return bool(client.ping())
        return False


class Postgres(Process):
    stop_signal = signal.SIGINT

    def __init__(self) -> None:
        initdb, postgres, port = program("initdb"), program("postgres"), free_port()
        self.folder = tempfile.mkdtemp()
        self.url = f"postgresql://facetlens@127.0.0.1:{port}"
        options: dict[str, Any] = {"cwd": self.folder}
        if os.geteuid() == 0:
            # PostgreSQL does not run as root.
            options["user"] = "nobody"
            shutil.chown(self.folder, "nobody")
        create = [initdb, "-D", "data", "-U", "facetlens", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(create, check=True, capture_output=True, **options)
        super().__init__([postgres, "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-F"], **options)

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        shutil.rmtree(self.folder, ignore_errors=True)

    def kill(self) -> None:
        """A crash, as PostgreSQL makes one: unlike SIGKILL it takes the child processes too."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def ready(self) -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(f"{self.url}/postgres"):
            return True
        return False

    def new_database(self) -> str:
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(f"{self.url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self.url}/{name}"


class Deployment(ExitStack):
    """The embedded server, or gunicorn with Redis, PostgreSQL and workers. The `launcher` starts what does jobs."""

    def __init__(
        self, home: Path, shared: bool, workers: int = 1, launcher: Sequence[str] = FACETLENS, **variables: str
    ) -> None:
        super().__init__()
        with ExitStack() as started:
            if shared:
                self.redis, self.postgres = started.enter_context(Redis()), started.enter_context(Postgres())
                variables["FACETLENS_REDIS_URL"] = self.redis.url
                variables["FACETLENS_DATABASE_URL"] = self.postgres.new_database()
            self.server = started.enter_context(Server(home, launcher=FACETLENS if shared else launcher, **variables))
            made = [Worker(home, launcher=launcher, **variables) for _ in range(workers * shared)]
            self.workers: list[Process] = [*map(started.enter_context, made)] or [self.server]
            self.parts = [self.postgres, self.redis, self.server, *self.workers] if shared else [self.server]
            self.variables = variables
            self.push(started.pop_all())

    def heal(self) -> None:
        """Thaw or restart whatever is down, as a supervisor would."""
        for part in self.parts:
            part.send(signal.SIGCONT)
            if not part.running:
                part.start()
        until(lambda: self.server.health().ok)
