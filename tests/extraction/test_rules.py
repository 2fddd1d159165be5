"""The contract of every rule file: `pages/SITE.html` gives `pages/SITE.json`."""

import datetime
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from facetlens.extraction import extract
from facetlens.extraction.rules import all_rules
from facetlens.records import Entity, Review
from tests.extraction.shops import LAYOUTS, REVIEWS, shop

PAGES = Path(__file__).with_name("pages")
pytestmark = pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.site)


@pytest.fixture
def html(rule):
    return (PAGES / f"{rule.site}.html").read_text("utf-8")


@pytest.fixture
def expected(rule):
    return json.loads((PAGES / f"{rule.site}.json").read_text("utf-8"))


def test_reads_its_page(html, expected):
    found, url = extract(html, expected["url"]), expected["url"]
    wanted = [r | {"date": datetime.date.fromisoformat(r["date"])} if "date" in r else r for r in expected["reviews"]]
    assert [replace(review, locator=None) for review in found.reviews] == [Review(**r, url=url) for r in wanted]
    assert found.entity == Entity(**expected["entity"], url=url)
    assert found.next_url == expected["next_url"]


def test_each_locator_finds_one_card_and_it_is_the_rules(rule, html, expected):
    soup = BeautifulSoup(html, "lxml")
    for review in extract(html, expected["url"]).reviews:
        [card] = soup.select(review.locator)
        assert all(line in card.text for line in review.text.splitlines())
        assert not rule.cards or card.css.match(", ".join(rule.cards))


def test_applies_to_its_site_alone(rule, expected):
    assert bool(rule.host) != bool(rule.marker)
    lookalike = re.sub(r"//([^/]+)", r"//\1.shop.example", expected["url"])
    assert extract(shop(LAYOUTS["plain-names"]), lookalike).entity.key.partition("/")[0].endswith("shop.example")


def test_falls_through_when_the_site_changes_its_markup(expected):
    found = extract(shop(LAYOUTS["hashed-classes"]), expected["url"]).reviews
    assert [review.text for review in found] == [review.text for review in REVIEWS]


def test_survives_the_site_renaming_its_text(rule, html, expected):
    soup = BeautifulSoup(html, "lxml")
    for element in soup.select(rule.text) if rule.text and not rule.sections else ():
        element.attrs = {"class": "renamed"}
    found = extract(str(soup), expected["url"]).reviews
    assert [review.text for review in found] == [review["text"] for review in expected["reviews"]]


def test_is_in_the_manual(rule):
    assert f"`{rule.site}`" in (Path(__file__).parents[2] / "docs/sites.md").read_text("utf-8")
