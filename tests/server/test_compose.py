import json
import os
import shutil
import subprocess
from pathlib import Path

from tests.services import program

FILE = Path(__file__).parents[2] / "docker-compose.yml"


def config(**variables):
    plugin = (
        shutil.which("docker") and not subprocess.run(["docker", "compose", "version"], capture_output=True).returncode
    )
    compose = ["docker", "compose"] if plugin else [program("docker-compose")]
    command = [*compose, "--env-file", os.devnull, "-f", FILE, "config", "--format", "json"]
    inherited = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
    return subprocess.run(command, env=inherited | variables, capture_output=True, text=True)


def test_there_is_no_default_password():
    assert "REDIS_PASSWORD" in config(POSTGRES_PASSWORD="a").stderr
    assert "POSTGRES_PASSWORD" in config(REDIS_PASSWORD="b").stderr


def test_only_the_api_is_published_and_nothing_runs_as_root():
    services = json.loads(config(POSTGRES_PASSWORD="a", REDIS_PASSWORD="b").stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["api"]
    assert all(service["healthcheck"]["test"] for service in services.values())
    assert all("build" in service or service["user"] != "root" for service in services.values())
    assert "\nUSER 10001\n" in FILE.with_name("Dockerfile").read_text()
