"""A first pass over a file. It settles what no single row can, and finds every fault before any work is done."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache, partial

from facetlens.errors import InputError
from facetlens.files.columns import WORDS, assign, facet_name, split_scale
from facetlens.files.dates import ORDERS, customary, readings
from facetlens.files.layout import DateOrder, Layout, Note, Record
from facetlens.files.ratings import Stars, parse_stars
from facetlens.files.text import as_text, quoted

MOST_COLUMNS = 2000


@dataclass(slots=True)
class Spread:
    """What one column of ratings holds. Each finding keeps its place, for the message."""

    column: str = ""
    marked: bool = True
    numbers: int = 0
    words: int = 0
    word: tuple[str, str] = ("", "")
    lowest: tuple[float, str] = (float("inf"), "")
    highest: tuple[float, str] = (0, "")
    """Of the ratings whose scale is not stated."""
    varied: bool = False
    beyond: tuple[float, str] | None = None
    """The first rating above its stated scale."""

    def add(self, stars: Stars, place: str) -> None:
        self.numbers += 1
        self.varied |= stars.value > 1
        if stars.value < self.lowest[0]:
            self.lowest = stars.value, place
        if stars.scale is None and stars.value > self.highest[0]:
            self.highest = stars.value, place
        if stars.scale is not None and stars.value > stars.scale:
            self.beyond = self.beyond or (stars.value, place)

    def outlier(self, least: float, scale: float) -> tuple[float, str] | None:
        if self.lowest[0] < least:
            return self.lowest
        return self.beyond or (self.highest if self.highest[0] > scale else None)


class Census:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.columns = lru_cache(256)(partial(assign, layout=layout))
        self.count = 0
        self.names: dict[str, None] = {}
        self.roles: dict[str, str] = {}
        self.scale = 5.0
        self.facets: dict[str, str] = {}
        """Each facet's column."""
        self.orders: list[DateOrder] = [layout.dates] if layout.dates else list(ORDERS)
        self._stars = Spread()
        self._candidates: defaultdict[str, Spread] = defaultdict(Spread)
        self._stated_scale = 0.0
        self._worded: dict[str, bool] = {}
        self._doubts: dict[tuple[DateOrder, DateOrder], str] = {}

    def stars(self, record: Record, column: str) -> Stars | None:
        """A cell's rating, with the scale that the cell, its row, the user or its column's name states."""
        stars = parse_stars(as_text(record.cells[column])[:100], self.layout.levels, self.layout.blank)
        if stars is None or stars.scale:
            return stars
        return Stars(stars.value, self._row_scale(record) or self.layout.scale or split_scale(column)[1])

    def _row_scale(self, record: Record) -> float | None:
        column = self.columns(tuple(record.cells)).roles.get("scale")
        text = as_text(record.cells[column]) if column else ""
        try:
            scale = parse_stars(text.removeprefix("1-").removeprefix("0-"))
        except ValueError:
            raise InputError(f"the scale {quoted(text)} is not a number. Mend it, or --ignore its column.") from None
        return scale.value if scale else None

    def add(self, record: Record) -> None:
        columns = self.columns(tuple(record.cells))
        self.count += 1
        self.names.update(dict.fromkeys(record.cells))
        self.roles.update(columns.roles)
        if len(self.names) > MOST_COLUMNS:
            raise InputError(f"there are more than {MOST_COLUMNS:,} different columns.")
        for role in WORDS:
            if (
                role in columns.roles
                and not self._worded.get(role)
                and (text := as_text(record.cells[columns.roles[role]]))
            ):
                self._worded[role] = not text.isdigit() or role in self.layout.columns
        if column := columns.roles.get("stars"):
            self._tally(self._stars, record, column)
        for candidate in columns.candidates:
            spread = self._candidates[candidate.facet]
            spread.marked = candidate.marked
            self._tally(spread, record, candidate.column)
        if column := columns.roles.get("date"):
            self._date(as_text(record.cells[column]), record.place, column)

    def _tally(self, spread: Spread, record: Record, column: str) -> None:
        spread.column = column
        try:
            stars = self.stars(record, column)
        except InputError:
            raise
        except ValueError:
            spread.words += 1
            spread.word = spread.word if spread.words > 1 else (as_text(record.cells[column]), record.place)
            return
        if stars:
            spread.add(stars, record.place)
            if spread is self._stars:
                self._stated_scale = max(self._stated_scale, stars.scale or 0)

    def _date(self, text: str, place: str, column: str) -> None:
        dates = readings(text)
        if not dates:
            raise InputError(f'{quoted(text)} is not a date. Mend it, or pass --ignore "{column}".')
        allowed = [order for order in self.orders if order in dates]
        self.orders = [order for order in allowed if order in customary(text)] or allowed
        if not self.orders:
            raise InputError(f"{quoted(text)} has day and month in another order than the file's other dates.")
        for first in self.orders:
            for second in self.orders:
                if dates[first] != dates[second] and (first, second) not in self._doubts:
                    self._doubts[first, second] = (
                        f"{place}: {quoted(text)} could be {dates[first]} or {dates[second]}, and no other date "
                        f"settles it. Pass --dates {first} or --dates {second}."
                    )

    def settle(self, note: Note) -> None:
        """Draws the conclusions, once every record is added."""
        listed = ", ".join(map(quoted, list(self.names)[:30]))
        if not self.count:
            raise InputError("there are no reviews in it.")
        if self.roles.keys().isdisjoint(WORDS):
            raise InputError(f"none of {listed} is a usual name for a review's text. Pass --column text=NAME.")
        missing = [name for role, name in self.layout.columns.items() if role not in self.roles]
        missing += [name for name in self.layout.facets if facet_name(name) not in self._candidates]
        if missing:
            raise InputError(f"there is no column {quoted(missing[0])}, only {listed}.")
        for name in (self.roles[role] for role, worded in self._worded.items() if not worded):
            raise InputError(
                f'{quoted(name)} holds numbers, not words. Pass --ignore "{name}" or --column "stars={name}".'
            )
        for orders, doubt in self._doubts.items():
            if set(orders) <= set(self.orders):
                raise InputError(doubt)
        self._settle_scale(note)
        self._settle_facets(note)

    def _settle_scale(self, note: Note) -> None:
        marked = [spread for spread in self._candidates.values() if spread.marked and spread.highest[0] <= 10]
        top, place = max([self._stars.highest] + ([] if self._stars.numbers else [each.highest for each in marked]))
        if self._stated_scale and not 0 < top <= 5:
            self.scale = self._stated_scale
        elif self._stated_scale > 5:
            note(place, "states no scale, unlike other rows, and is read as out of 5; --scale sets another scale")
        elif 7 < top <= 10:
            self.scale = 10
            note(place, f"has {top:g} stars, so ratings are read as out of 10; --scale sets another scale")
        elif top > 5:
            raise InputError(f"{place}: {top:g} stars is more than 5. Mend it, or give the top rating with --scale.")
        self._check(self._stars, self.scale)
        if self._stars.lowest[0] == 0:
            note(self._stars.lowest[1], 'a rating of 0 is read as the worst; pass --blank 0 if it means "not rated"')

    def _settle_facets(self, note: Note) -> None:
        top = max(self.scale, self._stated_scale)
        for facet, spread in self._candidates.items():
            outlier = spread.outlier(0 if spread.marked or self._stars.lowest[0] == 0 else 1, top)
            if self.layout.facets or (spread.numbers > spread.words and not outlier):
                if spread.marked or spread.varied:
                    self._check(spread, top)
                    self.facets[facet] = spread.column
            elif outlier and spread.numbers > spread.words and (spread.marked or spread.lowest[0] <= top):
                note(outlier[1], f"{quoted(spread.column)} has {outlier[0]:g}, so the column is not read as a facet")

    def _check(self, spread: Spread, top: float) -> None:
        column = quoted(spread.column)
        if spread.words:
            word, place = spread.word
            raise InputError(
                f"{place}: {quoted(word)} in {column} is not a rating. Mend it; or pass --blank if it means "
                '"not rated", --levels if the ratings are words, or --ignore for the whole column.'
            )
        if outlier := spread.outlier(0, top):
            raise InputError(
                f"{outlier[1]}: {outlier[0]:g} in {column} is off the scale. Mend it; or pass --blank if it means "
                '"not rated", or --scale or --levels for another scale.'
            )
