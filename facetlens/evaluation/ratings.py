"""A rater's errors beside the baselines', on reviews of entities that none of them has seen."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import GroupKFold

from facetlens.arrays import Array
from facetlens.errors import InputError
from facetlens.evaluation.errors import Errors, errors, majority
from facetlens.evaluation.examples import Examples, learnable
from facetlens.rating import OVERALL, Rater
from facetlens.rating.rater import MOST_LEVELS
from facetlens.thesis.method import baccianella

FOLDS = 4
FEWEST_TO_RESAMPLE = 10


@dataclass(frozen=True, slots=True)
class FacetErrors:
    reviews: int
    resampled_by: str
    """For the intervals: "entity", or "review" where the entities are too few."""
    methods: dict[str, Errors]


@dataclass(frozen=True, slots=True)
class RatingReport:
    scale: float
    folds: int
    split_by: str
    """"entity", or "review" where there is only one entity."""
    facets: dict[str, FacetErrors]


def evaluate_ratings(
    examples: Examples, fitted: Rater | None = None, advance: Callable[[float], None] = lambda _: None
) -> RatingReport:
    """Cross-validates, so every review is tested once. A `fitted` rater is tested as it is; `advance` gets shares."""
    entities = np.unique(examples.entities, return_inverse=True)[1]
    # The same words must not stand on both sides of a split.
    texts = np.unique(np.array([d.review.words for d in examples.documents], object), return_inverse=True)[1]
    groups = entities if entities.any() else texts
    if (folds := min(FOLDS, int(groups.max()) + 1)) < 2:
        raise InputError("The reviews all have the same words, so none can be held out.")
    raters = {"bag of words": baccianella(None, collocations=None)} | ({} if fitted else {"FacetLens": Rater()})
    methods = ("majority", "bag of words", "FacetLens")
    guesses = {method: {facet: np.full(len(examples), np.nan) for facet in examples.ratings} for method in methods}
    for seen, unseen in GroupKFold(folds).split(groups, groups=groups):
        train, test = examples.part(seen), examples.part(unseen)
        if ratings := learnable(train.ratings):
            found = {
                name: rater.fit(train.documents, ratings).predict(test.documents) for name, rater in raters.items()
            }
            for name, predicted in (found | {"majority": {f: majority(v) for f, v in ratings.items()}}).items():
                for facet, values in predicted.items():
                    guesses[name][facet][unseen] = values
        advance(1 / folds)
    if fitted:
        top = np.ceil(max(levels[-1] for levels in fitted.levels_.values()))
        guesses["FacetLens"] = {f: v * examples.scale / top for f, v in fitted.predict(examples.documents).items()}

    facets = {}
    for facet in (facet for facet in examples.ratings if facet in guesses["FacetLens"]):
        truth = examples.ratings[facet]
        if (known := ~np.isnan(truth + guesses["majority"][facet])).any():
            by_entity = len(set(entities[known])) >= FEWEST_TO_RESAMPLE
            units, levels = (entities if by_entity else texts)[known], _levels(truth[known], examples.scale)
            found_errors = {
                method: errors(truth[known], guesses[method][facet][known], units, levels) for method in methods
            }
            facets[facet] = FacetErrors(int(known.sum()), "entity" if by_entity else "review", found_errors)
    if not facets:
        rated = ", ".join(fitted.levels_) if fitted else OVERALL
        raise InputError(f"Nothing could be tested: it takes several entities' reviews with varied ratings of {rated}.")
    return RatingReport(examples.scale, folds, "entity" if entities.any() else "review", facets)


def _levels(truth: Array, scale: float) -> Array:
    """A fine scale, such as 0 to 100, is reported in tenths."""
    return truth if len(np.unique(truth)) <= MOST_LEVELS else np.round(truth / scale, 1) * scale
