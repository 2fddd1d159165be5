"""Reads a request's JSON under a cap on memory and time."""

import gzip
import io
import json
import threading
import zlib
from itertools import accumulate
from typing import TypeVar

from flask import request
from pydantic import BaseModel, ValidationError
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, UnprocessableEntity, UnsupportedMediaType

from facetlens import limits

Model = TypeVar("Model", bound=BaseModel)
MOST_VALUES = 200_000
"""Many times what the largest job holds. Parsed, a value takes up to fifty times its bytes."""
TOO_LARGE = f"A request may be at most {limits.BODY_BYTES // 1_000_000} MB, after decompression. Send it in parts."
_PARSERS = threading.Semaphore(4)
_NOT_STRUCTURE = bytes(set(range(256)) - set(b"[]{},"))
_DEPTH = dict(zip(b"[{]},", (1, 1, -1, -1, 0), strict=True))


def read_body(model: type[Model]) -> Model:
    if not request.is_json:
        raise UnsupportedMediaType("Send JSON, with `Content-Type: application/json`.")
    encoding = (request.content_encoding or "identity").lower()
    if encoding not in ("identity", "gzip"):
        raise UnsupportedMediaType("Send the body as it is, or with `Content-Encoding: gzip`.")
    _check_size(request.content_length or 0)
    # A chunked body is silently cut at the maximum, so one more byte shows that it was too long.
    request.max_content_length = limits.BODY_BYTES + 1
    data = request.get_data(cache=False)
    _check_size(len(data))
    with _PARSERS:
        return _parse(model, _unzip(data) if encoding == "gzip" else data)


def _check_size(size: int) -> None:
    if size > limits.BODY_BYTES:
        raise RequestEntityTooLarge(TOO_LARGE)


def _unzip(data: bytes) -> bytes:
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.BODY_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise BadRequest("The body is marked as gzip but is not, or is cut short.") from None
    _check_size(len(data))
    return data


def _parse(model: type[Model], data: bytes) -> Model:
    _check_structure(data)
    try:
        return model.model_validate(json.loads(data.decode("utf-8-sig")))
    except ValidationError as error:
        faults = error.errors(include_input=False, include_url=False)[:5]
        said = (f"{'.'.join(map(str, f['loc'])) or 'body'}: {f['msg'].removeprefix('Value error, ')}." for f in faults)
        raise UnprocessableEntity(" ".join(said)) from None
    except ValueError as error:
        raise BadRequest(f"The body is not JSON in UTF-8: {error}.") from None


def _check_structure(data: bytes) -> None:
    """Measure the JSON from what lies outside its strings, before the parser spends memory or stack on it."""
    pieces = data.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"', 4 * MOST_VALUES)
    marks = b"".join(pieces[::2]).translate(None, _NOT_STRUCTURE)
    if max(accumulate(map(_DEPTH.__getitem__, marks[:MOST_VALUES])), default=0) > limits.NESTING:
        raise UnprocessableEntity(f"JSON may be nested at most {limits.NESTING} deep.")
    if len(marks) > MOST_VALUES:
        raise RequestEntityTooLarge(f"A request may hold at most {MOST_VALUES:,} values. Send it in parts.")
