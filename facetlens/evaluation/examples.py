"""Rated reviews, in the form that a rater learns from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from more_itertools import chunked

from facetlens import bulk
from facetlens.arrays import Array
from facetlens.errors import InputError
from facetlens.files import Row
from facetlens.files.columns import facet_ratings
from facetlens.opinions.phrases import patterns_in
from facetlens.pipeline import Pipeline
from facetlens.rating import OVERALL, Document
from facetlens.records import Review

FEWEST_REVIEWS = 10
# The encoder is nine tenths of the cost of training, and only a few hundred weights depend on it.
MOST_ENCODED = 6000
ENCODED_PER_LEVEL = 20


@dataclass(frozen=True, slots=True)
class Examples:
    documents: list[Document]
    entities: Array
    ratings: dict[str, Array]
    """For each facet, each document's rating out of `scale`, or NaN."""
    scale: float

    def __len__(self) -> int:
        return len(self.documents)

    def part(self, indices: Array) -> "Examples":
        ratings = {facet: values[indices] for facet, values in self.ratings.items()}
        return Examples([self.documents[i] for i in indices], self.entities[indices], ratings, self.scale)


def shares(review: Review) -> dict[str, float]:
    """Each rating that the reviewer gave, as a share of the scale."""
    overall = {} if review.stars is None else {OVERALL: review.stars}
    return {facet: value / (review.scale or 5) for facet, value in (overall | facet_ratings(review)).items()}


def learnable(ratings: dict[str, Array]) -> dict[str, Array]:
    """The facets that have two different ratings to tell apart."""
    return {facet: values for facet, values in ratings.items() if len(np.unique(values[~np.isnan(values)])) > 1}


def readable(pipeline: Pipeline, rows: Iterable[Row]) -> list[Row]:
    """The rated English reviews."""
    rated = (row for row in rows if row.review.stars is not None or row.review.ratings)
    found = [row for row in rated if not pipeline.filter_language([row.review])[0].skipped]
    if len(found) < FEWEST_REVIEWS:
        raise InputError(
            f"This needs {FEWEST_REVIEWS} English reviews with ratings, and there are {len(found)}. "
            "If the ratings were not found, name their columns with --column stars=NAME or --facet NAME."
        )
    return found


def examples(
    pipeline: Pipeline,
    rows: Sequence[Row],
    advance: bulk.Advance = lambda _: None,
    *,
    most_encoded: int | None = None,
    read_for: Iterable[str] | None = None,
) -> Examples:
    """`read_for` names the facets of the rater that will read the documents, if not the rows' own."""
    given, scale = [shares(row.review) for row in rows], max(row.review.scale or 5 for row in rows)
    facets = sorted({facet for one in given for facet in one}, key=lambda facet: (facet != OVERALL, facet))
    ratings = learnable({f: (np.array([one.get(f, np.nan) for one in given]) * scale).round(4) for f in facets})
    if not ratings:
        raise InputError("The reviews all have the same rating, so there is nothing to learn.")
    encoded, names = _to_encode(ratings, most_encoded or len(rows)), list(read_for or ratings)

    documents: dict[int, Document | None] = {}
    for batch in chunked(range(len(rows)), bulk.BATCH):
        whole = [i for i in batch if encoded[i]]
        documents.update(zip(whole, pipeline.documents([rows[i].review for i in whole], names), strict=True))
        documents.update((i, Document(rows[i].review, patterns_in(rows[i].review))) for i in batch if not encoded[i])
        advance(len(batch))
    kept = sorted((i, document) for i, document in documents.items() if document)
    indices = [i for i, _ in kept]
    entities = np.array([rows[i].entity.key for i in indices], object)
    return Examples([document for _, document in kept], entities, {f: v[indices] for f, v in ratings.items()}, scale)


def _to_encode(ratings: dict[str, Array], most: int) -> Array:
    """A random sample, with some of every level of every facet, however rare."""
    order = np.random.default_rng(0).permutation(len(next(iter(ratings.values()))))
    chosen = np.zeros(len(order), bool)
    chosen[order[:most]] = True
    for values in ratings.values():
        levels = np.round(values[order] / np.nanmax(values), 1)
        for level in np.unique(levels):
            chosen[order[levels == level][:ENCODED_PER_LEVEL]] = True
    return chosen
