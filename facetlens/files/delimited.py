"""CSV, TSV and Baccianella's corpus files, which are `id TAB text TAB score` with no header and no quoting."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import IO

from facetlens.errors import InputError
from facetlens.files import tables
from facetlens.files.layout import Layout, Note, Record
from facetlens.files.ratings import NUMBER
from facetlens.files.text import PIECE, as_text, lines

# Tabs come first so that they win for a single column, whose commas may not be quoted.
SEPARATORS = "\t,;|"
CORPUS_COLUMNS = ("id", "text", "score")
# What a spreadsheet would run as a formula. An apostrophe before it keeps it text, and is taken off on reading.
FORMULA = re.compile(r"""['"\s]*[-=+@－＝＋＠]""")

csv.field_size_limit(PIECE)


def guard(text: str) -> str:
    return "'" + text if FORMULA.match(text) else text


def _unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def read(path: Path, layout: Layout, note: Note) -> Iterator[Record]:
    head = list(islice(lines(path, layout.encoding), tables.HEADER_WITHIN))
    samples = {separator: _sample(head, separator) for separator in SEPARATORS}
    headers = {separator: header for separator, rows in samples.items() if (header := tables.find_header(rows, layout))}
    separator = max(headers, key=lambda separator: headers[separator][:2], default=None)
    # A corpus has no header, though one of its reviews may well hold the word "comments" between two commas.
    headed = separator is not None and (headers[separator].roles > 1 or separator == "\t")
    if not headed and any(_is_corpus_row(line.split("\t")) for line in head):
        rows = _corpus(_rows(path, layout, "\t", _is_quoted(path, layout, 3)), note)
        return tables.records(rows, tables.Header(3, 3, 0), layout, note, ragged=True)
    if separator is None:
        raise tables.no_header(max(samples.values(), key=lambda rows: min(map(len, rows[-3:]), default=0)))
    quoting = separator != "\t" or _is_quoted(path, layout, headers[separator].width)
    return tables.records(_rows(path, layout, separator, quoting), headers[separator], layout, note, ragged=False)


def _sample(head: list[str], separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(csv.reader(head, delimiter=separator, skipinitialspace=True))
    return rows


def _is_quoted(path: Path, layout: Layout, width: int) -> bool:
    """Spreadsheets quote a TSV file's cells. Scripts do not, and their quotation marks are the reviewer's."""
    try:
        cells = (str(cell) for _, row in _rows(path, layout, "\t", quoting=True) for cell in row)
        # A cell that holds a whole row is two stray quotation marks, with the rows between them.
        return not any("\n" in cell and cell.count("\t") >= max(1, width - 1) for cell in cells)
    except InputError:
        return False


def _tidy(source: Iterable[str]) -> Iterator[str]:
    for line in source:
        if len(line) == PIECE:
            raise csv.Error(f"it is over {PIECE:,} characters long")
        yield line.rstrip(" \n") + "\n" if line.rstrip(" \n").endswith('"') else line


def _rows(path: Path, layout: Layout, separator: str, quoting: bool) -> Iterator[tuple[str, list[object]]]:
    reader = csv.reader(
        _tidy(lines(path, layout.encoding)),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE,
        skipinitialspace=True,
        # Otherwise a quote that is never closed swallows the rows after it.
        strict=True,
    )
    line = 1
    try:
        for row in reader:
            yield f"line {line}", [_unguard(cell) for cell in row]
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"line {line}: cannot read this row ({error}). A value that opens with a double quote must close "
            'with one, and a double quote inside it is written "".'
        ) from None


def _is_corpus_row(cells: list[str]) -> bool:
    return len(cells) >= 3 and bool(re.fullmatch(NUMBER, "".join(cells[2:]).strip('" \n').lower()))


def _corpus(rows: Iterable[tuple[str, list[object]]], note: Note) -> Iterator[tuple[str, list[object]]]:
    yield "", list(CORPUS_COLUMNS)
    started = False
    for place, cells in rows:
        filled = sum(bool(as_text(cell)) for cell in cells)
        if filled == 1 and not started:
            note(place, "passed over as a title")
        elif filled and (len(cells) < 3 or as_text(cells[3:]).strip()):
            raise InputError(f"{place}: this line has {len(cells)} fields, where a corpus has id TAB text TAB score.")
        elif filled:
            started = True
            yield place, cells


def write(table: Iterable[Iterable[object]], file: IO[bytes], separator: str = ",") -> None:
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    with io.TextIOWrapper(file, "utf-8-sig", newline="") as text:
        cells = ([guard(cell) if isinstance(cell, str) else as_text(cell) for cell in row] for row in table)
        csv.writer(text, delimiter=separator).writerows(cells)
