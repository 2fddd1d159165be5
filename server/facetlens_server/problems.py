"""Errors, as RFC 9457 problems."""

import json
import logging
from dataclasses import asdict, dataclass, field
from http import HTTPStatus

from flask import Response
from werkzeug import exceptions

from facetlens.errors import InputError
from facetlens.store import NotFound, Unavailable

MEDIA_TYPE = "application/problem+json"
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Problem:
    status: int
    title: str
    detail: str
    """What to change."""
    type: str = "about:blank"
    down: list[str] = field(default_factory=list)
    """With 503: the parts that are not working."""


class Down(exceptions.ServiceUnavailable):
    def __init__(self, detail: str, parts: list[str]) -> None:
        super().__init__(detail, retry_after=2)
        self.parts = parts


def problem_json(status: int, detail: str, down: list[str] | None = None) -> str:
    fields = asdict(Problem(status, HTTPStatus(status).phrase, detail, down=down or []))
    return json.dumps({name: value for name, value in fields.items() if value})


def respond(error: Exception) -> Response:
    refusal = _as_http(error)
    status = refusal.code or 500
    body = problem_json(status, refusal.description or "", refusal.parts if isinstance(refusal, Down) else None)
    return Response(body, status, refusal.get_headers(), content_type=MEDIA_TYPE)


def _as_http(error: Exception) -> exceptions.HTTPException:
    match error:
        case exceptions.HTTPException():
            return error
        case Unavailable():
            log.warning(str(error))
            return Down("The database is down, busy or out of disk space. Try again shortly.", ["database"])
        case NotFound():
            return exceptions.NotFound(str(error))
        case InputError():
            return exceptions.UnprocessableEntity(str(error))
    log.error("request crashed", exc_info=error)
    return exceptions.InternalServerError("FacetLens has a fault. The server's log has details.")
