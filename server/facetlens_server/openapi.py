"""The OpenAPI document, from the types that the routes use."""

import inspect
import re
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from pydantic import TypeAdapter

from facetlens_server.problems import MEDIA_TYPE, Problem
from facetlens_server.routing import PREFIX, ROUTES, Route, adapter, route

Json = dict[str, Any]
_PARAMETER = re.compile(r"<(\w+)>")


@route("GET", "/openapi.json")
def describe_api() -> Json:
    """This document."""
    return _document()


@cache
def _document() -> Json:
    shapes = dict.fromkeys([Problem, *(shape for spec in ROUTES for shape in (spec.body, spec.answer) if shape)])
    found, definitions = TypeAdapter.json_schemas(
        [(shape, "validation", adapter(shape)) for shape in shapes], ref_template="#/components/schemas/{model}"
    )
    schemas = {shape: schema for (shape, _), schema in found.items()}
    paths: Json = {}
    for spec in ROUTES:
        path = PREFIX + _PARAMETER.sub(r"{\1}", spec.path)
        paths.setdefault(path, {})[spec.method.lower()] = _operation(spec, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "FacetLens", "version": version("facetlens")},
        "paths": paths,
        "components": {
            "schemas": definitions["$defs"],
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(spec: Route, schemas: dict[Any, Json]) -> Json:
    def content(shape: Any, media_type: str = "application/json") -> Json:
        return {"content": {media_type: {"schema": schemas[shape]}}} if shape else {}

    names = _PARAMETER.findall(spec.path)
    refusals = {403, 503}
    refusals |= {401, 404, 422, 429} if spec.needs_key else set()
    refusals |= {400, 413, 415} if spec.body else set()
    answers = {spec.status: content(spec.answer)} | {
        status: content(Problem, MEDIA_TYPE) for status in sorted(refusals)
    }
    return {
        "operationId": spec.view.__name__,
        "summary": inspect.getdoc(spec.view),
        "security": [{"key": []}] if spec.needs_key else [],
        "parameters": [
            *({"name": name, "in": "path", "required": True, "schema": {"type": "string"}} for name in names),
            *({"name": name, "in": "query", "schema": schema} for name, schema in spec.query.items()),
        ],
        **({"requestBody": {"required": True, **content(spec.body)}} if spec.body else {}),
        "responses": {str(code): {"description": HTTPStatus(code).phrase, **body} for code, body in answers.items()},
    }
