"""What a reader is told about a file, and what it hands back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from facetlens.records import Entity, Kind, Review

DateOrder = Literal["dmy", "mdy", "ymd"]


@dataclass(frozen=True)
class Layout:
    """What a file does not say of itself. Each field is the command-line option of the same name."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """The column for each role whose name is not a usual one, as in `{"text": "Feedback"}`."""
    facets: tuple[str, ...] = ()
    """The facet columns. Without any, they are those that hold nothing but ratings."""
    ignore: tuple[str, ...] = ()
    scale: float | None = None
    levels: tuple[str, ...] = ()
    """The names of the ratings, worst first, where they are not numbers from 0 or 1 upwards."""
    blank: tuple[str, ...] = ()
    """Values that mean "not rated"."""
    dates: DateOrder | None = None
    encoding: str = "utf-8"
    sheet: str | None = None
    entity: str | None = None
    """What is reviewed, where the file does not say."""
    kind: Kind | None = None
    url: str | None = None
    """The address of a saved page."""


@dataclass(frozen=True, slots=True)
class Row:
    entity: Entity
    review: Review
    place: str = ""
    """Where the review stands in its file, as in "line 12"."""


class Record(NamedTuple):
    """A review as its format gives it, before any column or value is understood."""

    place: str
    cells: dict[str, object]


Note = Callable[[str, str], None]
"""Takes a place and a remark on something there that was passed over or assumed."""
