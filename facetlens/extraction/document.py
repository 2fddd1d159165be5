"""The submitted HTML as an lxml tree: parsed within the limits, searched, and pointed back into."""

import re
from collections import Counter
from functools import cache, cached_property
from typing import TypeAlias

import soupsieve
from lxml import etree
from lxml.cssselect import CSSSelector

from facetlens import limits
from facetlens.errors import InputError

Element: TypeAlias = etree._Element

MOST_ELEMENTS = 300_000
STEPS_TOO_DEEP = "/*" * (limits.NESTING + 1)


class Document:
    def __init__(self, html: str) -> None:
        data = html.encode(errors="replace")
        if len(data) > limits.BODY_BYTES:
            raise InputError(f"The page is larger than {limits.BODY_BYTES // 1_000_000} MB. Send only its reviews.")
        parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
        root = etree.fromstring(data, parser)
        self.root: Element = etree.Element("html") if root is None else root
        if self.root.xpath(f"boolean({STEPS_TOO_DEEP})"):
            raise InputError(f"The page nests elements more than {limits.NESTING} deep. Send only its reviews.")
        if self.root.xpath("count(//*)") > MOST_ELEMENTS:
            raise InputError(f"The page has more than {MOST_ELEMENTS:,} elements. Send only its reviews.")
        self.language: str = self.root.get("lang", "").strip().lower().replace("_", "-")
        self._steps: dict[Element, str] = {}

    def select(self, selector: str) -> list[Element]:
        return list(_compiled(selector)(self.root)) if selector else []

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


def text_of(element: Element) -> str:
    return " ".join("".join(element.xpath(".//text()[not(ancestor::svg|parent::script|parent::style)]")).split())


@cache
def _compiled(selector: str) -> CSSSelector:
    return CSSSelector(selector, translator="html")
