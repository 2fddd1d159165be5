"""The soup's elements."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from bs4 import Tag

from facetlens.extraction.document import Element

T = TypeVar("T")

INLINE = {
    *("a", "abbr", "b", "bdi", "big", "cite", "code", "del", "em", "font", "i", "img", "ins", "mark", "q", "s", "slot"),
    *("small", "span", "strong", "sub", "sup", "svg", "time", "u", "wbr"),
}
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}


class Rating(NamedTuple):
    stars: float
    scale: float | None
    trust: int
    """Where one widget gives its rating in several ways, the most trusted counts."""


class Node(Tag):
    """An element, with measures of all that is inside it, so that no step walks a subtree twice."""

    source: Element
    nodes: list["Node"]
    """The child elements."""
    above: "Node | None" = None
    look: str
    """The tag and first class: the same for the same part of every card."""
    names: frozenset[str]
    """What the markup calls this element: see `names.py`."""
    concealed: bool
    shown = True
    """Neither it nor an ancestor in the soup is concealed."""
    rating: Rating | None = None
    """The rating that this element itself shows."""

    within: frozenset[str]
    """The names of this element and its descendants, with "rated" and "dated" where one shows a rating or a date."""
    own_text = ""
    size = 0
    """Characters of text."""
    prose = 0
    """The longest run of text outside links, buttons and dates."""
    shape = 0
    """One bit for each look inside, so that comparing two subtrees takes constant time."""

    # BeautifulSoup compares and hashes by content, which is slow and takes two equal cards for one.
    def __eq__(self, other: object) -> bool:
        return self is other

    def __ne__(self, other: object) -> bool:
        return self is not other

    __hash__ = object.__hash__

    def attribute(self, name: str) -> str:
        return str(self.attrs.get(name, ""))

    def label(self) -> str:
        """All its text on one line. Meant for small elements."""
        return " ".join(self.get_text(" ").split())

    def walk(self) -> Iterator["Node"]:
        """This element and those inside it, in the page's order."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += node.nodes[::-1]

    def lineage(self) -> Iterator["Node"]:
        """This element and its ancestors, nearest first."""
        node: Node | None = self
        while node is not None:
            yield node
            node = node.above

    def likeness(self, other: "Node") -> float:
        return (self.shape & other.shape).bit_count() / (self.shape | other.shape).bit_count()


def share(items: Sequence[T], test: Callable[[T], object]) -> float:
    return sum(bool(test(item)) for item in items) / (len(items) or 1)
