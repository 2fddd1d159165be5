"""JSON and JSON Lines: reviews one after another, in an array, or listed under what they review."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from pydantic_core import to_json

from facetlens.errors import InputError
from facetlens.files.columns import THINGS, plain
from facetlens.files.layout import Layout, Note, Record
from facetlens.files.text import PIECE, lines

LONGEST_VALUE = 256 * PIECE
BETWEEN = re.compile(r"(?:[\s,\[\]]+|//[^\n]*\n)*+")
LISTS = ("reviews", "listings", "entities", "hotels", "products", "data", "items", "results", "records", "rows")
# What the keys of an object around a list of reviews say of the entity.
AROUND = {
    "entity": ("key", "entity", "id", "asin", *(thing + "id" for thing in THINGS.split())),
    "entity_name": ("name", *(thing + "name" for thing in THINGS.split()), "hotel", "product", "restaurant"),
    "kind": ("kind",),
    "entity_url": ("url",),
}


def read(path: Path, layout: Layout, note: Note) -> Iterator[Record]:
    try:
        for line, value in _values(lines(path, layout.encoding)):
            yield from _records(value, f"line {line}", {})
    except RecursionError:
        raise InputError("it is nested too deeply.") from None


def _values(pieces: Iterator[str]) -> Iterator[tuple[int, Any]]:
    """Each top-level value, or item of a top-level array, with its line. Only one is in memory at a time."""
    decode = json.JSONDecoder().raw_decode
    text, start, line, depth, ended = "", 0, 1, 0, False
    while True:
        gap = BETWEEN.match(text, start)
        assert gap
        start, line, depth = gap.end(), line + gap[0].count("\n"), depth + gap[0].count("[") - gap[0].count("]")
        if ended and start == len(text):
            if depth:
                raise InputError(f"line {line}: the brackets do not match; the file may have been cut short.")
            return
        try:
            value, end = decode(text, start)
        except json.JSONDecodeError as error:
            # No token spans lines, so a fault on the last line read may only mean that there is more to read.
            if ended or text.find("\n", error.pos) >= 0:
                line += text.count("\n", start, error.pos)
                raise InputError(f"line {line}: this is not valid JSON ({error.msg.removesuffix(' at')}).") from None
            if len(text) - start > LONGEST_VALUE:
                raise InputError(f"line {line}: this value is too large. Save one review a line.") from None
            more = _take(pieces, max(len(text) - start, 1 << 16))
            text, start, ended = text[start:] + more, 0, not more
        except ValueError:
            raise InputError(f"line {line}: a number here has too many digits.") from None
        else:
            yield line, value
            start, line = end, line + text.count("\n", start, end)


def _take(pieces: Iterator[str], size: int) -> str:
    taken = []
    while size > 0 and (piece := next(pieces, "")):
        taken.append(piece)
        size -= len(piece)
    return "".join(taken)


def _records(value: Any, place: str, around: dict[str, object]) -> Iterator[Record]:
    if isinstance(value, str):
        value = {"text": value}
    if not isinstance(value, dict):
        raise InputError(f"{place}: a review must be an object or a string, not {json.dumps(value)[:40]}.")
    lists = {plain(key): key for key, item in value.items() if isinstance(item, list | dict)}
    name = next((name for name in LISTS if name in lists and _lists(value[lists[name]])), None)
    if name is None or "text" in value:
        yield Record(place, around | flat(value))
        return
    for source in (value, *(item for key, item in value.items() if plain(key) in ("entity", "hotel", "product"))):
        if isinstance(source, dict) and name == "reviews":
            said = {plain(key): item for key, item in source.items() if isinstance(item, str | int)}
            around = around | {role: said[key] for role, keys in AROUND.items() for key in keys[::-1] if key in said}
    if isinstance(inner := value[lists[name]], dict):
        yield from _records(inner, place, around)
    else:
        for number, item in enumerate(inner, 1):
            yield from _records(item, f"{place}, item {number} of {name}", around)


def _lists(value: Any) -> bool:
    """Whether this is a list, or wraps one, as in {"data": {"reviews": [...]}}."""
    if isinstance(value, dict):
        return any(plain(key) in LISTS and _lists(item) for key, item in value.items())
    return isinstance(value, list)


def flat(value: dict[str, Any], prefix: str = "") -> dict[str, object]:
    """Nested objects as columns, such as "ratings.value"."""
    cells: dict[str, object] = {}
    for key, item in value.items():
        cells |= flat(item, f"{prefix}{key}.") if isinstance(item, dict) else {prefix + key: item}
    return cells


def write_lines(values: Iterable[dict[str, Any]], file: IO[bytes]) -> None:
    file.writelines(to_json(value) + b"\n" for value in values)


def write_array(values: Iterable[dict[str, Any]], file: IO[bytes]) -> None:
    file.write(b"[")
    file.writelines((b",\n" if number else b"\n") + to_json(value) for number, value in enumerate(values))
    file.write(b"\n]\n")
