"""Rows of cells to records: finding the header, and telling reviews from what people put around them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from facetlens.errors import InputError
from facetlens.files.columns import WORDS, matches
from facetlens.files.layout import Layout, Note, Record
from facetlens.files.ratings import BLANK
from facetlens.files.text import as_text, quoted

HEADER_WITHIN = 50
TOTAL = re.compile(r"((grand |sub)?totals?|sum|(?P<opinion>average|mean)):?", re.I)


class Header(NamedTuple):
    roles: int
    width: int
    row: int


def find_header(rows: Sequence[Sequence[object]], layout: Layout) -> Header | None:
    """The row that names the most roles, a review's words among them."""
    headers = []
    for index, row in enumerate(rows):
        names = [name for name in map(as_text, row) if 0 < len(name) < 200]
        if not (found := matches(names, layout)).keys().isdisjoint(WORDS):
            headers.append(Header(len(found), len(names), index))
    return max(headers, key=lambda header: header[:2], default=None)


def no_header(rows: Sequence[Sequence[object]]) -> InputError:
    widest = max(([name for name in map(as_text, row) if name] for row in rows), key=len, default=[])
    if not widest:
        return InputError("there are no reviews in it.")
    return InputError(
        f"no column for the review's text among {', '.join(map(quoted, widest[:30]))}. "
        "Pass --column text=NAME, or add a row of column names."
    )


def records(
    rows: Iterable[tuple[str, list[object]]], header: Header, layout: Layout, note: Note, *, ragged: bool
) -> Iterator[Record]:
    """`ragged` says that a row's length means nothing, as in a workbook, which stores no empty cells."""
    names: list[str] = []
    for index, (place, cells) in enumerate(rows):
        texts = [as_text(cell) for cell in cells]
        if index == header.row:
            heading = texts
            names = [f"{name} ({n + 1})" if name in texts[:n] else name for n, name in enumerate(texts)]
            found = matches(names, layout)
            needed = max(names.index(found[role][0]) for role in (*WORDS, "stars") if role in found)
            worded = [names.index(found[role][0]) for role in (*WORDS, "title") if role in found]
        elif not any(texts):
            continue
        elif not names:
            note(place, "passed over, as it is above the column names")
        elif all(text.lower() in BLANK for text in texts):
            note(place, "passed over, as it holds only marks for missing values")
        elif texts == heading:
            note(place, "passed over, as it repeats the column names")
        elif _is_total(texts, worded):
            note(place, "passed over as a row of totals")
        elif len(names) > 1 and texts[0].startswith("# ") and len(texts) < len(names):
            note(place, "passed over as a comment")
        elif not ragged and (any(texts[len(names) :]) or len(texts) <= needed):
            raise InputError(
                f"{place}: this row has {len(texts)} cell{'s' * (len(texts) > 1)} for {len(names)} column names. "
                "Put double quotes around any value that holds a separator or a line break."
            )
        else:
            if any(texts[len(names) :]):
                note(place, "has a cell under no column name, which is not read")
            yield Record(place, dict(zip(names, [*texts, *[""] * len(names)], strict=False)))


def _is_total(texts: list[str], worded: list[int]) -> bool:
    first = next(index for index, text in enumerate(texts) if text)
    label = TOTAL.fullmatch(texts[first])
    # "Average" is also a whole review, or its title.
    if not label or (label["opinion"] and first in worded):
        return False
    return all(re.fullmatch(r"[-\d.,\s]*", text) for text in texts[first + 1 :])
