"""Any review file or saved page, as a stream of reviews."""

import hashlib
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import get_args

from facetlens.errors import InputError
from facetlens.files import delimited, hotel_xml, json_values, pages, workbook
from facetlens.files.census import Census
from facetlens.files.columns import plain
from facetlens.files.dates import readings
from facetlens.files.layout import Layout, Note, Record, Row
from facetlens.files.text import as_text, suffix
from facetlens.records import Entity, Kind, Review, whole_text

FORMATS = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), json_values.read),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), workbook.read),
    ".xml": hotel_xml.read,
}
KINDS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}


class ReviewFile:
    """A file that has been checked from end to end. Iterating reads it again, one `Row` at a time."""

    def __init__(self, path: Path, layout: Layout) -> None:
        self.path, self.layout = path, layout
        self._census = Census(layout)
        self._remarks: dict[str, tuple[str, int]] = {}
        # Two folders may each hold a reviews.csv, so the name alone is no key.
        key = "file:" + hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:12]
        name = as_text(Path(path.name.removesuffix(".gz")).stem)
        self._entity = Entity(layout.entity or key, layout.entity or name, layout.kind)
        with self._naming_the_file():
            if path.exists() and not path.is_file():
                raise InputError("it is not a regular file.")
            self._page = pages.read(path, layout) if suffix(path) in pages.SUFFIXES else None
            if not self._page:
                self._check()

    def __len__(self) -> int:
        return len(self._page.reviews) if self._page else self._census.count

    def __iter__(self) -> Iterator[Row]:
        if self._page:
            entity = self._entity if self.layout.entity else self._page.entity or self._entity
            entity = replace(entity, kind=self.layout.kind or entity.kind)
            yield from (Row(entity, review, f"review {n}") for n, review in enumerate(self._page.reviews, 1))
            return
        with self._naming_the_file():
            yield from map(self._row, self._records(lambda place, remark: None))

    @property
    def columns(self) -> dict[str, str]:
        """The column that was read for each role."""
        return self._census.roles

    @property
    def facets(self) -> list[str]:
        return list(self._census.facets)

    @property
    def unused(self) -> list[str]:
        used = {*self.columns.values(), *self._census.facets.values()}
        return [name for name in self._census.names if name and name not in used]

    @property
    def notes(self) -> list[str]:
        """Everything that was passed over or assumed."""
        return [
            f"{self.path}, {place}{f' and {count - 1:,} more' if count > 1 else ''}: {remark}."
            for remark, (place, count) in self._remarks.items()
        ]

    def _note(self, place: str, remark: str) -> None:
        first, count = self._remarks.get(remark, (place, 0))
        self._remarks[remark] = first, count + 1

    def _records(self, note: Note) -> Iterator[Record]:
        return FORMATS.get(suffix(self.path), delimited.read)(self.path, self.layout, note)

    def _check(self) -> None:
        for record in self._records(self._note):
            try:
                self._census.add(record)
            except InputError as error:
                raise InputError(f"{record.place}: {error}") from None
            roles = self._census.columns(tuple(record.cells)).roles
            naming = [as_text(record.cells[roles[role]]) for role in ("entity", "name") if role in roles]
            if naming and not any(naming):
                self._note(record.place, f"names no entity, and is counted under {self._entity.name!r}")
        self._census.settle(self._note)

    def _row(self, record: Record) -> Row:
        census = self._census
        columns = census.columns(tuple(record.cells))
        said = {role: as_text(record.cells[column]) for role, column in columns.roles.items()}
        text, pros, cons = (said.get(role, "") for role in ("text", "pros", "cons"))
        overall = census.stars(record, columns.roles["stars"]) if "stars" in said else None
        ratings = {
            candidate.facet: stars
            for candidate in columns.candidates
            if candidate.facet in census.facets and (stars := census.stars(record, candidate.column))
        }
        first = overall or next(iter(ratings.values()), None)
        scale = float(first.scale or census.scale) if first else None
        review = Review(
            text=whole_text(text, pros, cons),
            title=said.get("title", ""),
            pros=pros,
            cons=cons,
            id=said.get("id") or None,
            stars=overall.value if overall else None,
            scale=scale,
            ratings={name: value * scale / (own or scale) for name, (value, own) in ratings.items() if scale},
            date=readings(said["date"])[census.orders[0]] if "date" in said else None,
            url=said.get("url") or None,
        )
        key = said.get("entity") or said.get("name")
        entity = Entity(
            key=key or self._entity.key,
            name=said.get("name") or key or self._entity.name,
            kind=self.layout.kind or KINDS.get(plain(said.get("kind", ""))),
            url=said.get("entity_url") or None,
        )
        return Row(entity, review, record.place)

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            placed = str(error).startswith(("line ", "row "))
            raise InputError(f"{self.path}{',' if placed else ':'} {error}") from None
        except (OSError, EOFError, UnicodeError, zlib.error) as error:
            raise InputError(f"{self.path}: cannot be read ({getattr(error, 'strerror', None) or error}).") from None


def read_reviews(path: str | os.PathLike[str], layout: Layout | None = None) -> ReviewFile:
    """Checks the whole file first, so a fault raises `InputError` here and not halfway through the work."""
    return ReviewFile(Path(path), layout or Layout())
