"""Ratings as people write them: 4, 4,5, 8/10, "4 out of 5 stars", 80%, ★★★★☆."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

BLANK = {"", "-", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none", "not rated", "unrated"}
NUMBER = r"[-+]?\d{1,20}(?:[.,]\d{1,20})?(?:e[-+]?\d{1,2})?"
RATING = re.compile(
    rf"(?:rated )?(?P<value>{NUMBER}) ?(?:stars? ?)?"
    rf"(?:(?P<percent>%)|(?:/|out of|of) ?(?P<scale>[1-9]\d{{0,2}})(?:[.,]0)?)?(?: ?(?:stars?|bubbles|points?|★))?"
)


class Stars(NamedTuple):
    value: float
    scale: float | None
    """The scale that the cell itself states."""


@lru_cache(1024)
def parse_stars(text: str, levels: tuple[str, ...] = (), blank: tuple[str, ...] = ()) -> Stars | None:
    """None where nothing was rated. Raises ValueError for anything that is not a rating."""
    text = _tidy(text)
    if text in (names := [_tidy(level) for level in levels]):
        return Stars(names.index(text) + 1.0, float(len(names)))
    if text in BLANK or text in map(_tidy, blank):
        return None
    if not levels and re.fullmatch("[★⭐]+☆*", text):
        return Stars(float(len(text.rstrip("☆"))), float(len(text)) if "☆" in text else None)
    if not levels and (match := RATING.fullmatch(text)):
        scale = 100.0 if match["percent"] else float(match["scale"]) if match["scale"] else None
        return Stars(float(match["value"].replace(",", ".")), scale)
    raise ValueError(text)


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("\ufe0f", "")
    return " ".join(text.lower().split()).removesuffix(".0").removesuffix(".")
