"""The reviews of pages sent in the last few minutes, since the extension sends a page again for each new dimension."""

import hashlib
import threading
from collections.abc import Callable

from cachetools import TTLCache

from facetlens.records import Page

SECONDS, MOST_CHARACTERS = 300, 10_000_000


def _size(page: Page) -> int:
    return 1000 + sum(500 + len(review.words) for review in page.reviews)


_pages: TTLCache[tuple[str, str, bytes], Page] = TTLCache(MOST_CHARACTERS, SECONDS, getsizeof=_size)
_lock = threading.Lock()


def page(owner: str, html: str, url: str, extract: Callable[[], Page]) -> Page:
    """Each owner has their own, so that a quick answer tells nothing of what others read."""
    key = owner, url, hashlib.sha256(html.encode()).digest()
    with _lock:
        if known := _pages.get(key):
            return known
    found = extract()
    if _size(found) <= MOST_CHARACTERS:
        with _lock:
            _pages[key] = found
    return found


def forget_old() -> None:
    with _lock:
        _pages.expire()
