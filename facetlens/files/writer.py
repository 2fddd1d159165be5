"""Reviews to a file, in any format that `read_reviews` reads back."""

import datetime
import json
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import groupby
from pathlib import Path
from typing import IO, Any

from facetlens.errors import InputError
from facetlens.files import delimited, hotel_xml, json_values, workbook
from facetlens.files.columns import facet_ratings
from facetlens.files.layout import Row
from facetlens.files.text import open_bytes, suffix

Records = Iterable[dict[str, Any]]


def _table(records: Records) -> Iterator[list[object]]:
    """The last record may bring a new column, so all wait on disk until the header is known."""
    names: dict[str, object] = {}
    with tempfile.TemporaryFile() as spool:
        for cells in map(json_values.flat, records):
            names |= cells
            json_values.write_lines([cells], spool)
        spool.seek(0)
        yield list(names)
        for cells in map(json.loads, spool):
            cells["date"] = cells.get("date") and datetime.date.fromisoformat(str(cells["date"]))
            yield [cells.get(name) for name in names]


WRITERS: dict[str, Callable[[Records, IO[bytes]], None]] = {
    ".csv": lambda records, file: delimited.write(_table(records), file, ","),
    ".tsv": lambda records, file: delimited.write(_table(records), file, "\t"),
    ".xlsx": lambda records, file: workbook.write(_table(records), file),
    ".json": json_values.write_array,
    ".jsonl": json_values.write_lines,
}


def write_records(records: Records, path: Path) -> None:
    """The extension chooses the format, and .gz after it compresses."""
    if suffix(path) not in WRITERS:
        raise InputError(f"{path}: give it the extension of a format, such as {', '.join(WRITERS)}.")
    with replacing(path) as file:
        WRITERS[suffix(path)](records, file)


def write_reviews(rows: Iterable[Row], path: Path) -> None:
    if suffix(path) != ".xml":
        write_records(map(fields, rows), path)
        return
    with replacing(path) as file:
        hotel_xml.write(rows, file)


def write_hotels(rows: Iterable[Row], folder: Path) -> None:
    """Baccianella's archive: one XML file for each entity."""
    folder.mkdir(exist_ok=True)
    for number, (entity, own) in enumerate(groupby(rows, lambda row: row.entity), 1):
        name = "-".join([str(number), *re.findall(r"\w+", entity.name.lower()[:40])])
        write_reviews(own, folder / f"{name}.xml")


def write_corpora(rows: Iterable[Row], folder: Path) -> None:
    """Baccianella's corpora: overall.txt and a file for each facet, of the reviews that rate it."""
    folder.mkdir(exist_ok=True)
    scales = set()
    with ExitStack() as stack:
        files: dict[str, IO[bytes]] = {}
        for number, review in enumerate((row.review for row in rows), 1):
            name, text = (delimited.guard(" ".join(part.split())) for part in (review.id or str(number), review.words))
            overall = {} if review.stars is None else {"overall": review.stars}
            for facet, score in (facet_ratings(review) | overall).items():
                scales.add(review.scale or 5)
                if facet not in files:
                    files[facet] = stack.enter_context(replacing(folder / f"{facet[:60]}.txt"))
                files[facet].write(f"{name}\t{text}\t{score:g}\n".encode())
            if len(scales) > 1:
                raise InputError("The reviews have several scales, which a corpus cannot say. Choose one with --scale.")


def fields(row: Row) -> dict[str, Any]:
    entity, review = row.entity, row.review
    about = {"entity": entity.key, "entity_name": entity.name, "kind": entity.kind, "entity_url": entity.url}
    names = ("id", "date", "url", "title", "text", "pros", "cons", "stars", "scale")
    return about | {name: getattr(review, name) for name in names} | {"ratings": facet_ratings(review)}


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once it is whole."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".facetlens-") as folder:
        draft = Path(folder, path.name)
        with open_bytes(draft, "wb") as file:
            yield file
        draft.replace(path)
