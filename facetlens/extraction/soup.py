"""Makes soup of just the parts of a page that can hold reviews, measuring each element on the way."""

import re
from collections.abc import Container, Iterable
from functools import lru_cache
from zlib import crc32

from bs4 import BeautifulSoup
from bs4.element import NavigableString, PageElement

from facetlens.extraction.dates import shows_date
from facetlens.extraction.document import Element
from facetlens.extraction.names import is_concealed, look_of, names_of, tested_as
from facetlens.extraction.node import INLINE, Node
from facetlens.extraction.stars import rating_of

LEFT_OUT = {
    *("head", "script", "style", "noscript", "link", "nav", "iframe", "object", "video", "audio", "canvas", "source"),
    *("select", "input", "textarea", "fieldset", "facetlens-badges", "facetlens-panel"),
}
# Icon fonts draw characters from the private use area.
INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\xad\u200b\ufeff\ue000-\uf8ff]")
SHAPE_BITS = 1024


def make_soup(elements: Iterable[Element], dropped: Container[Element] = ()) -> list[Node]:
    """A node for each element. BeautifulSoup's own parser would take ten times as long as lxml did."""
    cook = _Cook(dropped)
    return [cook.node(element, None) for element in elements]


def wrap(parts: list[Node], main: Node) -> Node:
    """A card around siblings. Its locator is that of the `main` one, and the page's own lists stay as they are."""
    node = Node(name="div", is_xml=False)
    node.contents, node.nodes, node.above = list(parts), parts, parts[0].above
    node.source = main.source
    node.look, node.concealed, node.shown = "run", False, parts[0].shown
    node.names = node.within = frozenset()
    node.previous_element = parts[0].previous_element
    for part in parts:
        part.above = node
    _measure(node)
    return node


class _Cook:
    def __init__(self, dropped: Container[Element]) -> None:
        self.dropped = dropped
        self.soup = BeautifulSoup("", "lxml")
        self.previous: PageElement | None = None

    def node(self, element: Element, above: Node | None) -> Node:
        tag, attributes, parent = element.tag, dict(element.items()), above or self.soup
        node = self.previous = Node(name=tag, parent=parent, previous=self.previous, is_xml=False)
        parent.contents.append(node)
        node.attrs, node.source, node.above, node.nodes = attributes, element, above, []
        node.look = look_of(tag, (attributes.get("class") or tested_as(attributes))[:300])
        node.names = node.within = names_of(tag, attributes)
        node.concealed = is_concealed(attributes)
        node.shown = not node.concealed and (above is None or above.shown)
        texts = [self.string(element.text, node, element)]
        for child in element.iterchildren("title", "text") if tag == "svg" else element:
            if child not in self.dropped and _is_kept(child):
                node.nodes.append(self.node(child, node))
            if tail := child.tail:
                texts.append(self.string(tail, node, child))
        node.own_text = "".join(texts).strip()
        _measure(node)
        return node

    def string(self, text: str | None, parent: Node, before: Element) -> str:
        if not text or (text.isspace() and before.tag not in INLINE):
            return ""
        text = " " if text.isspace() else INVISIBLE.sub("", text)
        string = NavigableString(text)
        string.setup(parent, self.previous)
        parent.contents.append(string)
        self.previous = string
        return text


def _is_kept(element: Element) -> bool:
    tag = element.tag
    if tag == "template":
        return "shadowrootmode" in element.attrib
    if tag in ("header", "footer") and element.xpath("count(.//a) > 20"):
        return False
    if tag == "ul" and len(element) > 5 and all(map(_is_link, element)):
        return False
    return tag not in LEFT_OUT and element.get("role") not in ("navigation", "menu", "banner", "contentinfo")


def _is_link(item: Element) -> bool:
    return len(item) == 1 and item[0].tag == "a" and len(item[0]) < 2 and "href" in item[0].attrib


def _measure(node: Node) -> None:
    size = prose = len(" ".join(node.own_text.split())) if node.own_text else 0
    shape, within = _bit(node.look), node.within
    for child in node.nodes:
        size += child.size
        shape |= child.shape
        if child.prose > prose:
            prose = child.prose
        if not child.within <= within:
            within |= child.within
    node.size, node.shape, node.within = size, shape, within
    # A whole card may be a link to the review's own page.
    worded = "body" in within or ("rated" in within and "dated" in within)
    node.prose = 0 if node.name in ("a", "button", "svg") and not worded else prose
    if rating := rating_of(node):
        node.rating = rating
        node.within |= {"rated"}
    if "dated" not in within and shows_date(node):
        node.within |= {"dated"}
        node.prose *= size > 30


@lru_cache(8192)
def _bit(look: str) -> int:
    return 1 << crc32(look.encode()) % SHAPE_BITS
