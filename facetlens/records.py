"""What goes into the pipeline."""

import datetime
import re
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["hotel", "restaurant", "product", "other"]
Method = Literal["default", "recomendr", "recomendr-weighted"]
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
"""NUL and lone surrogates, which a database or UTF-8 refuses."""


@dataclass(frozen=True, slots=True)
class Review:
    text: str
    """All that the reviewer wrote except the title, pros and cons included."""
    title: str = ""
    pros: str = ""
    """The part of `text` that the site shows as pros."""
    cons: str = ""
    """The part of `text` that the site shows as cons."""
    id: str | None = None
    """The caller's or the site's own id."""
    stars: float | None = None
    scale: float | None = None
    """The most stars that the site gives; 5 where stars come without one."""
    ratings: dict[str, float] = field(default_factory=dict)
    """The reviewer's sub-ratings, by the source's names for them, on the same scale as `stars`."""
    date: datetime.date | None = None
    url: str | None = None
    """The page that the review was read on."""
    locator: str | None = None
    """A CSS selector for the review's card in the submitted HTML."""

    @property
    def words(self) -> str:
        return f"{self.title}\n{self.text}"

    @property
    def wording(self) -> tuple[str, str, str, str]:
        """All that an analysis depends on."""
        return self.title, self.text, self.pros, self.cons

    @property
    def stars_of_five(self) -> float | None:
        """The reviewer's stars on the scale of 1 to 5 that the models use."""
        return None if self.stars is None else min(5.0, max(1.0, self.stars * 5 / (self.scale or 5)))


def whole_text(body: str, pros: str, cons: str) -> str:
    """A review's `text`, from a source that may give the pros and cons within the body or apart from it."""
    return "\n".join(filter(None, [body, *(part for part in (pros, cons) if part not in body)]))


@dataclass(frozen=True, slots=True)
class Entity:
    key: str
    """The same for every page of one listing."""
    name: str
    kind: Kind | None = None
    """None where the source does not say; it is then read from the reviews."""
    url: str | None = None


@dataclass(frozen=True, slots=True)
class Page:
    entity: Entity | None
    reviews: list[Review]
    next_url: str | None = None


@dataclass(frozen=True, slots=True)
class Dimension:
    text: str
    weight: float = 1.0
