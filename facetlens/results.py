"""What comes out of the pipeline. These records are also the API's JSON."""

import datetime
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal

from facetlens.records import Kind

Polarity = Literal["positive", "neutral", "negative"]
Skipped = Literal["language", "empty", "too_long"]


@dataclass(frozen=True, slots=True)
class Evidence:
    """A word-for-word part of a review. Offsets count UTF-16 code units, as browsers do."""

    quote: str
    polarity: Polarity
    field: Literal["title", "text"]
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Rating:
    stars: int | float
    """A whole number, unless a user's model was trained on half stars."""
    score: float
    scale: int


@dataclass(frozen=True, slots=True)
class FacetRating(Rating):
    """Where the facet is not mentioned, the rating is an estimate from the rest of the review."""

    label: str
    mentioned: bool
    evidence: list[Evidence]


@dataclass(frozen=True, slots=True)
class Opinion:
    """What a review says of a dimension. Positive means good for the reader; `score` runs from -1 to 1."""

    mentioned: bool
    polarity: Polarity | None
    score: float | None
    evidence: list[Evidence]


@dataclass(frozen=True, slots=True)
class Phrase:
    phrase: str
    polarity: Polarity


@dataclass(frozen=True, slots=True)
class RatedReview:
    id: str
    locator: str | None
    title: str
    text: str
    stars: float | None
    scale: float | None
    date: datetime.date | None
    ratings: dict[str, float]
    language: str | None
    skipped: Skipped | None
    overall: Rating | None = None
    facets: dict[str, FacetRating] = field(default_factory=dict)
    dimensions: dict[str, Opinion] = field(default_factory=dict)
    phrases: list[Phrase] = field(default_factory=list)
    contradicts_stars: bool = False


@dataclass(frozen=True, slots=True)
class Quote:
    """Evidence shown away from its review."""

    quote: str
    polarity: Polarity
    review: str
    date: datetime.date | None
    url: str | None


@dataclass(frozen=True, slots=True)
class Hazard:
    """A warning: something that reviewers report and that no score should average away."""

    name: str
    label: str
    count: int
    evidence: list[Quote]


@dataclass(frozen=True, slots=True)
class Cautions:
    warnings: list[Hazard]
    near_identical: list[list[Quote]]
    """Groups of reviews with almost the same words."""
    contradictions: list[Quote]
    """Reviews whose stars contradict their words."""


@dataclass(frozen=True, slots=True)
class Tally:
    """A facet or dimension over the reviews that mention it. `score` runs from 1 to `scale`."""

    label: str
    score: float | None
    scale: int
    mentions: int
    positive: int
    negative: int


@dataclass(frozen=True, slots=True)
class PhraseCount:
    phrase: str
    count: int


@dataclass(frozen=True, slots=True)
class Summary:
    read: int
    skipped: dict[Skipped, int]
    overall: Rating | None
    facets: dict[str, Tally]
    dimensions: dict[str, Tally]
    praise: list[PhraseCount]
    complaints: list[PhraseCount]
    suggestions: list[str]
    """Dimensions worth typing, from the entity's frequent phrases."""
    cautions: Cautions


@dataclass(frozen=True, slots=True)
class EntityInfo:
    id: str
    name: str
    kind: Kind
    url: str | None
    review_count: int


@dataclass(frozen=True, slots=True)
class Trend:
    """Recent reviews differ from older ones. Scores run from 0 to 10."""

    since: datetime.date
    before: float
    after: float


@dataclass(frozen=True, slots=True)
class Cell:
    """One entity on one dimension, from 0 to 10, with a 90% interval. Null where no review mentions it."""

    score: float | None
    low: float | None
    high: float | None
    mentions: int
    positive: int
    negative: int
    evidence: list[Quote]
    disputed: bool = False
    trend: Trend | None = None
    words: dict[str, int] = field(default_factory=dict)
    """Recomendr only: each counted word, with its good count minus its bad count."""


@dataclass(frozen=True, slots=True)
class Standing:
    entity: EntityInfo
    score: float | None
    """Null where the entity has no readable review."""
    low: float | None
    high: float | None
    read: int
    dimensions: dict[str, Cell]
    cautions: Cautions


@dataclass(frozen=True, slots=True)
class Comparison:
    recommended: str | None
    too_close_to_call: bool
    too_few_reviews: bool
    explanation: str
    ranking: list[Standing]


def rounded(score: float) -> Decimal:
    """To one decimal, as the extension rounds it. Python's own formats would make 5.25 into 5.2 beside its 5.3."""
    return Decimal(score).quantize(Decimal("0.1"), ROUND_HALF_UP)
