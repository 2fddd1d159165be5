"""The submitted HTML as an lxml tree: parsed within the limits, searched, and pointed back into."""

import re
from collections import Counter
from collections.abc import Sized
from functools import cache, cached_property
from typing import NoReturn, TypeAlias

import soupsieve
from lxml import etree
from lxml.cssselect import CSSSelector

from facetlens import limits
from facetlens.errors import InputError

Element: TypeAlias = etree._Element

MOST_ELEMENTS = 300_000
MOST_ATTRIBUTES = 500


class Document:
    def __init__(self, html: str) -> None:
        data = html.encode(errors="replace")
        if len(data) > limits.BODY_BYTES:
            _refuse(f"is larger than {limits.BODY_BYTES // 1_000_000} MB")
        self.html = html
        _parse(data, _Gauge())
        root = _parse(data)
        self.root: Element = etree.Element("html") if root is None else root
        self.language: str = self.root.get("lang", "").strip().lower().replace("_", "-")
        self._steps: dict[Element, str] = {}

    def select(self, selector: str, within: Element | None = None) -> list[Element]:
        return list(_compiled(selector)(self.root if within is None else within)) if selector else []

    def value(self, xpath: str) -> str:
        """The first match of an XPath as one line of text."""
        return " ".join(self.root.xpath(f"string({xpath})").split())

    def locator(self, element: Element) -> str:
        """A CSS selector that matches this element alone."""
        if re.fullmatch(r"[0-9]+", stamp := element.get("data-fl", "")):
            return f'[data-fl="{stamp}"]'
        path = ""
        # Starting from the nearest id skips broken markup further up, which browsers mend differently from lxml.
        while (parent := element.getparent()) is not None and self._ids[element.get("id")] != 1:
            # Browsers put a tbody between a table and its rows.
            path = f"{' ' if parent.tag == 'table' and element.tag == 'tr' else ' > '}{self._step(element)}{path}"
            element = parent
        return ("html" if parent is None else "#" + soupsieve.escape(element.get("id"))) + path

    @cached_property
    def _ids(self) -> Counter[str]:
        return Counter(filter(None, self.root.xpath("//@id", smart_strings=False)))

    def _step(self, element: Element) -> str:
        if element not in self._steps:
            seen: Counter[str] = Counter()
            for sibling in element.getparent().iterchildren("*"):
                seen[sibling.tag] += 1
                self._steps[sibling] = f"{soupsieve.escape(sibling.tag)}:nth-of-type({seen[sibling.tag]})"
        return self._steps[element]


class _Gauge:
    """Checks the limits before a tree is built, which takes time with the square of one element's attributes."""

    depth = elements = 0

    def start(self, tag: str, attributes: Sized) -> None:
        self.depth += 1
        self.elements += 1
        if self.depth > limits.NESTING:
            _refuse(f"nests elements more than {limits.NESTING} deep")
        if self.elements > MOST_ELEMENTS:
            _refuse(f"has more than {MOST_ELEMENTS:,} elements")
        if len(attributes) > MOST_ATTRIBUTES:
            _refuse(f"has an element with more than {MOST_ATTRIBUTES} attributes")

    def end(self, tag: str) -> None:
        self.depth -= 1

    def close(self) -> None:
        pass


def _refuse(fault: str) -> NoReturn:
    raise InputError(f"The page {fault}. Send only the part with the reviews.")


def _parse(data: bytes, target: _Gauge | None = None) -> Element | None:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True, target=target)
    return etree.fromstring(data, parser)


def text_of(element: Element) -> str:
    return " ".join("".join(element.xpath(".//text()[not(ancestor::svg|parent::script|parent::style)]")).split())


@cache
def _compiled(selector: str) -> CSSSelector:
    return CSSSelector(selector, translator="html")
