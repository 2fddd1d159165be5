"""The bodies of requests. They both validate and make the OpenAPI document."""

import datetime
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from facetlens import limits
from facetlens.records import UNSTORABLE, Dimension, Entity, Kind, Method, Page, Review, whole_text
from facetlens_worker.orders import Analyse, Compare, Extract


def _storable(value: Any) -> Any:
    """Browsers send half an emoji where a site cut one. One character for another keeps offsets true."""
    if not isinstance(value, str) or (value.isascii() and "\0" not in value):
        return value
    return UNSTORABLE.sub("\ufffd", value)


def _day(value: Any) -> Any:
    return datetime.datetime.fromisoformat(value).date() if isinstance(value, str) else value


def _distinct(dimensions: list["DimensionIn"]) -> list["DimensionIn"]:
    if len({dimension.text for dimension in dimensions}) < len(dimensions):
        raise ValueError("List each dimension once")
    return dimensions


_clean = BeforeValidator(_storable)
Text = Annotated[str, _clean]
Name = Annotated[str, Field(min_length=1, max_length=1000, pattern=r"\S"), _clean]
Link = Annotated[str, Field(max_length=8000, pattern=r"^https?://"), _clean]
Address = Annotated[str, Field(max_length=8000, pattern=r"^(https?|file)://"), _clean]
Wish = Annotated[str, Field(max_length=limits.DIMENSION_CHARACTERS, pattern=r"\S"), _clean]
Day = Annotated[datetime.date, BeforeValidator(_day)]
Stars = Annotated[float, Field(ge=0, le=1000)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)


class ReviewIn(Body):
    text: Text = Field(description="All that the reviewer wrote except the title.")
    title: Text | None = None
    pros: Text | None = Field(None, description="The part of `text` that the site shows as pros.")
    cons: Text | None = Field(None, description="The part of `text` that the site shows as cons.")
    id: Name | None = Field(None, description="A review sent again under its id replaces the stored one.")
    stars: Stars | None = None
    scale: Annotated[Stars, Field(ge=1)] | None = Field(None, description="The most stars possible; 5 by default.")
    ratings: Annotated[dict[Name, Stars], Field(max_length=50)] | None = None
    date: Day | None = None
    url: Link | None = None

    @model_validator(mode="after")
    def _stars_fit_scale(self) -> Self:
        if (self.stars or 0) > (self.scale or 5):
            raise ValueError("`stars` is above `scale`, which is 5 unless you give it")
        return self

    def record(self) -> Review:
        return Review(
            text=whole_text(self.text, self.pros or "", self.cons or ""),
            title=self.title or "",
            pros=self.pros or "",
            cons=self.cons or "",
            id=self.id,
            stars=self.stars,
            scale=self.scale or (None if self.stars is None else 5),
            ratings=self.ratings or {},
            date=self.date,
            url=self.url,
        )


class EntityIn(Body):
    key: Name = Field(description="Your own id for it. Reviews sent under one key add up.")
    name: Annotated[str, Field(max_length=1000), _clean] | None = None
    kind: Kind | None = Field(None, description="Read from the reviews if not given.")
    url: Link | None = None


class JobRequest(Body):
    """Either a page (`url` and `html`), or `reviews` with their `entity`."""

    url: Address | None = None
    html: Text | None = None
    entity: EntityIn | None = None
    reviews: Annotated[list[ReviewIn], Field(max_length=limits.REVIEWS_IN_JOB)] | None = None
    dimensions: Annotated[list[Wish], Field(max_length=limits.DIMENSIONS)] | None = None
    keep: bool = Field(True, description="If false, nothing enters the library and the job is erased after a minute.")

    @model_validator(mode="after")
    def _page_or_reviews(self) -> Self:
        if (self.html is None) == (self.reviews is None):
            raise ValueError("Send either `url` and `html`, or `entity` and `reviews`")
        if self.html is not None and self.url is None:
            raise ValueError("Send the page's `url` with its `html`")
        if self.reviews is not None and self.keep and not self.entity:
            raise ValueError("Send the `entity` that the reviews are about, or `keep: false`")
        return self

    def order(self) -> Extract | Analyse:
        dimensions = list(dict.fromkeys(self.dimensions or ()))
        if self.reviews is None:
            return Extract(self.url or "", self.html or "", dimensions, self.keep)
        given = self.entity
        entity = Entity(given.key, given.name or "", given.kind, given.url) if given else None
        return Analyse(Page(entity, [review.record() for review in self.reviews]), dimensions, self.keep)


class DimensionIn(Body):
    text: Wish
    weight: float = Field(1.0, gt=0, le=1000)

    def record(self) -> Dimension:
        return Dimension(self.text, self.weight)


Dimensions = Annotated[list[DimensionIn], Field(max_length=limits.DIMENSIONS), AfterValidator(_distinct)]


class ComparisonRequest(Body):
    entities: list[Name] = Field(min_length=1, max_length=limits.ENTITIES_IN_COMPARISON)
    dimensions: Dimensions = Field(description="With none, entities are ranked on their overall standing.")
    method: Method = "default"
    since: Day | None = None
    until: Day | None = None

    @model_validator(mode="after")
    def _dates_in_order(self) -> Self:
        if self.since and self.until and self.since > self.until:
            raise ValueError("`since` is after `until`")
        return self

    def order(self) -> Compare:
        return Compare(self.entities, [d.record() for d in self.dimensions], self.method, self.since, self.until)


class Naming(Body):
    name: Name


class ShortlistChange(Body):
    name: Name | None = None
    dimensions: Dimensions | None = None
