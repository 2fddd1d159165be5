"""The database is on a small file system, mounted where only its own process sees it."""

import secrets
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from tests.faults.saboteur import HOLD, SABOTEUR, Hold
from tests.server.samples import job, reviews
from tests.services import Postgres, Redis, Server, Worker, program, until


@pytest.fixture
def on_small_disk():
    unshare = program("unshare")
    if subprocess.run([unshare, "-rm", "true"]).returncode:
        pytest.skip("unshare may not make a user namespace here")
    script = 'mkdir -p "$0" && mount -t tmpfs -o size=16m,mode=700 tmpfs "$0" && exec unshare --map-user=1 "$@"'
    return lambda folder: [unshare, "-rm", "sh", "-c", script, str(folder)]


@contextmanager
def filled(process, folder):
    ballast = Path(f"/proc/{process.process.pid}/root{folder}/ballast")
    owner = {"user": process.options.get("user"), "capture_output": True}
    subprocess.run(["dd", "if=/dev/zero", f"of={ballast}", "bs=4096", "count=5000"], **owner)
    assert shutil.disk_usage(ballast.parent).free == 0
    yield
    subprocess.run(["rm", ballast], check=True, **owner)


def survives(server, full_disk):
    client, hold = server.client(), Hold(server.home)
    kept = client.run("/jobs", job(reviews(3)))["entity"]["id"]
    accepted = client.submit("/jobs", job([{"text": HOLD}, *reviews(20)]))
    until(hold.reached)
    with full_disk:
        hold.release()
        reply = client.post("/jobs", json={"url": "https://a.example/", "html": secrets.token_hex(2_000_000)})
        assert (reply.status_code, reply.json()["down"]) == (503, ["database"])
        assert client.get(f"/entities/{kept}").json()["review_count"] == 3
    assert client.ended(accepted)["result"]["entity"]["review_count"] == 21
    assert client.run("/jobs", job(reviews(2)))["summary"]["read"] == 2


def test_sqlite(tmp_path, on_small_disk):
    disk = tmp_path / "disk"
    settings = {"FACETLENS_DATABASE_URL": f"sqlite:///{disk}/library.db", "FACETLENS_LEASE_SECONDS": "3"}
    with Server(tmp_path, launcher=[*on_small_disk(disk), *SABOTEUR], **settings) as server:
        survives(server, filled(server, disk))
        with filled(server, disk):
            assert server.health().json()["down"] == ["disk"]


def test_postgresql(tmp_path, on_small_disk):
    postgres = Postgres()
    disk = f"{postgres.folder}/disk"
    postgres.command[:0] = on_small_disk(disk)
    with postgres, Redis() as redis:
        with psycopg.connect(f"{postgres.url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE TABLESPACE small LOCATION '{disk}'")
            connection.execute("CREATE DATABASE small TABLESPACE small")
        settings = {
            "FACETLENS_DATABASE_URL": f"{postgres.url}/small",
            "FACETLENS_REDIS_URL": redis.url,
            "FACETLENS_LEASE_SECONDS": "3",
        }
        with Server(tmp_path, **settings) as server, Worker(tmp_path, launcher=SABOTEUR, **settings):
            survives(server, filled(postgres, disk))
