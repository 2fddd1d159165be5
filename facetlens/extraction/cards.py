"""Reads a set of cards. What a rule does not point out is worked out from the cards themselves."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from facetlens import limits
from facetlens.errors import InputError
from facetlens.extraction import dates, wording
from facetlens.extraction.document import Document
from facetlens.extraction.ids import ids_of
from facetlens.extraction.lines import PARAGRAPHS, Line, is_reply, lines_of
from facetlens.extraction.node import Node, Rating
from facetlens.extraction.passage import continues, is_cut, passage, unquoted
from facetlens.extraction.rules import Rule
from facetlens.extraction.scores import scores_of
from facetlens.extraction.template import Template, Words
from facetlens.records import Review, whole_text

NO_RULE = Rule()
# A carousel or a dialog repeats cards, so their number alone is past the limit only at this multiple of it.
MOST_COPIES = 3


@dataclass(slots=True)
class Card:
    node: Node
    words: Words
    rating: Rating | None
    details: dict[str, Rating]
    stamp: dates.Stamp | None


def read_cards(nodes: Sequence[Node], rule: Rule = NO_RULE) -> list[Card]:
    check_count(len(nodes) // MOST_COPIES)
    ruled = words = [_ruled_words(node, rule) for node in nodes] if rule.text or rule.pros else []
    # A site may keep its cards and rename the text in them.
    if not any(said.text for said in ruled):
        words = Template([lines_of(node) for node in nodes]).read()
        if any(said.title and said.title == guess.text for said, guess in zip(ruled, words, strict=False)):
            words = ruled
    return [
        Card(
            node,
            said,
            *scores_of(node),
            _stamp(next(iter(_select(node, rule.date, 1)), node), said.rest),
        )
        for node, said in zip(nodes, words, strict=True)
    ]


def as_reviews(cards: Sequence[Card], document: Document, rule: Rule = NO_RULE) -> list[Review]:
    """One review for each card that says something, leaving out a carousel's or a dialog's copies."""
    distinct: dict[object, tuple[Card, str | None]] = {}
    for card, site_id in zip(cards, ids_of([card.node for card in cards], rule.id), strict=True):
        # Two people may write the same few words, but not under the same name and date.
        said = card.words
        key = site_id or (said.text if len(said.text) > 80 else (said.title, said.text, *(x.text for x in said.rest)))
        if _is_review(card) and (key not in distinct or _rank(card) > _rank(distinct[key][0])):
            distinct[key] = card, site_id
    check_count(len(distinct))
    texts = sorted(card.words.text for card, _ in distinct.values())
    teasers = {text for text in texts if is_cut(text) and _is_teaser(text, texts)}
    distinct = {key: entry for key, entry in distinct.items() if entry[0].words.text not in teasers}
    kept = [card for card, _ in distinct.values()]
    day_first = dates.is_day_first((card.stamp for card in kept if card.stamp), document.language)
    most = max((card.rating.stars for card in kept if card.rating), default=0)
    usual_scale = rule.scale or scale_for(most)
    reviews = []
    for card, site_id in distinct.values():
        said, scale = card.words, card.rating and (card.rating.scale or max(usual_scale, scale_for(card.rating.stars)))
        details = {
            name: r.stars * (scale or 5) / (r.scale or max(scale or 5, r.stars)) for name, r in card.details.items()
        }
        review = Review(said.text, said.title, said.pros, said.cons, site_id, ratings=details)
        date = dates.read_date(card.stamp, day_first) if card.stamp else None
        stars = card.rating.stars if card.rating else None
        reviews.append(replace(review, stars=stars, scale=scale, date=date, locator=document.locator(card.node.source)))
    return reviews if any(review.text or review.title for review in reviews) else []


def scale_for(stars: float) -> float:
    return 5 if stars <= 5 else 10 if stars <= 10 else 100


def check_count(reviews: int) -> None:
    if reviews > limits.REVIEWS_IN_JOB:
        raise InputError(f"The page has more than {limits.REVIEWS_IN_JOB:,} reviews. Reload it, or send it in parts.")


def _is_review(card: Card) -> bool:
    """Some sites list a reply as a card of its own, after the review."""
    said = card.words
    answers = not card.node.names.isdisjoint(("reply", "owner")) or wording.GREETING.match(said.text)
    return bool(card.rating or ((said.text or said.title) and not answers))


def _is_teaser(cut: str, texts: list[str]) -> bool:
    """Whether the sorted texts have a longer one that begins the same."""
    start = bisect_left(texts, cut.rstrip(" .…"))
    return any(len(text) > len(cut) and continues(text, cut) for text in texts[start : start + 3])


def _rank(card: Card) -> tuple[bool, int]:
    return card.node.shown, len(card.words.text)


def _select(node: Node, selector: str, limit: int = 0) -> list[Node]:
    """The outermost matches."""
    found = [tag for tag in node.select(selector, limit=limit) if isinstance(tag, Node)] if selector else []
    matches = set(found)
    return [tag for tag in found if tag.above is None or matches.isdisjoint(tag.above.lineage())]


def _ruled_words(card: Node, rule: Rule) -> Words:
    def text(selector: str) -> str:
        parts = _select(card, selector, limit=not rule.sections)
        lines = [line for part in parts for line in lines_of(part)]
        worded = [line for line in lines if line.role not in ("spoken", "rating") or line.node.look in PARAGRAPHS]
        return passage(worded or [line for line in lines if line.node in parts])

    body, pros, cons = text(rule.text), text(rule.pros), text(rule.cons)
    whole = whole_text(body, pros, cons)
    rest = [line for line in lines_of(card) if line.text not in whole]
    return Words(unquoted(" ".join(text(rule.title).split())), whole, pros, cons, rest)


def _stamp(card: Node, lines: Sequence[Line]) -> dates.Stamp | None:
    """The first date that names a day, or else the first. The date of a stay or a purchase comes last."""
    stamps, stack = [], [card]
    while stack:
        node = stack.pop()
        if not is_reply(node, card):
            stamps.append(dates.date_in_attributes(node))
            stack += [child for child in node.nodes[::-1] if "date" in node.names or "date" in child.within]
    dated = islice((line for line in lines if line.date), 10)
    inside = [line for line in dated if card in line.node.lineage()]
    stamps += [line.date for line in sorted(inside, key=lambda line: bool(wording.BUYER.search(line.text[:120])))]
    return min(filter(None, stamps), key=lambda stamp: stamp.vague, default=None)
