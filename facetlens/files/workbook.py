"""Excel workbooks. openpyxl parses them through defusedxml, which refuses entities."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from facetlens.errors import InputError
from facetlens.files import tables
from facetlens.files.layout import Layout, Note, Record
from facetlens.files.text import open_bytes, quoted

# Real workbooks unpack to about ten times their size.
MOST_EXPANSION = 200
ANY_WORKBOOK_BYTES = 50_000_000


def read(path: Path, layout: Layout, note: Note) -> Iterator[Record]:
    import openpyxl  # Slow to import.

    # It warns of styles and extensions that it drops, and we read neither.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        with open_bytes(path) as file:
            unpacked = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
            if unpacked > max(ANY_WORKBOOK_BYTES, MOST_EXPANSION * path.stat().st_size):
                raise InputError(f"it unpacks to {unpacked:,} bytes, too many for its size. Save it as CSV.")
            with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
                sheet, header = _choose(book.worksheets, layout, note)
                rows = ((f"row {number}", list(cells)) for number, cells in enumerate(sheet.values, 1))
                yield from tables.records(rows, header, layout, note, ragged=True)
    except InputError:
        raise
    except (zipfile.BadZipFile, LookupError, SyntaxError, TypeError, ValueError) as error:
        raise InputError(
            f"it is not a readable .xlsx workbook ({error.__cause__ or error}). "
            "Save it again as .xlsx or CSV, without a password."
        ) from None


def _choose(sheets: list[Any], layout: Layout, note: Note) -> tuple[Any, tables.Header]:
    titles = ", ".join(quoted(sheet.title) for sheet in sheets)
    if layout.sheet and not (sheets := [sheet for sheet in sheets if sheet.title.lower() == layout.sheet.lower()]):
        raise InputError(f"there is no sheet {quoted(layout.sheet)}, only {titles}.")
    heads = {}
    for sheet in sheets:
        # Some programs write a wrong size, and the rows beyond it would be lost.
        sheet.reset_dimensions()
        heads[sheet] = list(islice(sheet.values, tables.HEADER_WITHIN))
    found = [(sheet, header) for sheet, head in heads.items() if (header := tables.find_header(head, layout))]
    found = [(sheet, header) for sheet, header in found if header.roles > 1] or found
    if not found:
        raise tables.no_header([row for head in heads.values() for row in head])
    if len(found) > 1:
        titles = ", ".join(quoted(sheet.title) for sheet, _ in found)
        raise InputError(f"the sheets {titles} all hold reviews. Choose one with --sheet.")
    for sheet, head in heads.items():
        if head and sheet is not found[0][0]:
            note(f"sheet {quoted(sheet.title)}", "passed over, as it has no table of reviews")
    return found[0]
