"""Makes routes from typed functions, and remembers them for the OpenAPI document."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from flask import Blueprint, Response
from pydantic import BaseModel, TypeAdapter

from facetlens_server.bodies import read_body
from facetlens_server.guards import callers_library

View = TypeVar("View", bound=Callable[..., Any])
PREFIX = "/api/v1"
api = Blueprint("api", __name__, url_prefix=PREFIX)


@dataclass(frozen=True, slots=True)
class Route:
    method: str
    path: str
    status: int
    view: Callable[..., Any]
    needs_key: bool
    body: type[BaseModel] | None
    answer: Any
    query: dict[str, dict[str, Any]]


ROUTES: list[Route] = []


def route(
    method: str, path: str, status: int = 200, *, answer: Any = None, query: dict[str, dict[str, Any]] | None = None
) -> Callable[[View], View]:
    """A `library` parameter makes the route need a key, and a `body` parameter is read by its annotation.

    The view returns a record, or else a Response whose shape `answer` gives.
    """

    def register(view: View) -> View:
        types = inspect.get_annotations(view)
        spec = Route(
            method, path, status, view, "library" in types, types.get("body"), answer or types["return"], query or {}
        )

        def handle(**arguments: Any) -> Response:
            if spec.needs_key:
                arguments["library"] = callers_library()
            if spec.body:
                arguments["body"] = read_body(spec.body)
            result = view(**arguments)
            if not isinstance(result, Response):
                result = json_response(b"" if result is None else adapter(spec.answer).dump_json(result))
            result.status_code = status
            return result

        api.add_url_rule(path, view.__name__, handle, methods=[method])
        ROUTES.append(spec)
        return view

    return register


def json_response(data: bytes) -> Response:
    return Response(data, mimetype="application/json")


@cache
def adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
