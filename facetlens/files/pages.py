"""Review pages saved from a browser, as HTML or as one MHTML file."""

import email
import email.policy
import re
from pathlib import Path

from bs4 import UnicodeDammit

from facetlens import limits
from facetlens.errors import InputError
from facetlens.files.layout import Layout
from facetlens.files.text import open_bytes, suffix
from facetlens.records import Page

SUFFIXES = (".html", ".htm", ".xhtml", ".mhtml", ".mht")
# A saved page still has the scripts and pictures that the extension prunes.
MOST_BYTES = 10 * limits.BODY_BYTES
SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(https?://\S+)")


def read(path: Path, layout: Layout) -> Page:
    from facetlens.extraction import extract  # Slow to import, and review files do without it.

    with open_bytes(path) as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise InputError(f"the page is larger than {MOST_BYTES // 1_000_000} MB.")
    url = layout.url
    if suffix(path).startswith(".mht"):
        part = email.message_from_bytes(data, policy=email.policy.default).get_body(("html",))
        payload = part.get_payload(decode=True) if part else None
        data, url = payload if isinstance(payload, bytes) else b"", url or (part["Content-Location"] if part else None)
    html = UnicodeDammit(data, user_encodings=["utf-8"], is_html=True).unicode_markup or ""
    saved = SAVED_FROM.search(html)
    page = extract(html, str(url or (saved[1] if saved else path.resolve().as_uri())))
    if not page.reviews:
        raise InputError("no reviews were found on this page. Save it as a complete page, once its reviews show.")
    return page
