"""Keeps web pages and strangers out."""

import re
from urllib.parse import urlsplit

from flask import Response, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, Unauthorized

from facetlens.store import Keys, Library
from facetlens_server.context import context

LOOPBACK = ("localhost", "127.0.0.1", "::1")
_EXTENSION = re.compile(r"(chrome|moz|safari-web)-extension://[\w-]+")


def from_extension() -> bool:
    return bool(_EXTENSION.fullmatch(request.origin or ""))


def through_proxy() -> bool:
    return any(name in request.headers for name in ("Forwarded", "X-Forwarded-For", "X-Real-IP"))


def refuse_web_pages() -> None:
    settings = context().settings
    # A page whose own name has been pointed at this machine (DNS rebinding) still sends that name.
    names = [name.strip().lower() for name in settings.public_names.split(",")]
    if (settings.public_names or not settings.public) and _host_name() not in (*LOOPBACK, settings.host, *names):
        raise Forbidden("This server does not answer to that host name. Use 127.0.0.1, or set FACETLENS_PUBLIC_NAMES.")
    own = (f"http://{request.host}", f"https://{request.host}")
    if request.origin is not None and request.origin not in own and not from_extension():
        raise Forbidden("Web pages may not use this server. Use the FacetLens extension.")


def add_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    if request.blueprint != "site":
        response.headers.setdefault("Cache-Control", "no-store")
    response.vary.add("Origin")
    if from_extension():
        response.access_control_allow_origin = request.origin
        response.headers["Access-Control-Expose-Headers"] = "Location, Retry-After"
        if request.method == "OPTIONS":
            response.headers["Access-Control-Allow-Methods"] = "GET, POST, PUT, PATCH, DELETE"
            response.headers["Access-Control-Allow-Headers"] = "Authorization, Content-Type, Content-Encoding"
            response.access_control_max_age = 7200
    return response


def callers_library() -> Library:
    database, given = context().database, request.authorization
    owner = given and given.type == "bearer" and given.token and Keys(database).owner(given.token)
    if not owner:
        detail = "Send a valid key as `Authorization: Bearer KEY`. This one is missing, unknown or revoked."
        raise Unauthorized(detail, www_authenticate=WWWAuthenticate("bearer"))
    context().quotas.count_request(owner)
    return Library(database, owner)


def _host_name() -> str | None:
    try:
        return urlsplit(f"//{request.host}").hostname
    except ValueError:
        return None
