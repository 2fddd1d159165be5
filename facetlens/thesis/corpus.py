"""Draw the reviews for the experiments: English ones with an overall rating, three quarters to train on."""

import random
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from facetlens import limits
from facetlens.errors import InputError
from facetlens.files import Row
from facetlens.language import identify
from facetlens.rating import OVERALL
from facetlens.records import Review
from facetlens.thesis.selectors import Floats

FEWEST_REVIEWS = 20


@dataclass(frozen=True, slots=True)
class Corpus:
    train: list[Review]
    test: list[Review]
    test_entities: list[str]
    scale: float

    def ratings(self, reviews: list[Review], facet: str) -> Floats:
        """On the corpus's scale, and NaN where the reviewer gave none."""
        given = [review.stars if facet == OVERALL else review.ratings.get(facet) for review in reviews]
        return np.asarray(np.array(given, float) * self.scale / [review.scale or 5 for review in reviews])

    def facets(self) -> list[str]:
        """Those with two ratings to tell apart, and some to test on."""
        names = [OVERALL, *sorted({facet for review in self.test for facet in review.ratings} - {OVERALL})]
        given = {name: self.ratings(self.train, name) for name in names}
        return [name for name, values in given.items() if len(np.unique(values[~np.isnan(values)])) > 1]


def is_held_out(entity: str) -> bool:
    """Whether an entity is in the tenth that the shipped rater is not trained on."""
    return zlib.crc32(entity.encode(errors="replace")) % 10 == 2


def draw(rows: Iterable[Row], size: int, seed: int, *, unseen: bool = False) -> Corpus:
    """The split is random, as in the thesis; with `unseen`, it tests on entities that the shipped model never saw."""
    # A repeated text could land on both sides of the split.
    rated = list({(row.review.title, row.review.text): row for row in rows if row.review.stars is not None}.values())
    random.Random(seed).shuffle(rated)
    if unseen:
        test = _english((row for row in rated if is_held_out(row.entity.key)), round(size / 4))
        train = _english(
            (row for row in rated if not is_held_out(row.entity.key)), min(size - len(test), 3 * len(test) + 3)
        )
    else:
        drawn = _english(rated, size)
        test, train = drawn[: round(len(drawn) / 4)], drawn[round(len(drawn) / 4) :]
    if len(train) + len(test) < FEWEST_REVIEWS:
        where = ", a quarter of them from entities that the shipped model never saw" if unseen else ""
        raise InputError(
            f"The experiments need {FEWEST_REVIEWS} different English reviews with an overall rating{where}."
        )
    scale = max(row.review.scale or 5 for row in train)
    corpus = Corpus(
        [row.review for row in train], [row.review for row in test], [row.entity.key for row in test], scale
    )
    if OVERALL not in corpus.facets():
        raise InputError("The reviews all have the same overall rating, so there is nothing to learn.")
    return corpus


def _english(rows: Iterable[Row], most: int) -> list[Row]:
    short = (row for row in rows if len(row.review.words) <= limits.REVIEW_CHARACTERS)
    return list(islice((row for row in short if identify(row.review.words) == "en"), most))
