"""Whether jobs can be done."""

from dataclasses import dataclass
from importlib.metadata import version

from facetlens_server.context import context
from facetlens_server.problems import Down
from facetlens_server.routing import route

VERSION = version("facetlens")
TROUBLES = {
    "database": "The database does not answer.",
    "disk": "The database's disk is full.",
    "redis": "Redis does not answer.",
    "worker": "No worker is ready: one is still loading its models, or none is running.",
    "server": "The server is stopping.",
}


@dataclass(frozen=True, slots=True)
class Health:
    status: str
    version: str


@route("GET", "/health")
def check_health() -> Health:
    """200 once jobs can be done, else 503 naming what is down."""
    broker = context().broker
    if down := ["server"] if broker.closing else context().database.down() + broker.down():
        raise Down(" ".join(TROUBLES[part] for part in down), down)
    return Health("ok", VERSION)
