"""Reviews to a file, in any format that `read_reviews` reads back."""

import datetime
import json
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import groupby
from pathlib import Path
from typing import IO

from facetlens.errors import InputError
from facetlens.files import delimited, hotel_xml, workbook
from facetlens.files.columns import facet_ratings
from facetlens.files.layout import Row
from facetlens.files.text import open_bytes, suffix
from facetlens.records import Entity, Review


def write_reviews(rows: Sequence[Row], path: Path) -> None:
    """The extension chooses the format, and .gz after it compresses."""
    if suffix(path) not in WRITERS:
        raise InputError(f"{path}: the name must end in one of {', '.join(WRITERS)}, with or without .gz.")
    with replacing(path) as file:
        WRITERS[suffix(path)](rows, file)


def write_hotels(rows: Sequence[Row], folder: Path) -> None:
    """Baccianella's archive: one XML file for each entity."""
    folder.mkdir(exist_ok=True)
    for number, (entity, own) in enumerate(groupby(rows, lambda row: row.entity), 1):
        name = "-".join([str(number), *re.findall(r"\w+", entity.name.lower()[:40])])
        write_reviews(list(own), folder / f"{name}.xml")


def write_corpora(rows: Sequence[Row], folder: Path) -> None:
    """Baccianella's corpora: overall.txt and a file for each facet, of the reviews that rate it."""
    if len({row.review.scale or 5 for row in rows if row.review.stars is not None or row.review.ratings}) > 1:
        raise InputError("The reviews have different scales, which a corpus cannot say. Choose one with --scale.")
    folder.mkdir(exist_ok=True)
    with ExitStack() as stack:
        files: dict[str, IO[bytes]] = {}
        for number, row in enumerate(rows, 1):
            review = row.review
            name, text = (
                delimited.guard(" ".join(part.split()))
                for part in (review.id or str(number), f"{review.title} {review.text}")
            )
            for facet, score in (facet_ratings(review) | {"overall": review.stars}).items():
                if score is not None:
                    if facet not in files:
                        files[facet] = stack.enter_context(replacing(folder / f"{facet[:60]}.txt"))
                    files[facet].write(f"{name}\t{text}\t{score:g}\n".encode())


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once it is whole."""
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".facetlens-") as folder:
        draft = Path(folder, path.name)
        with open_bytes(draft, "wb") as file:
            yield file
        draft.replace(path)


TABLES: dict[str, Callable[[Iterable[Iterable[object]], IO[bytes]], None]] = {
    ".csv": delimited.write,
    ".tsv": lambda table, file: delimited.write(table, file, "\t"),
    ".xlsx": workbook.write,
}


def _fields(row: Row) -> dict[str, object]:
    entity, review = row.entity, row.review
    about = {"entity": entity.key, "entity_name": entity.name, "kind": entity.kind, "entity_url": entity.url}
    names = ("id", "date", "url", "title", "text", "pros", "cons", "stars", "scale")
    return about | {name: getattr(review, name) for name in names}


def _table(rows: Sequence[Row]) -> Iterator[list[object]]:
    facets = dict.fromkeys(facet for row in rows for facet in facet_ratings(row.review))
    yield [*_fields(Row(Entity("", ""), Review(""))), *(f"ratings.{facet}" for facet in facets)]
    for row in rows:
        yield [*_fields(row).values(), *map(facet_ratings(row.review).get, facets)]


def _objects(rows: Sequence[Row]) -> Iterator[bytes]:
    for row in rows:
        fields = _fields(row) | {"ratings": facet_ratings(row.review)}
        given = {name: value for name, value in fields.items() if value not in (None, "", {}) or name == "text"}
        yield json.dumps(given, ensure_ascii=False, default=datetime.date.isoformat).encode()


def _write_json(rows: Sequence[Row], file: IO[bytes]) -> None:
    file.write(b"[")
    file.writelines(b"%s\n%s" % (b"," if number else b"", item) for number, item in enumerate(_objects(rows)))
    file.write(b"\n]\n")


def _tabular(extension: str) -> Callable[[Sequence[Row], IO[bytes]], None]:
    return lambda rows, file: TABLES[extension](_table(rows), file)


WRITERS: dict[str, Callable[[Sequence[Row], IO[bytes]], None]] = {
    **{extension: _tabular(extension) for extension in TABLES},
    ".json": _write_json,
    ".jsonl": lambda rows, file: file.writelines(item + b"\n" for item in _objects(rows)),
    ".xml": hotel_xml.write,
}
