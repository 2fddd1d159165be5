"""Ties the reviews in a page's schema.org data to the cards that show them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from facetlens.extraction.cards import Card, check_count, read_cards
from facetlens.extraction.document import Document, Element
from facetlens.extraction.node import Node
from facetlens.extraction.passage import continues, is_cut, opening
from facetlens.records import Review


def marked_cards(page: Node, elements: Sequence[Element]) -> list[Card]:
    """The cards that are marked up as reviews, without the teasers that stand apart from the main list."""
    marked = set(elements)
    cards = read_cards([node for node in page.walk() if node.source in marked and node.prose and not node.concealed])
    lists = Counter(card.node.above for card in cards)
    longest = max(lists.values(), default=0)
    return [card for card in cards if lists[card.node.above] == longest or not is_cut(card.words.text)]


def completed(reviews: Sequence[Review], claims: Sequence[Review]) -> list[Review]:
    """Fills in what a card lacks, or shows less exactly, from the data on the same review."""
    by_opening: dict[str, Review | None] = {}
    for claim in claims:
        key = opening(claim.text)
        known = by_opening.setdefault(key, claim)
        # Several people may write "Great product", with different stars.
        if known and (known.stars, known.date) != (claim.stars, claim.date):
            by_opening[key] = None
    openings = Counter(opening(review.text) for review in reviews)
    return [
        _merged(review, found)
        if openings[key := opening(review.text)] == 1 and (found := by_opening.get(key))
        else review
        for review in reviews
    ]


def _merged(review: Review, claim: Review) -> Review:
    cut = is_cut(review.text) and not claim.text.startswith(review.text)
    if cut and not review.pros + review.cons and continues(claim.text, review.text):
        review = replace(review, text=claim.text)
    if claim.stars and (not review.stars or (not review.ratings and review.scale == claim.scale)):
        review = replace(review, stars=claim.stars, scale=claim.scale)
    return replace(review, date=claim.date or review.date)


def located(claims: Sequence[Review], page: Node, document: Document) -> list[Review]:
    """The reviews as the data gives them, each pointing at the element that shows its text, where one does."""
    distinct = list({(claim.title, claim.text, claim.date): claim for claim in claims}.values())
    check_count(len(distinct))
    wanted = {opening(claim.text) for claim in distinct}
    places: dict[str, list[Node]] = {}
    for node in page.walk():
        if node.own_text and (key := opening(_start(node))) in wanted and node.shown:
            places.setdefault(key, []).append(node)
    nodes = [found.pop(0) if (found := places.get(opening(claim.text))) else None for claim in distinct]
    return [
        replace(claim, locator=document.locator(node.source)) if node else claim
        for claim, node in zip(distinct, nodes, strict=True)
    ]


def _start(node: Node) -> str:
    return "".join(text[:120].strip() for text in islice(node.strings, 8)) if node.nodes else node.own_text
