"""schema.org data, in JSON-LD, microdata or RDFa, as plain dictionaries."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from facetlens.extraction import dates
from facetlens.extraction.cards import scale_for
from facetlens.extraction.document import Document, Element, text_of
from facetlens.extraction.stars import stated
from facetlens.records import UNSTORABLE, Review

Item = dict[str, Any]
REVIEW_TYPES = {"Review", "UserReview", "CriticReview", "EmployerReview"}
READ = {
    "name",
    "headline",
    "reviewBody",
    "description",
    "text",
    "ratingValue",
    "bestRating",
    "datePublished",
    "itemReviewed",
}


class Schema:
    def __init__(self, document: Document) -> None:
        scopes: dict[Element, Item] = {}
        if "itemscope" in document.html or "typeof=" in document.html:
            for element in document.root.xpath("//*[@itemscope or @itemprop or @typeof or @property]"):
                _read_property(element, scopes)
        self.items = [*_json_ld(document), *scopes.values()]
        self.cards = [element for element, item in scopes.items() if _is_review(item)]
        """The elements marked up as reviews."""
        self.is_catalogue = len({text_in(item, "name") for item in self.items if item.get("review")} - {""}) > 1
        """Whether the data reviews several things."""
        self.reviews = [review for item in self.items if _is_review(item) and (review := _review(item)).text]


def types_of(item: Item) -> set[str]:
    return {re.split("[/:#]", name)[-1] for value in _listed(item.get("@type")) for name in str(value).split()}


def text_in(item: Item, *keys: str) -> str:
    """The first of these properties that has text, without the markup that sites leave in it."""
    for value in (value for key in keys for value in _listed(item.get(key))):
        if isinstance(value := value.get("@value") if isinstance(value, dict) else value, str | int | float):
            text = re.sub(r"(?i)<br ?/?>|</p>", "\n", html.unescape(str(value)))
            text = UNSTORABLE.sub("", re.sub(r"</?[a-zA-Z][^<>]{0,300}>", "", text))
            if lines := [" ".join(line.split()) for line in text.splitlines() if line.strip()]:
                return "\n".join(lines)
    return ""


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _is_review(item: Item) -> bool:
    return not REVIEW_TYPES.isdisjoint(types := types_of(item)) or (not types and "reviewBody" in item)


def _review(item: Item) -> Review:
    given = next((value for value in _listed(item.get("reviewRating")) if isinstance(value, dict)), item)
    rating = stated(text_in(given, "ratingValue"), text_in(given, "bestRating"))
    stamp = dates.find_date(text_in(item, "datePublished", "dateCreated")[: dates.LONGEST])
    pros, cons = _notes(item.get("positiveNotes")), _notes(item.get("negativeNotes"))
    return Review(
        text="\n".join(filter(None, (text_in(item, "reviewBody", "description", "text"), pros, cons))),
        title=text_in(item, "headline", "name"),
        pros=pros,
        cons=cons,
        stars=rating.stars if rating else None,
        scale=(rating.scale or scale_for(rating.stars)) if rating else None,
        date=dates.read_date(stamp) if stamp else None,
    )


def _notes(notes: Any) -> str:
    entries = _listed(notes.get("itemListElement") if isinstance(notes, dict) else notes)
    return "\n".join(filter(None, (text_in(e if isinstance(e, dict) else {"name": e}, "name") for e in entries)))


def _json_ld(document: Document) -> Iterator[Item]:
    for script in document.root.iter("script"):
        if "ld+json" not in script.get("type", "").lower():
            continue
        try:
            # Sites often leave raw line breaks in strings.
            stack = [json.loads(script.text or "", strict=False)]
        except (ValueError, RecursionError):
            continue
        while stack:
            value = stack.pop()
            if isinstance(value, dict):
                yield value
                stack += reversed(value.values())
            elif isinstance(value, list):
                stack += reversed(value)


def _read_property(element: Element, scopes: dict[Element, Item]) -> None:
    value: Item | str
    if "itemscope" in element.attrib or "typeof" in element.attrib:
        value = scopes[element] = {"@type": element.get("itemtype") or element.get("typeof")}
    else:
        value = element.get("content") or element.get("datetime") or ""
    owner = next((scopes[ancestor] for ancestor in element.iterancestors() if ancestor in scopes), None)
    for name in (element.get("itemprop") or element.get("property") or "").split():
        if owner is not None and (key := re.split("[/:]", name)[-1]) not in owner:
            plain = key in READ and element.find(".//*[@itemscope]") is None
            owner[key] = value or (text_of(element) if plain else "")
