"""Bytes to lines, and cells to text."""

import gzip
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

from bs4.dammit import EncodingDetector

from facetlens.errors import InputError

PIECE = 1 << 20
SURROGATE = re.compile("[\ud800-\udfff]")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def suffix(path: Path) -> str:
    """The extension that names the format: ".csv" for "Reviews.CSV.gz"."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def open_bytes(path: Path, mode: str = "rb") -> IO[bytes]:
    return cast(IO[bytes], gzip.open(path, mode) if path.suffix.lower() == ".gz" else path.open(mode))


def lines(path: Path, encoding: str) -> Iterator[str]:
    """The file's lines, each ending in LF. An endless line comes in pieces, so that it cannot fill the memory."""
    with open_bytes(path) as raw:
        head = raw.read(4)
        rest, marked = EncodingDetector.strip_byte_order_mark(head)
        raw.seek(len(head) - len(rest))
        # Bad bytes are let through as surrogates, because the decoder's own error does not know the line.
        with io.TextIOWrapper(raw, marked or encoding, "surrogateescape") as text:
            number = 1
            while line := text.readline(PIECE):
                if not line.isascii() and SURROGATE.search(line):
                    raise InputError(
                        f"line {number}: the text is not {marked or encoding}. Name its encoding, as in "
                        "--encoding cp1252 for a CSV file from Excel on Windows."
                    )
                yield line
                number += line.endswith("\n")


def as_text(cell: object) -> str:
    """A cell as text that any database or terminal can take."""
    if isinstance(cell, list):
        return "\n".join(as_text(item) for item in cell if not isinstance(item, list))
    if isinstance(cell, float):
        # Data frames write a missing value as NaN, and spreadsheets write 12 as 12.0.
        return "" if cell != cell else str(cell).removesuffix(".0")
    text = "" if cell is None else str(cell).replace("\0", "").replace("\r\n", "\n").replace("\xa0", " ")
    return (text if text.isascii() else unicodedata.normalize("NFC", SURROGATE.sub("\ufffd", text))).strip()


def quoted(text: str) -> str:
    """A value as a message shows it."""
    return repr(text if len(text) <= 40 else text[:39] + "…")
