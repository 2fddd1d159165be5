"""How an entity's standing, facet ratings and mentions blend into one estimate, with its uncertainty."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from facetlens.arrays import Array
from facetlens.opinions.facets import FACETS
from facetlens.opinions.reading import Answers
from facetlens.rating import OVERALL
from facetlens.survey import Survey

# A dimension means a facet when their queries are at least this close. "Quiet at night" is only part of sleep.
SAME_MEANING = 0.85


@dataclass(frozen=True, slots=True)
class Blend:
    """Estimates the mean rating, from 1 to 5, that all of an entity's customers would give a dimension."""

    usual: float
    """The rating of an entity of which nothing is known."""
    usual_reviews: float
    """How many reviews that guess counts for."""
    standing_mentions: float
    """How many mentions the entity's standing counts for."""
    neutral: float
    slope: float
    """A mention counts as a rating of `neutral + slope * its score`."""
    noise: float
    review_noise: float
    mention_noise: float

    def estimate(self, totals: Array) -> tuple[Array, Array]:
        """The mean and standard deviation, from sums of the rows of `evidence`."""
        reviews, ratings, mentions, opinions = totals.T
        standing = (self.usual_reviews * self.usual + ratings) / (self.usual_reviews + reviews)
        weight = self.standing_mentions + mentions
        mean = (self.standing_mentions * standing + self.neutral * mentions + self.slope * opinions) / weight
        variance = self.noise + self.review_noise / (self.usual_reviews + reviews) + self.mention_noise / weight
        return mean, np.sqrt(variance)


@cache
def blends(folder: Path) -> dict[str, Blend]:
    """One for dimensions that mean a trained `facet`, and one for any other `dimension`."""
    return {name: Blend(**values) for name, values in json.loads((folder / "blend.json").read_bytes()).items()}


def facet_meant(survey: Survey, dimension: str) -> str | None:
    """The facet with a trained rater that the dimension means, if any."""
    query = survey.models.encoder.query
    closeness = {
        name: float(query(dimension).vector @ query(*FACETS[survey.kind][name].wordings).vector)
        for name in survey.shipped.keys() - {OVERALL}
    }
    return max((name for name in closeness if closeness[name] >= SAME_MEANING), key=closeness.__getitem__, default=None)


def evidence(survey: Survey, answers: Answers, facet: str | None) -> Array:
    """A row for each review: 1, its rating, whether it mentions the dimension, and how favourably."""
    ratings = survey.shipped[facet].held_to(answers).scores if facet else survey.standing
    return np.column_stack([np.ones(len(ratings)), ratings, answers.mentioned, answers.scores])
