"""Decides whether cards are reviews, or products, comments, forum posts or questions, which repeat just as well."""

import re
from collections.abc import Container, Sequence
from itertools import islice, pairwise

from facetlens.extraction import wording
from facetlens.extraction.cards import Card
from facetlens.extraction.node import HEADINGS, Node, share
from facetlens.extraction.passage import opening
from facetlens.extraction.template import is_name

# No one sign is enough: products have stars, and comments have authors, dates and opinions.
ENOUGH = 4


def are_reviews(cards: Sequence[Card], vouched: Container[str], in_reviews: bool) -> bool:
    """`vouched` has the openings of the page's schema.org reviews. `in_reviews` says that its address names reviews."""
    texts = [card.words.text for card in cards if card.words.text]
    if sum(opening(text) in vouched for text in texts) >= min(2, len(cards)):
        return True
    if len(texts) < len(cards) * 0.15 or not any(len(wording.WORD.findall(text[:200])) > 2 for text in texts):
        return False
    node = cards[0].node
    near = frozenset().union(*(n.names for n in islice(node.lineage(), 4) if n.name not in ("body", "html")))
    heading = _heading_before(node)
    rated = share(cards, lambda card: card.rating or card.details) >= (1 if len(cards) == 2 else 0.4)
    dated = share(cards, lambda card: card.stamp or (len(cards) > 1 and "date" in card.node.within)) >= 0.5
    bought = _shown_by(cards, wording.BUYER) >= 0.3
    named = 2 if "review" in near else (0.5 if rated else 1.5) * ("review" in node.within)
    announced = max(named, 1.5 * (heading == "reviews"), in_reviews, 2 * bought)
    signed = share(cards, _is_signed) >= 0.5
    # The sections of a page are far less alike than the cards of a list.
    unlike = (
        len(cards) <= 5 and share(list(pairwise(cards)), lambda pair: pair[0].node.likeness(pair[1].node) < 0.5) > 0.4
    )
    if len(cards) == 1 and not (rated and (dated or signed) and not _is_summary(cards[0])):
        return False
    if not rated:
        # Without stars, only the site's word for it tells a review from a comment.
        told = "review" in node.names or bought or (announced and not _is_talk(node, near, heading))
        if not told or unlike or dated + signed + (len(cards) > 2) < 2 or _are_questions(cards, near):
            return False
    signs = [
        2 * rated + dated + signed + announced + bought,
        {"body", "review"} <= node.within,
        2 * (share(texts, lambda text: wording.VOICE.search(text[:400])) >= 0.4),
        # Forums give their members stars.
        -4 * (rated and announced < 1.5 and "forum" in near | node.within and "comment" not in near),
        -_listing_signs(cards, rated, dated),
        -2 * (len(cards) == 1 or unlike or len({re.sub(r"\d+", "", text[:200]) for text in texts}) < len(texts) * 0.6),
    ]
    return sum(signs) >= ENOUGH


def _is_talk(card: Node, near: frozenset[str], heading: str) -> bool:
    names = near if "review" in near | card.within else near | card.within
    return heading == "talk" or "forum" in names or ("comment" in names and heading != "reviews")


def _shown_by(cards: Sequence[Card], pattern: re.Pattern[str]) -> float:
    return share(cards, lambda card: any(pattern.search(line.text[:80]) for line in card.words.rest))


def _are_questions(cards: Sequence[Card], near: frozenset[str]) -> bool:
    def asks(card: Card) -> bool:
        return card.words.title.endswith("?") or card.words.text.partition("\n")[0].endswith("?")

    return "question" in near or share(cards, asks) > 0.5


def _listing_signs(cards: Sequence[Card], rated: bool, dated: bool) -> float:
    """Search results and related products have prices and links, and stars that are averages of many reviews."""
    priced = _shown_by(cards, wording.PRICE) > 0.5 or share(cards, lambda card: "price" in card.node.within) > 0.5
    averaged = share(cards, lambda card: card.rating and card.rating.stars * 2 % 1) > 0.3
    counted = _shown_by(cards, wording.COUNT) > 0.5
    linked = share(cards, _links_elsewhere) > 0.5
    crowded = share(cards, lambda card: len(card.words.rest) > 60) > 0.5
    signs = 2 * priced + 2 * averaged + counted + linked + 2 * crowded
    return (signs * (signs > 2) if dated else signs) + 3 * (linked and not rated)


def _is_summary(card: Card) -> bool:
    """With nothing to compare it with, a lone card is easily taken for a summary of the ratings or an empty form."""
    text, rest = card.words.text, card.words.rest
    if len(rest) > 25 or any(node.name in ("h1", "form") for node in card.node.walk()):
        return True
    totals = any(wording.ABOUT_REVIEWS.search(line.text) for line in rest if line.role not in ("author", "rating"))
    return (totals and not card.stamp) or (len(text) < 150 and wording.ABOUT_REVIEWS.search(text) is not None)


def _is_signed(card: Card) -> bool:
    # Products have names too, and link to their pages.
    return any(
        line.role == "author" or wording.BYLINE.match(line.text) or (is_name(line.text) and not line.linked)
        for line in card.words.rest
        if line.role in ("author", "", "body", "title")
        and wording.WORD.search(line.text)
        and not wording.REVIEWS.search(line.text)
    )


def _links_elsewhere(card: Card) -> bool:
    """Whether the card is headed by a link, as the teaser of an article or a product is."""
    headings = (node for node in card.node.walk() if node.name in HEADINGS and "author" not in node.within)
    return any(node.prose == 0 < node.size or (node.above and node.above.name == "a") for node in islice(headings, 1))


def _heading_before(card: Node) -> str:
    """What the nearest headings before the cards announce: "reviews", "talk" or nothing."""
    before = (tag for tag in islice(card.previous_elements, 1500) if isinstance(tag, Node) and 0 < tag.size <= 60)
    for heading in islice((node.label() for node in before if node.name in HEADINGS or "title" in node.names), 2):
        if wording.REVIEWS.search(heading):
            return "reviews"
        if wording.DISCUSSION.search(heading):
            return "talk"
    return ""
