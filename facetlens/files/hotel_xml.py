"""The hotel XML of Baccianella's thesis (figure 3.2)."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from facetlens.errors import InputError
from facetlens.files.layout import Layout, Note, Record
from facetlens.files.text import open_bytes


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
