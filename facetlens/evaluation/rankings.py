"""Each method's order of entities, against what other reviewers or a judge made of them."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.stats import rankdata

from facetlens.analysis import Candidate
from facetlens.arrays import Array
from facetlens.errors import InputError
from facetlens.evaluation.errors import Estimate, estimate
from facetlens.evaluation.examples import shares
from facetlens.evaluation.orders import ndcg, pairs_in_order, random_reciprocal_rank, reciprocal_rank
from facetlens.files import Layout, read_reviews
from facetlens.limits import ENTITIES_IN_COMPARISON
from facetlens.pipeline import Pipeline
from facetlens.rating import OVERALL
from facetlens.records import Dimension, Entity, Method, Review

SHOWN, FEWEST_SHOWN, FEWEST_JUDGES = 30, 5, 3
SHORTLIST, DRAWS = 5, 200
OVERALL_WORDING = "overall quality"

Entities = Sequence[tuple[Entity, list[Review]]]
Truth = dict[str, dict[str, float]]
"""For each dimension, how good each entity is, by its key. Higher is better."""


@dataclass(frozen=True, slots=True)
class Order:
    reciprocal_rank: tuple[float, float]
    """With ties broken the worst way, then the best."""
    ndcg: float
    pairs_in_order: Estimate


@dataclass(frozen=True, slots=True)
class RankingReport:
    entities: int
    mean: dict[str, Order]
    """Each method, over all the dimensions."""
    dimensions: dict[str, dict[str, Order]]


def hold_out(entities: Entities) -> tuple[Entities, Truth]:
    """The rankers get up to half of each entity's reviews. The truth is the mean rating in the others."""
    shown = []
    truth: Truth = defaultdict(dict)
    largest = sorted(entities, key=lambda pair: -len(pair[1]))[:ENTITIES_IN_COMPARISON]
    for entity, reviews in (pair for pair in largest if len(pair[1]) >= 2 * FEWEST_SHOWN):
        mixed, cut = random.Random(entity.key).sample(reviews, len(reviews)), min(SHOWN, len(reviews) // 2)
        shown.append((entity, mixed[:cut]))
        others = list(map(shares, mixed[cut:]))
        for facet in sorted({facet for one in others for facet in one}):
            if len(values := [one[facet] for one in others if facet in one]) >= FEWEST_JUDGES:
                truth[facet][entity.key] = round(fmean(values), 9)
    if len(truth) > 1:
        truth.pop(OVERALL, None)
    # A facet that only a few entities are rated on would add mostly luck to the mean.
    most = max(map(len, truth.values()), default=0)
    return shown, {wording(facet): values for facet, values in truth.items() if 2 * len(values) >= most}


def judged(entities: Entities, path: Path) -> tuple[Entities, Truth]:
    """A table with each entity's name or key under `entity`, and its score from 0 to 100 under each dimension."""
    # It reads as a review file does, with the entity in the place of the text and the dimensions as its facets.
    layout = Layout({"text": "entity"}, scale=100)
    table = read_reviews(path, layout)
    names = (
        *table.facets,
        *table.unused,
        *(name for role, name in table.columns.items() if role not in ("text", "stars")),
    )
    known = {name.casefold(): pair for pair in entities for name in (pair[0].name, pair[0].key)}
    found = {}
    truth: Truth = defaultdict(dict)
    for row in read_reviews(path, replace(layout, facets=names)):
        if not (pair := known.get(row.review.text.casefold())):
            raise InputError(f"{path}, {row.place}: there are no reviews of {row.review.text!r}.")
        found[pair[0].key] = pair
        for facet, value in shares(row.review).items():
            truth[wording(facet)][pair[0].key] = value
    return list(found.values()), truth


def wording(facet: str) -> str:
    return OVERALL_WORDING if facet == OVERALL else facet.replace("_", " ")


def rankable(truth: Truth) -> Truth:
    return {text: values for text, values in truth.items() if len(set(values.values())) > 1}


def evaluate_rankings(
    pipeline: Pipeline, candidates: Sequence[Candidate], truth: Truth, methods: Sequence[Method]
) -> RankingReport:
    keys = [candidate.entity.id for candidate in candidates]
    true = {text: np.array([values.get(key) for key in keys], float) for text, values in truth.items()}
    given = [[stars for review in one.reviews if (stars := review.stars_of_five)] for one in candidates]
    scores: dict[str, Mapping[str, Sequence[float | None]] | None] = {"random order": None}
    if any(means := [fmean(stars) if stars else None for stars in given]):
        scores["mean stars"] = dict.fromkeys(truth, means)
    for method in methods:
        ranking = pipeline.compare(candidates, list(map(Dimension, truth)), method).ranking
        cells = {standing.entity.id: standing.dimensions for standing in ranking}
        scores[method] = {text: [cells[key][text].score for key in keys] for text in truth}

    def order(name: str, texts: Sequence[str]) -> Order:
        own = scores[name]
        return measure([true[text] for text in texts], [np.array(own[text], float) for text in texts] if own else None)

    by_dimension = {text: {name: order(name, [text]) for name in scores} for text in truth}
    return RankingReport(len(keys), {name: order(name, list(truth)) for name in scores}, by_dimension)


def measure(truths: Sequence[Array], scores: Sequence[Array] | None) -> Order:
    """The mean over dimensions; without `scores`, what a random order can expect.

    Reciprocal rank and nDCG depend on a list's length, so they are taken on shortlists of five, as in Rawlani's thesis.
    """
    size, generator = len(truths[0]), np.random.default_rng(0)
    pairs = list(zip(truths, map(_filled, scores or [np.zeros(size)] * len(truths)), strict=True))
    ranks, gains = [], []
    for truth, scored in pairs:
        judged = np.flatnonzero(~np.isnan(truth))
        for _ in range(DRAWS if len(judged) > SHORTLIST else 1):
            chosen = generator.permutation(judged)[:SHORTLIST]
            true, own = truth[chosen], scored[chosen]
            ranks.append(reciprocal_rank(true, own) if scores else (random_reciprocal_rank(true),) * 2)
            gains.append(ndcg(rankdata(true, "dense"), own))

    def in_order(chosen: Array) -> float:
        found = [
            share for truth, scored in pairs if not np.isnan(share := pairs_in_order(truth[chosen], scored[chosen]))
        ]
        return fmean(found) if found else np.nan

    resampled = [in_order(generator.integers(size, size=size)) for _ in range(DRAWS)]
    worst, best = np.mean(ranks, 0).tolist()
    return Order((worst, best), fmean(gains), estimate(in_order(np.arange(size)), resampled))


def _filled(scores: Array) -> Array:
    """An entity without a score goes in the middle: silence neither wins nor loses."""
    missing = np.isnan(scores)
    return np.where(missing, 0 if missing.all() else np.nanmedian(scores), scores)
