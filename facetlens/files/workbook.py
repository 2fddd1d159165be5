"""Excel workbooks. openpyxl parses them through defusedxml, which refuses entities."""

import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import IO, Any

from facetlens.errors import InputError
from facetlens.files import tables
from facetlens.files.layout import Layout, Note, Record
from facetlens.files.text import NOT_IN_XML, open_bytes, quoted

# Real workbooks unpack to about ten times their size.
MOST_EXPANSION = 200
ANY_WORKBOOK_BYTES = 50_000_000
EXCEL_ROWS, EXCEL_CELL = 1_048_576, 32_767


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


def write(table: Iterable[Iterable[object]], file: IO[bytes]) -> None:
    import openpyxl  # Slow to import.

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Reviews")

    def cell(value: object) -> object:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        if len(value) > EXCEL_CELL:
            raise InputError(f"A review has more than the {EXCEL_CELL:,} characters of an Excel cell. Write CSV.")
        text = openpyxl.cell.WriteOnlyCell(sheet, NOT_IN_XML.sub(" ", value))
        # openpyxl would take "=1+1" for a formula.
        text.data_type = "s"
        return text

    try:
        for number, row in enumerate(table, 1):
            if number > EXCEL_ROWS:
                raise InputError(f"There are more than the {EXCEL_ROWS:,} rows of an Excel sheet. Write CSV.")
            sheet.append([cell(value) for value in row])
    finally:
        # Saving is also what removes the library's own temporary file.
        book.save(file)
