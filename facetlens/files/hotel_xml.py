"""The hotel XML of Baccianella's thesis (figure 3.2)."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import IO, Any

from lxml import etree
from lxml.builder import E

from facetlens.errors import InputError
from facetlens.files.layout import Layout, Note, Record, Row
from facetlens.files.text import NOT_IN_XML, as_text, open_bytes
from facetlens.records import Entity, Review


def read(path: Path, layout: Layout, note: Note) -> Iterator[Record]:
    with open_bytes(path) as file:
        events = etree.iterparse(
            file, ("start", "end"), resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        try:
            _, root = next(events)
            if root.getroottree().docinfo.doctype:
                raise InputError("it has a DOCTYPE, whose entities could expand without end. Remove that declaration.")
            for event, element in events:
                if event == "end" and _name(element) == "review" and _name(element.getparent()) != "review":
                    yield Record(f"line {element.sourceline}", _hotel(element) | _review(element))
                    _forget(element)
                elif event == "end" and _name(element) == "hotel" and element.getparent() is root:
                    _forget(element)
        except etree.XMLSyntaxError as error:
            raise InputError(f"line {error.lineno or 1}: this is not valid XML ({error.msg}).") from None


def _name(element: Any) -> str:
    return "" if element is None else str(element.tag).rpartition("}")[2].lower()


def _forget(element: Any) -> None:
    # The parser still holds the element that it has just closed, so only the one before can be removed.
    element.clear()
    if _name(previous := element.getprevious()) == _name(element):
        element.getparent().remove(previous)


def _children(element: Any, *names: str) -> dict[str, str]:
    """The text of each child, or of the named ones."""
    found = {}
    for child in element:
        if _name(child) in names or not names:
            for line_break in child.iter("br", "p"):
                line_break.tail = "\n" + (line_break.tail or "")
            found[_name(child)] = "".join(child.itertext())
    return found


def _hotel(review: Any) -> dict[str, object]:
    hotel = next((ancestor for ancestor in review.iterancestors() if _name(ancestor) == "hotel"), None)
    if hotel is None:
        return {}
    said = _children(hotel, "id", "name")
    kind = hotel.get("kind", "hotel")
    return {"entity": said.get("id"), "entity_name": said.get("name"), "kind": kind, "entity_url": hotel.get("url")}


def _review(review: Any) -> dict[str, object]:
    cells: dict[str, object] = {**review.attrib, **_children(review)}
    cells.pop("features", None)
    for element in review.iter():
        if _name(element) == "feature":
            feature = {**element.attrib, **_children(element)}
            cells[f"ratings.{feature.get('name', '').strip()}"] = feature.get("score")
    return cells


def _node(tag: str, *children: Any, **attributes: object) -> Any:
    """Figure 3.2 has no place for a date, a scale or an address, so they go in attributes and leave its shape alone."""

    def text(value: object) -> str:
        return NOT_IN_XML.sub(" ", as_text(value))

    content = (child if etree.iselement(child) else text(child) for child in children)
    return E(tag, *content, {name: text(value) for name, value in attributes.items() if value is not None})


def _features(ratings: dict[str, float]) -> Any:
    return _node("features", *(_node("feature", _node("name", k), _node("score", v)) for k, v in ratings.items()))


def _review_node(review: Review) -> Any:
    text = review.text
    # The reader puts pros and cons back after the text.
    for part in filter(None, (review.cons, review.pros)):
        if f"\n{text}".endswith(f"\n{part}") and part not in text.removesuffix(part):
            text = text.removesuffix(part).removesuffix("\n")
    parts = {"id": review.id, "title": review.title, "text": text, "score": review.stars}
    children = (_node(tag, value) for tag, value in (parts | {"pros": review.pros, "cons": review.cons}).items())
    return _node("review", *children, _features(review.ratings), date=review.date, scale=review.scale, url=review.url)


def _hotel_node(entity: Entity, reviews: Iterable[Review]) -> Any:
    return _node(
        "hotel",
        _node("id", entity.key),
        _node("name", entity.name),
        _node("location"),
        _node("georef", _node("latitude"), _node("longitude")),
        _node("overview", _node("score"), _node("features"), _node("users")),
        _node("reviews", *map(_review_node, reviews)),
        kind=entity.kind or "",
        url=entity.url,
    )


def write(rows: Iterable[Row], file: IO[bytes]) -> None:
    groups = groupby(rows, lambda row: row.entity)
    hotels = [_hotel_node(entity, (row.review for row in own)) for entity, own in groups]
    root = hotels[0] if len(hotels) == 1 else E("hotels", *hotels)
    file.write(etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True))
