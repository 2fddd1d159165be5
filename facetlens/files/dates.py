"""Dates as people write them. The order of day and month is the file's, never a guess for one cell."""

import datetime
import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

from facetlens.files.layout import DateOrder
from facetlens.files.ratings import BLANK

ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")
TIME = re.compile(
    r"(?:t|,? (?:at )?)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt))?(?: ?[-+]\d\d:?\d\d)?"
)
NUMERIC = re.compile(r"(\d{1,4})([-/. ]) ?(\d\d?)[-/., ] ?(\d{1,4})\.?")
SPREADSHEET_DAY_ZERO = datetime.date(1899, 12, 30)
UNIX_DAY_ZERO = datetime.date(1970, 1, 1)


def readings(text: str) -> dict[DateOrder, datetime.date | None]:
    """The date under each order in which it makes sense: none for what is not a date."""
    text = " ".join(unicodedata.normalize("NFKC", text[:200]).lower().split())
    # Without its time of day a date repeats from row to row, and so is parsed once.
    return _readings(TIME.sub("", text.rpartition(" on ")[2]))


def _number(text: str) -> datetime.date | None:
    number = float(text.replace(",", "."))
    if 20_000 < number < 80_000:
        return SPREADSHEET_DAY_ZERO + datetime.timedelta(days=int(number))
    if 19_000_000 < number < 21_000_000:
        return datetime.date.fromisoformat(text)
    for per_second in (1, 1000):
        if 5e8 < number / per_second < 5e9:
            return UNIX_DAY_ZERO + datetime.timedelta(seconds=number / per_second)
    return None


def _in_order(parts: tuple[str, str, str], order: DateOrder) -> datetime.date:
    year, month, day = (parts[order.index(letter)] for letter in "ymd")
    return datetime.datetime.strptime(f"{year} {month} {day}", "%Y %m %d" if len(year) > 2 else "%y %m %d").date()


def _worded(text: str) -> datetime.date | None:
    import dateparser  # Slow to import, and most files never need it.

    found = dateparser.parse(
        text,
        settings={"PARSERS": ["absolute-time"], "REQUIRE_PARTS": ["month", "year"], "PREFER_DAY_OF_MONTH": "first"},
    )
    return found.date() if found else None


@lru_cache(16_384)
def _readings(text: str) -> dict[DateOrder, datetime.date | None]:
    if text in BLANK:
        return dict.fromkeys(ORDERS)
    date = None
    with suppress(ValueError, OverflowError):
        if not (match := NUMERIC.fullmatch(text)):
            date = _number(text) if re.fullmatch(r"\d+([.,]\d+)?", text) else _worded(text)
        elif len(match[1]) == 4:
            date = _in_order((match[1], match[3], match[4]), "ymd")
        else:
            found: dict[DateOrder, datetime.date | None] = {}
            for order in ORDERS:
                with suppress(ValueError):
                    found[order] = _in_order((match[1], match[3], match[4]), order)
            return found
    return dict.fromkeys(ORDERS, date) if date else {}


def customary(text: str) -> tuple[DateOrder, ...]:
    """The orders in which anyone writes such a date: dots go with the day first, and only dashes with a short year."""
    if re.match(r"\d\d?\. ?\d\d?\.", text):
        return ("dmy",)
    return ("dmy", "mdy") if re.match(r"\d\d?/", text) else ORDERS
