"""Reads the reviews on a web page: by a site's rule, else by schema.org, else by finding repeated cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from urllib.parse import SplitResult

from facetlens.extraction import wording
from facetlens.extraction.cards import Card, as_reviews, read_cards
from facetlens.extraction.document import Document, Element
from facetlens.extraction.entity import entity_of
from facetlens.extraction.finder import find_cards
from facetlens.extraction.listing import split
from facetlens.extraction.paging import next_url
from facetlens.extraction.passage import opening
from facetlens.extraction.rules import Rule, all_rules
from facetlens.extraction.schema import Schema
from facetlens.extraction.soup import make_soup
from facetlens.extraction.structured import completed, located, marked_cards
from facetlens.extraction.verdict import are_reviews
from facetlens.records import Page, Review

__all__ = ["extract"]


def extract(html: str, url: str, *, rules: bool = True) -> Page:
    """The page's reviews in its own order. Without `rules`, every site is read as an unknown one.

    Raises `InputError` for a page past a limit.
    """
    document = Document(html)
    address = _address(document, url)
    matching = [rule for rule in all_rules() if rule.applies(address, html)] if rules else []
    schema = Schema(document)
    reviews = next(filter(None, _attempts(document, address, matching, schema)), None)
    if reviews is None:
        return Page(None, [])
    site = next((rule for rule in matching if rule.host), None)
    return Page(
        entity_of(document, schema, address, site),
        [replace(review, url=address.geturl() or None) for review in completed(reviews, schema.reviews)],
        next_url(document, address, site),
    )


def _attempts(document: Document, url: SplitResult, rules: Sequence[Rule], schema: Schema) -> Iterator[list[Review]]:
    for rule in rules:
        for selector in rule.cards:
            cards = _outermost(document.select(selector))
            dropped = {part for card in cards for part in document.select(rule.drop, card)}
            yield as_reviews(read_cards(make_soup(cards, dropped), rule), document, rule)
    [page] = make_soup([document.root])
    vouched = {opening(review.text) for review in schema.reviews} - {""}
    in_reviews = any(wording.REVIEWS.search(part) and part.count("-") < 2 for part in url.path.split("/"))
    found = find_cards(page, partial(are_reviews, vouched=vouched, in_reviews=in_reviews))
    # Sites often mark up only some of their reviews, or a hidden copy of each, so the finder may do better.
    marked = marked_cards(page, _outermost(schema.cards))
    yield as_reviews(marked if _texts(marked) >= _texts(found) else found, document)
    if schema.reviews:
        claims = located(schema.reviews, page, document)
        yield [review for review in claims if review.locator or not schema.is_catalogue]


def _texts(cards: Sequence[Card]) -> int:
    return sum(bool(wording.WORD.search(card.words.text)) for card in cards)


def _outermost(elements: list[Element]) -> list[Element]:
    found = set(elements)
    return [element for element in elements if found.isdisjoint(element.iterancestors())]


def _address(document: Document, url: str) -> SplitResult:
    """A page saved to a file may still say where it came from."""
    given = split(url)
    if given.scheme in ("http", "https"):
        return given
    stated = split(document.value("//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"))
    return stated if stated.scheme in ("http", "https") else given
