import re
from dataclasses import replace
from itertools import count

import pytest
from bs4 import BeautifulSoup

from facetlens.extraction import extract
from tests.extraction.shops import LAYOUTS, REVIEWS, URL, shop


def cases():
    for name, layout in LAYOUTS.items():
        for size in (1, 2, 5):
            if size >= layout.get("fewest", 1):
                yield pytest.param(layout, REVIEWS[:size], id=f"{name}-{size}")


@pytest.mark.parametrize(("layout", "written"), list(cases()))
def test_reads_the_reviews_and_nothing_else(layout, written):
    html, template = shop(layout, written), layout["card"]
    found = extract(html, URL).reviews
    assert [review.text for review in found] == [review.text for review in written]
    starred = any(mark in template for mark in ("{stars}", "{row", "{percent}"))
    assert [(r.stars, r.scale) for r in found] == [(w.stars, 5) if starred else (None, None) for w in written]
    if len(written) > 2:
        assert [r.date for r in found] == [w.date if "{date" in template else None for w in written]
        titled = layout.get("titled", "{title}" in template)
        assert [r.title for r in found] == [w.title if titled else "" for w in written]
    soup = BeautifulSoup(html, "lxml")
    for review in found:
        [card] = soup.select(review.locator)
        assert review.text[:25] in str(card)
        assert "Shopper" not in review.title


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_the_extensions_stamps_change_only_the_locators(layout):
    numbers = count()
    stamped = re.sub(r"<[a-z][\w-]*", lambda tag: f'{tag[0]} data-fl="{next(numbers)}"', shop(layout))
    found, plain = extract(stamped, URL).reviews, extract(shop(layout), URL).reviews
    assert all(re.fullmatch(r'\[data-fl="\d+"\]', review.locator) for review in found)
    assert [replace(review, locator=None) for review in found] == [replace(review, locator=None) for review in plain]
