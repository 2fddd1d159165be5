"""Counts the lit stars in a row of icons or glyphs."""

import re
from collections import defaultdict
from itertools import islice

from facetlens.extraction.document import Element
from facetlens.extraction.names import words
from facetlens.extraction.node import Node, Rating

# A row of icons outranks the class of any one of them ("star-1"). Five alike may all be lit, or be lit by CSS unseen.
COUNTED, ALIKE = 4, 1
GLYPH = re.compile("[★⭐✭]")
GLYPHS = re.compile(GLYPH.pattern + "{1,10}½?[☆✩]{0,9}")
STAR = re.compile("star(?!t)|[★☆]")
UNLIT = re.compile(
    r"\b(empty|off|o|outlined?|border|blank|inactive|unfilled|unchecked|disabled|muted|gr[ae]y|far|regular)\b|[☆✩]"
)
LIT = re.compile(r"\b(full|fill|filled|on|active|checked|selected|solid|fas|whole|gold|yellow)\b")
PLACE = re.compile(r"url\([^)]*\)|(?<=star)[-_]?\d+\b")


def count_glyphs(node: Node, text: str) -> Rating | None:
    row = text.replace(" ", "").replace("\ufe0f", "")
    if not GLYPHS.fullmatch(row) or len(node.nodes) > 2:
        return None
    if len(row) == 1 and ("rating" not in node.names or (node.above and len(node.above.nodes) >= 5)):
        return None
    lit = len(GLYPH.findall(row))
    if lit == len(row) and len(parts := list(node.stripped_strings)) == 2:
        # Filled glyphs are split between a coloured element and a grey one, or one row is laid over another.
        return Rating(len(GLYPH.findall(parts[0])), 5, COUNTED) if lit == 5 else None
    return Rating(lit + ("½" in row) / 2, 10 if len(row) > 5 else 5, ALIKE if lit == 5 == len(row) else COUNTED - 1)


def count_icons(node: Node, starry: bool) -> Rating | None:
    if node.name == "svg":
        icons = list(node.source.iterchildren("path", "use", "polygon", "g")) if starry else []
        return _count_row(_paints(icons)) if len(icons) == 5 else None
    if not 0 < len(node.nodes) <= 20 or (len(node.nodes) < 5 and "rating" not in node.within):
        return None
    nodes = [child for child in node.nodes if _is_icon(child)]
    if len(nodes) not in (1, 2, 3, 4, 5, 10) or len({icon.name for icon in nodes}) > 1:
        return None
    paints = _paints([icon.source for icon in nodes])
    stars = all(map(STAR.search, paints))
    if len(nodes) < 5:
        return _count_lit_only(node, nodes, paints) if stars else None
    drawn = len(nodes) == 5 and node.size <= 12 and "svg" in paints[0] and len(set(paints)) <= 3
    return _count_row(paints) if stars or starry or drawn else None


def has_star(node: Node) -> bool:
    """Whether an element holds the picture of a star, as in "4 ★"."""
    return any(STAR.search(_paints([child.source])[0]) for child in node.nodes[:2] if not child.size)


def _is_icon(node: Node) -> bool:
    if node.name == "br" or node.shape.bit_count() > 6 or node.size > 12:
        return False
    return node.size <= 1 or node.label().startswith("star")


def _paints(icons: list[Element]) -> list[str]:
    """For each icon, all that may tell lit from unlit, with a line for each of its layers."""
    layers = [list(islice(icon.iter("*"), 8)) for icon in icons]
    values = defaultdict(set)
    for elements in layers:
        for depth, element in enumerate(elements):
            for key, value in element.items():
                values[depth, key].add(value)

    def tells(depth: int, key: str) -> bool:
        # A value that no two icons share gives only their places in the row.
        shared = key in ("class", "src") or len(values[depth, key]) < max(2, len(icons))
        return shared and key not in ("d", "id", "data-fl")

    def paint(depth: int, element: Element) -> str:
        plain = PLACE.sub("", " ".join(value[-150:] for key, value in element.items() if tells(depth, key)))
        return " ".join([element.tag, *words(plain).split(), *(element.text or "").replace("_", " ").split()[:3]])

    return ["\n".join(paint(*layer) for layer in enumerate(elements)) for elements in layers]


def _count_lit_only(node: Node, icons: list[Node], paints: list[str]) -> Rating | None:
    """Some sites draw no unlit stars. One icon alone is as often a decoration, or a sprite of the whole row."""
    halves = sum("half" in paint for paint in paints)
    lone = len(icons) == 1 and (node.size > 1 or "rating" not in node.names or "stars" in paints[0])
    if lone or len(set(paints)) > 1 + halves or any("rated" in icon.within for icon in icons):
        return None
    return Rating(len(icons) - halves / 2, 5, ALIKE)


def _count_row(paints: list[str]) -> Rating | None:
    whole = [paint for paint in paints if "half" not in paint]
    halves = (len(paints) - len(whole)) / 2
    if len(set(whole)) > 1:
        # Lit stars come first, so no knowledge of colours is needed.
        lit = whole.count(whole[0])
        return Rating(lit + halves, len(paints), COUNTED) if whole[:lit] == [whole[0]] * lit else None
    # A lit star may be drawn over an outline.
    layers = [layer for paint in whole[:1] for layer in paint.split("\n") if STAR.search(layer) or UNLIT.search(layer)]
    unlit = layers and all(map(UNLIT.search, layers)) and not LIT.search(whole[0])
    stars = halves if unlit else len(whole) + halves
    return Rating(stars, len(paints), COUNTED if halves else ALIKE) if stars else None
