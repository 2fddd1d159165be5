"""Finds dates in short texts. Patterns cut a date out cheaply, and dateparser reads only that."""

import datetime
import re
import threading
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib import import_module
from typing import Any, NamedTuple

from facetlens.extraction.node import Node

LONGEST = 120
LANGUAGES = "en de fr es it pt nl pl sv da nb fi cs ro hu tr el ru uk id hi ar".split()  # noqa: SIM905
MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905

_YEAR, _DAY, _MONTH = (
    r"(?:19|20)\d\d(?!\d)",
    r"(?<!\d)\d\d?(?:st|nd|rd|th|er|º|\.)?",
    r"(?P<month>[^\s\d,.()/-]{3,12})\.?",
)
YEAR_FIRST = re.compile(rf"(?<!\d)({_YEAR}) ?[-./年년] ?(\d\d?) ?[-./月월] ?(\d\d?)(?!\d)")
NUMERIC = re.compile(rf"(?<![\d./-])(\d\d?)([-./])(\d\d?)\2({_YEAR}|\d\d)(?![./-]?\d)")
WORDED = (
    re.compile(rf"{_DAY}[ -](?:de |of )?{_MONTH},?[ -](?:de )?{_YEAR}"),
    re.compile(rf"{_MONTH} {_DAY},? {_YEAR}"),
    re.compile(rf"{_MONTH},? (?:de )?{_YEAR}"),
)
_SPAN = r"(?:\d{1,3} ?|(?:an?|one|un[aeo]?|eine[mr]|uma?|een|ett|en) )[^\W\d]{1,10}"
RELATIVE = {
    "en": rf"{_SPAN} ago|yesterday$|^today$|^last (?:week|month|year)$",
    "fr": rf"il y a {_SPAN}|^hier$|^aujourd.hui$",
    "de": rf"vor {_SPAN}|^gestern$|^heute$",
    "es": rf"hace {_SPAN}|^ayer$|^hoy$",
    "pt": rf"há {_SPAN}|{_SPAN} atrás|^ontem$",
    "it": rf"{_SPAN} fa|^ieri$",
    "nl": rf"{_SPAN} geleden|^gisteren$",
    "pl": rf"{_SPAN} temu|^wczoraj$",
    "sv": rf"för {_SPAN} sedan",
    "da": rf"for {_SPAN} siden",
    "tr": rf"{_SPAN} önce",
    "ru": rf"{_SPAN} назад|^вчера$",
    "ja": r"\d{1,3} ?(?:日|週間|か月|ヶ月|年|時間)前",
    "zh": r"\d{1,3} ?(?:天|周|个月|小时)前",
    "ko": r"\d{1,3} ?(?:일|주|개월|년|시간) 전",
}
_RELATIVE = re.compile(r"\b(?:" + "|".join(f"(?P<{code}>{pattern})" for code, pattern in RELATIVE.items()) + r")\b")
MAYBE_RELATIVE = re.compile(r"\d|\b(ago|il y a|vor|hace|há|fa|geleden|sedan|yesterday)\b|^.{3,11}$")
# dateparser's parsers share state.
_LOCK = threading.Lock()


class Stamp(NamedTuple):
    """A date as written."""

    text: str
    language: str | None = None
    """None for a date in figures."""
    vague: bool = False
    """It names no day."""


@lru_cache(8192)
def find_date(text: str) -> Stamp | None:
    text = " ".join(text.lower().split())
    if re.search(r"\d\d", text):
        if match := YEAR_FIRST.search(text) or NUMERIC.search(text):
            return Stamp(match[0])
        for pattern in WORDED if re.search(_YEAR, text) else ():
            for match in pattern.finditer(text):
                if language := _month_names().get(match["month"]):
                    return Stamp(match[0], language, vague=pattern is WORDED[-1])
    if MAYBE_RELATIVE.search(text) and (match := _RELATIVE.search(text)):
        return Stamp(match[0], match.lastgroup, vague=True)
    return None


def date_in_attributes(node: Node) -> Stamp | None:
    if "date" in node.names or not node.size:
        for key, value in node.attrs.items():
            telling = key in ("datetime", "content", "title", "data-content") or "date" in key
            if telling and len(value) <= LONGEST and (stamp := find_date(str(value))):
                return stamp
    return None


def shows_date(node: Node) -> bool:
    if node.size <= LONGEST:
        return "date" in node.names or (len(node.own_text) > 3 and find_date(node.own_text) is not None)
    # A byline may be one line of a longer text.
    strings = (
        (text for text in node.contents[:8] + node.contents[-3:] if isinstance(text, str)) if node.own_text else ()
    )
    return any(3 < len(text) <= 60 and find_date(str(text)) for text in strings)


def is_day_first(stamps: Iterable[Stamp], page_language: str) -> bool:
    """Whether 03/04/2026 is in April. One date that can be read only one way settles it for the whole page."""
    matches = [match for stamp in stamps if (match := NUMERIC.fullmatch(stamp.text))]
    if any(int(match[3]) > 12 for match in matches):
        return False
    return any(int(match[1]) > 12 or match[2] == "." for match in matches) or page_language not in ("", "en", "en-us")


def read_date(stamp: Stamp, day_first: bool = False) -> datetime.date | None:
    today = datetime.date.today()
    date = _parsed(stamp, day_first, today)
    # A day's grace, for time zones.
    return date if date and date.year >= 1990 and date <= today + datetime.timedelta(1) else None


@lru_cache(4096)
def _parsed(stamp: Stamp, day_first: bool, today: datetime.date) -> datetime.date | None:
    """`today` is an argument so that "yesterday" is not cached past midnight."""
    try:
        if match := YEAR_FIRST.fullmatch(stamp.text):
            return datetime.date(*map(int, match.groups()))
        with _LOCK:
            moment = _parser(stamp.language or "en", day_first).get_date_data(stamp.text).date_obj
    except (ValueError, OverflowError):
        return None
    return moment.date() if moment else None


@cache
def _parser(language: str, day_first: bool) -> Any:
    from dateparser.date import DateDataParser

    settings = {"DATE_ORDER": "DMY" if day_first else "MDY", "PREFER_DAY_OF_MONTH": "first"}
    return DateDataParser(languages=[language], settings=settings)


@cache
def _month_names() -> dict[str, str]:
    """The language of each month's name, the commoner language where two share one."""
    tables = {code: import_module(f"dateparser.data.date_translation_data.{code}").info for code in LANGUAGES}
    return {name.lower(): code for code in reversed(LANGUAGES) for month in MONTHS for name in tables[code][month]}
