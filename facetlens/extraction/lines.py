"""Cuts a card into the lines that a reader would see, noting where each one sits in the card's template."""

import re
from dataclasses import dataclass

from facetlens.extraction import dates, wording
from facetlens.extraction.node import HEADINGS, INLINE, Node

# What a reviewer's own paragraphs and lists are made of. Without a class, they belong to the slot around them.
PARAGRAPHS = {"p", "ul", "ol", "li", "blockquote", "pre"}
EMPHASIS = {"b", "strong", "i", "em", "u", "mark", "span"}
# Where an element has several names, the first of these is its role.
ROLES = ("spoken", "aside", "pros", "cons", "author", "date", "title", "body", "rating")
# Sites that set `white-space: pre-line` break paragraphs with newlines; those that merely wrap their source indent.
TYPED_BREAK = re.compile(r"(?<=\S) ?\r?\n(?:\r?\n)+(?=\S)|(?<=\S) ?\r?\n(?=[^\sa-z])")
MOST_BREAKS = 1_000


@dataclass(slots=True)
class Line:
    text: str
    node: Node
    slot: int = 0
    """The same for the same field of every card."""
    role: str = ""
    concealed: bool = False
    linked: bool = False
    bold: bool = False
    version: str = ""
    """Tells a translation from its original."""

    @property
    def date(self) -> dates.Stamp | None:
        return dates.find_date(self.text) if len(self.text) <= dates.LONGEST else None


def lines_of(card: Node) -> list[Line]:
    reader = _Reader(card)
    reader.read_apart(card, Line("", card))
    return reader.lines


def is_reply(node: Node, card: Node) -> bool:
    return "reply" in node.names and node is not card and not ("rated" in node.within and node.size > card.size * 0.8)


class _Reader:
    def __init__(self, card: Node) -> None:
        self.card = card
        self.lines: list[Line] = []
        self.parts: list[tuple[str, bool, bool]] = []

    def read_apart(self, node: Node, place: Line) -> None:
        self.read(node, place, place.linked, False)
        self.end_line(place)

    def read(self, node: Node, place: Line, linked: bool, bold: bool) -> None:
        linked, bold = linked or node.name == "a", bold or node.name in ("b", "strong")
        fields = node.size > 0 and _holds_fields(node)
        for child in node.contents:
            if not isinstance(child, Node):
                self.parts.append((str(child), linked, bold))
            elif child.name == "br" or (not child.size and child.name not in INLINE):
                self.end_line(place)
            elif not child.size or self.is_left_out(child) or self.follows_cut(child):
                self.parts.append((" " * (child.size > 0 or bool(child.contents)), linked, bold))
            elif fields or _stands_apart(child, node):
                self.end_line(place)
                inner = self.place_of(child, place, linked)
                self.read(child, inner, linked, bold)
                self.end_line(inner)
            else:
                self.read(child, place, linked, bold)

    def is_left_out(self, node: Node) -> bool:
        if node.name == "svg" or is_reply(node, self.card):
            return True
        if node.size > 60:
            return False
        if node.name == "button" or node.attrs.get("role") == "button":
            return node.within.isdisjoint(("body", "rated"))
        # An icon font's ligature.
        if node.name == "i" and "icon" in node.attribute("class"):
            return True
        if node.look in EMPHASIS and isinstance(after := node.next_sibling, str) and wording.WORD.search(after):
            return False
        return bool(node.own_text) and wording.CONTROL.fullmatch(node.label()) is not None

    def place_of(self, node: Node, outer: Line, linked: bool) -> Line:
        role = "rating" if node.rating and node.size <= 40 and "body" not in node.within else _role(node)
        # A wrapper around most of the card is named for something else that it holds.
        if not role or (role != "body" and node.size > max(200, self.card.size * 0.6) and len(node.nodes) > 1):
            role = outer.role
        if role in ("pros", "cons") and not node.within.isdisjoint(("rated", "dated", "author")):
            role = outer.role
        # Inside a short field, names such as "user-title" or "review-content" describe that field.
        stated = "itemprop" in node.attrs and "itemscope" not in outer.node.attrs
        short = outer.node.size < node.size + 50 < 200
        if (outer.role, role) in (("author", "title"), ("title", "body")) and short and not stated:
            role = outer.role
        plain = node.look in PARAGRAPHS and not node.names
        slot = outer.slot if plain else hash((outer.slot, node.look, node.concealed, node.names))
        version = "translation" if "translation" in node.names else node.attribute("lang") or outer.version
        return Line("", node, slot, role, outer.concealed or node.concealed, linked, version=version)

    def follows_cut(self, node: Node) -> bool:
        """A short link after an ellipsis says "Read more", whatever the language."""
        if node.size > 120 or (len(node.own_text) or node.size) > 30:
            return False
        if node.concealed or not (node.name == "a" or (node.above and node.above.own_text)):
            return False
        return (
            "".join(part[0] for part in self.parts[-3:]).rstrip().endswith(("…", "...")) and node.look not in EMPHASIS
        )

    def end_line(self, place: Line) -> None:
        if worded := [part for part in self.parts if part[0].strip()]:
            linked, bold = all(part[1] for part in worded), all(part[2] for part in worded)
            for text in TYPED_BREAK.split("".join(part[0] for part in self.parts), maxsplit=MOST_BREAKS):
                where = place.node, place.slot, place.role, place.concealed
                self.lines.append(Line(" ".join(text.split()), *where, linked, bold, place.version))
        self.parts.clear()


def _role(node: Node) -> str:
    named = next((role for role in ROLES if role in node.names), "") if node.names else ""
    return "title" if node.name in HEADINGS and named in ("", "body", "rating") else named


def _stands_apart(node: Node, parent: Node) -> bool:
    if node.name not in INLINE or "translation" in node.names or _role(node):
        return True
    # Hidden words in the middle of a line are the rest of a text that "Read more" reveals.
    marked = node.rating is not None or ("dated" in node.within and node.size < parent.size and node.size <= 60)
    return not parent.own_text and (marked or (node.concealed and node.size == parent.size))


def _holds_fields(node: Node) -> bool:
    """Spans with different classes and nothing between them are separate fields, which CSS sets apart."""
    if node.own_text or len(node.nodes) < 2:
        return False
    spans = [child for child in node.nodes if child.size and child.name in INLINE]
    looks = {span.look for span in spans}
    return len(looks) == len(spans) > 1 and all("." in look for look in looks) and not any(s.concealed for s in spans)
