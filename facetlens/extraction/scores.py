"""Tells a card's overall stars from its sub-ratings."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, takewhile

from facetlens.extraction import wording
from facetlens.extraction.icons import ALIKE
from facetlens.extraction.lines import is_reply
from facetlens.extraction.node import Node, Rating
from facetlens.extraction.stars import RATED, STAR

RATING_TALK = re.compile(rf"(?:{RATED}|{STAR})\w*( \w+)?|out of|of|sur|von|de|su", re.IGNORECASE)


def scores_of(card: Node) -> tuple[Rating | None, dict[str, Rating]]:
    widgets: dict[Node, Rating] = {}
    for node, rating in _ratings(card):
        widget = _widget(node, card)
        best = max(widgets.get(widget, rating), rating, key=lambda rating: rating.trust)
        scales = (r.scale for r in (best, widgets.get(widget), rating) if r and r.stars == best.stars and r.scale)
        widgets[widget] = best._replace(scale=next(scales, None))
    rows = {widget: _row(widget, card) for widget in widgets}
    looks = Counter((row.above, row.look) for row, _ in filter(None, rows.values()))
    details: dict[str, Rating] = {}
    overall: list[Rating] = []
    for widget, rating in widgets.items():
        row, name = rows[widget] or (widget, "")
        named = ":" in widget.own_text or any("detail" in node.names for node in _up_to(widget, card))
        if name and not wording.OVERALL.search(name) and (named or looks[row.above, row.look] > 1):
            details.setdefault(name, rating)
        else:
            overall.append(rating)
    # Five icons that look alike say little, and the number often stands beside them.
    sure = [rating for rating in overall[:2] if rating.trust > ALIKE]
    return next(iter(sure or overall), None), details


def _ratings(card: Node) -> Iterator[tuple[Node, Rating]]:
    stack = [card]
    while stack:
        node = stack.pop()
        if "rated" in node.within and not is_reply(node, card):
            if node.rating and not _is_typed(node, card):
                yield node, node.rating
            stack += node.nodes[::-1]


def _is_typed(node: Node, card: Node) -> bool:
    """A title such as "Five stars" or "10/10" is the reviewer's wording, not the site's rating."""
    named = next((n.names for n in _up_to(node, card) if n.names & {"rating", "title", "body"}), frozenset())
    return bool(node.own_text) and "rating" not in named and "title" in named


def _up_to(node: Node, card: Node) -> Iterator[Node]:
    return takewhile(lambda ancestor: ancestor is not card, islice(node.lineage(), 12))


def _widget(node: Node, card: Node) -> Node:
    """The outermost element that holds this rating and no words besides it."""
    widget = node
    for ancestor in _up_to(node, card):
        if ancestor is not node and (ancestor.size > 120 or (_words_beside(ancestor) and not ancestor.rating)):
            break
        widget = ancestor
    return widget


def _row(widget: Node, card: Node) -> tuple[Node, str] | None:
    """The element that pairs a rating with a short label, and that label."""
    if name := _words_beside(widget) if widget.size <= 120 else "":
        return widget, name
    row = widget.above
    if row is None or widget is card:
        return None
    if sum("rated" in child.within for child in row.nodes[:30]) > 1:
        label = widget.find_previous_sibling(True)
        name = _words_beside(label) if isinstance(label, Node) and label.size <= 40 else ""
        row = widget
    else:
        name = _words_beside(row) if row.size <= 120 and row is not card and "dated" not in row.within else ""
    return (row, name) if 0 < len(name) <= 40 else None


def _words_beside(node: Node) -> str:
    """The words of a small element, without those that give a rating."""
    texts = dict.fromkeys(re.split(r"[\d★☆]", text)[0].strip(" ,:(\n") for text in node.stripped_strings)
    return " ".join(text for text in texts if wording.WORD.search(text) and not RATING_TALK.fullmatch(text))
