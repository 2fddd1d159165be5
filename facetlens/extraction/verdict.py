"""Decides whether cards are reviews, or products, comments, forum posts or questions, which repeat just as well."""

from collections.abc import Container, Sequence
from itertools import islice

from facetlens.extraction import wording
from facetlens.extraction.cards import Card
from facetlens.extraction.lines import HEADINGS
from facetlens.extraction.node import Node
from facetlens.extraction.template import is_name, share


def are_reviews(cards: Sequence[Card], vouched: Container[str], in_reviews: bool) -> bool:
    """`vouched` holds the openings of the page's schema.org reviews; `in_reviews` says that its address names reviews."""
    worded = [card for card in cards if card.words.text]
    if any(opening(card.words.text) in vouched for card in worded):
        return True
    if len(worded) < len(cards) * 0.15 or not any(len(wording.WORD.findall(c.words.text[:200])) > 2 for c in worded):
        return False
    node = worded[0].node
    near = frozenset().union(*(n.names for n in islice(node.lineage(), 4) if n.name not in ("body", "html")))
    rated = share(cards, lambda card: card.rating or card.details) >= 0.4
    dated = share(cards, lambda card: card.stamp or "date" in card.node.within) >= 0.5
    bought = share(cards, lambda card: any(wording.BUYER.search(line.text[:80]) for line in card.words.rest)) >= 0.3
    signed = share(cards, _is_signed) >= 0.5
    named = "review" in near or share(cards, lambda card: "review" in card.node.within) >= 0.5
    headed = _follows_heading(node)
    if _are_questions(worded, near, rated) or (not bought and _are_listings(cards, dated, signed)):
        return False
    if len(cards) == 1:
        return rated and (named or headed or bought) and _is_one_review(cards[0], dated, signed)
    if rated:
        if "forum" in near | node.within and not (named or headed or bought or "comment" in near):
            return False
        return dated or named or headed or bought or signed
    if bought:
        return True
    if "review" not in node.names and not near.isdisjoint(("comment", "forum")) and not (headed and "review" in near):
        return False
    if share(cards, _links_elsewhere) > 0.5 and not any(card.words.pros for card in cards):
        return False
    if dated:
        return named or headed or (in_reviews and node.within.isdisjoint(("comment", "forum")))
    return signed and (named or headed)


def opening(text: str) -> str:
    """The same for a text however it is spaced, and wherever after its first words it is cut."""
    return "".join(filter(str.isalnum, text[:120])).lower()[:30]


def _are_questions(cards: Sequence[Card], near: frozenset[str], rated: bool) -> bool:
    asking = share(
        cards, lambda card: card.words.text.partition("\n")[0].endswith("?") or card.words.title.endswith("?")
    )
    return not rated and (asking > 0.5 or "question" in near)


def _are_listings(cards: Sequence[Card], dated: bool, signed: bool) -> bool:
    """Search results and related products have prices, and stars that are averages of many reviews."""
    priced = share(cards, lambda card: any(wording.PRICE.search(line.text[:80]) for line in card.words.rest))
    priced = max(priced, share(cards, lambda card: len(card.words.text) < 40 and wording.PRICE.search(card.words.text)))
    averaged = share(cards, lambda card: card.rating and card.rating.stars * 2 % 1)
    counted = share(cards, lambda card: any(wording.COUNT.search(line.text[:60]) for line in card.words.rest))
    signs = (priced > 0.5) + (averaged > 0.3) + (counted > 0.5) + (share(cards, _links_elsewhere) > 0.5)
    return signs >= 1 + dated + (signed and not priced)


def _is_one_review(card: Card, dated: bool, signed: bool) -> bool:
    whole_page = any(node.name in ("h1", "form") for node in card.node.walk())
    return (dated or signed) and not whole_page and len(card.words.rest) <= 15 and not is_name(card.words.text)


def _is_signed(card: Card) -> bool:
    return any(
        not line.linked and (line.role == "author" or wording.BYLINE.match(line.text) or is_name(line.text))
        for line in card.words.rest
        if line.role in ("author", "", "body", "title") and wording.WORD.search(line.text)
    )


def _links_elsewhere(card: Card) -> bool:
    """Whether the card is headed by a link, as the teaser of an article or a product is."""
    headings = (node for node in card.node.walk() if node.name in HEADINGS and "author" not in node.within)
    return any(node.prose == 0 < node.size or (node.above and node.above.name == "a") for node in islice(headings, 1))


def _follows_heading(card: Node) -> bool:
    """Whether one of the two headings before the cards announces reviews."""
    before = (tag for tag in islice(card.previous_elements, 1500) if isinstance(tag, Node) and 0 < tag.size <= 60)
    headings = (node.label() for node in before if node.name in HEADINGS or "title" in node.names)
    for heading in islice(headings, 2):
        if wording.REVIEWS.search(heading):
            return True
        if wording.DISCUSSION.search(heading):
            break
    return False
