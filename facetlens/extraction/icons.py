"""Counts the lit stars in a row of icons or glyphs."""

import re
from itertools import islice

from facetlens.extraction.names import words
from facetlens.extraction.node import Node, Rating

# A row of icons outranks the class of any one of them ("star-1"). Five alike may all be lit, or be lit by CSS unseen.
COUNTED, ALIKE = 4, 1
GLYPH = re.compile("[★⭐✭]")
GLYPHS = re.compile(GLYPH.pattern + "{1,10}½?[☆✩]{0,9}")
HALF = re.compile(r"half")
UNLIT = re.compile(
    r"\b(empty|off|o|outlined?|border|blank|inactive|unfilled|unchecked|disabled|muted|gr[ae]y|far|regular)\b|[☆✩]"
)
LIT = re.compile(r"\b(full|fill|filled|on|active|checked|selected|solid|fas|whole|gold|yellow)\b")
PAINT = (
    "class",
    "fill",
    "src",
    "href",
    "xlink:href",
    "style",
    "data-fl-paint",
    "data-icon",
    "data-prefix",
    "name",
    "offset",
)


def count_glyphs(node: Node, text: str) -> Rating | None:
    row = text.replace(" ", "").replace("\ufe0f", "")
    if not GLYPHS.fullmatch(row) or len(node.nodes) > 2:
        return None
    if len(row) == 1 and ("rating" not in node.names or (node.above and len(node.above.nodes) >= 5)):
        return None
    lit = len(row.rstrip("☆✩½"))
    # Filled glyphs are often split between a coloured element and a grey one.
    if lit == len(row) == 5 and len(parts := list(node.stripped_strings)) == 2:
        return Rating(len(GLYPH.findall(parts[0])), 5, COUNTED)
    return Rating(lit + ("½" in row) / 2, 10 if len(row) > 5 else 5, ALIKE if lit == 5 == len(row) else COUNTED - 1)


def count_icons(node: Node, starry: bool) -> Rating | None:
    if (
        not 0 < len(node.nodes) <= 20
        or node.name in ("svg", "g")
        or not (len(node.nodes) >= 5 or "rating" in node.within)
    ):
        return None
    icons = [child for child in node.nodes if _is_icon(child)]
    if not icons or len(icons) not in (1, 2, 3, 4, 5, 10) or len({icon.name for icon in icons}) > 1:
        return None
    paints = [_paint(icon) for icon in icons]
    stars = all("star" in paint.replace("start", "") or "★" in paint or "☆" in paint for paint in paints)
    if len(icons) < 5:
        # Some sites draw only the lit stars. One icon alone is as often a decoration, or a sprite of the whole row.
        lone = len(icons) == 1 and (node.size > 1 or "rating" not in node.names or "stars" in paints[0])
        if not stars or lone or len(set(paints)) > 1 + any(map(HALF.search, paints)):
            return None
        if len(icons) <= 2 and any(icon.rating or "rated" in icon.within for icon in icons):
            return None
        return Rating(sum(0.5 if HALF.search(paint) else 1 for paint in paints), 5, ALIKE)
    if (
        not stars
        and not starry
        and (node.size > 12 or len(icons) > 5 or "svg" not in paints[0] or len(set(paints)) > 3)
    ):
        return None
    lit = _count_lit(paints)
    return Rating(lit, len(icons), COUNTED if len(set(paints)) > 1 else ALIKE) if lit else None


def _is_icon(node: Node) -> bool:
    if node.name == "br" or node.shape.bit_count() > 6 or node.size > 12:
        return False
    return node.size <= 1 or node.label().startswith("star")


def _paint(icon: Node) -> str:
    """All that may tell a lit icon from an unlit one, without its place in the row."""
    parts = (
        f"{element.tag} {' '.join(element.get(key, '') for key in PAINT)} {element.text or ''}"
        for element in islice(icon.source.iter("*"), 8)
    )
    plain = (re.sub(r"url\([^)]*\)|(?<=star)[-_]?\d+\b", "", " ".join(part[:300].split())) for part in parts)
    return "\n".join(map(words, plain)) + f" {icon.own_text}"


def _count_lit(paints: list[str]) -> float:
    whole = [paint for paint in paints if not HALF.search(paint)]
    halves = (len(paints) - len(whole)) / 2
    if len(set(whole)) > 1:
        # Lit stars come first, so no knowledge of colours is needed.
        lit = whole.count(whole[0])
        return lit + halves if whole[:lit] == [whole[0]] * lit else 0
    # A lit star may be drawn over an outline.
    layers = [layer for layer in paints[0].split("\n") if "star" in layer or UNLIT.search(layer)]
    unlit = layers and all(map(UNLIT.search, layers)) and not LIT.search(paints[0])
    return halves if unlit else len(whole) + halves
