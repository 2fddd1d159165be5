"""What a step is asked to do, and what an analysis job answers. The server writes orders and workers read them."""

import datetime
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from facetlens.records import Dimension, Method, Page
from facetlens.results import EntityInfo, RatedReview, Summary

INTERACTIVE_REVIEWS = 32
"""A job that brings more new reviews than this is bulk work."""


@dataclass(frozen=True, slots=True)
class Extract:
    url: str
    html: str
    dimensions: list[str]
    keep: bool
    task: Literal["extract"] = "extract"


@dataclass(frozen=True, slots=True)
class Analyse:
    page: Page
    dimensions: list[str]
    keep: bool
    entity_id: str | None = None
    """Set once the reviews are in the library."""
    fanned_out: bool = False
    task: Literal["analyse"] = "analyse"


@dataclass(frozen=True, slots=True)
class Compare:
    entities: list[str]
    dimensions: list[Dimension]
    method: Method
    since: datetime.date | None
    until: datetime.date | None
    fanned_out: bool = False
    task: Literal["compare"] = "compare"


@dataclass(frozen=True, slots=True)
class Chunk:
    """Part of a large job: stored reviews to analyse, by the digests of their words."""

    digests: list[str]
    task: Literal["chunk"] = "chunk"


Order = Extract | Analyse | Compare | Chunk
ORDER: TypeAdapter[Order] = TypeAdapter(Annotated[Order, Field(discriminator="task")])


@dataclass(frozen=True, slots=True)
class Report:
    """Every review of a job in the order given, and a summary of all that the library holds on their entity."""

    entity: EntityInfo | None
    reviews: list[RatedReview]
    summary: Summary | None
    next_url: str | None = None
    reason: str | None = None
    """Why there are no reviews."""
