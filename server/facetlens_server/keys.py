"""Keys for the programs on this machine."""

from dataclasses import dataclass

from flask import request
from werkzeug.exceptions import Forbidden

from facetlens.store.keys import EXTENSION, Keys
from facetlens_server.context import context
from facetlens_server.guards import from_extension, through_proxy
from facetlens_server.routing import route


@dataclass(frozen=True, slots=True)
class NewKey:
    id: str
    key: str


@route("POST", "/keys", 201)
def create_key() -> NewKey:
    """A key with a library of its own. Only on a server that no other machine can reach."""
    if context().settings.public or through_proxy():
        raise Forbidden("This server issues no keys. Ask its operator to run `facetlens keys create`.")
    name = EXTENSION if from_extension() else "demo" if request.origin else "script"
    return NewKey(*Keys(context().database).create(name))
