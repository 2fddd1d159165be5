"""One entity on one dimension: its score, its quotes, and whether reviewers disagree or have changed their minds."""

import datetime
from dataclasses import dataclass

import numpy as np

from facetlens.arrays import Array
from facetlens.cautions import newest
from facetlens.opinions.reading import POLARITIES, Answers
from facetlens.ranking.blend import Blend, blends, evidence, facet_meant
from facetlens.results import Cell, Quote, Trend
from facetlens.survey import Survey

Z_90 = 1.645
# The mean rating, of 5, that scores 0. All of an entity's customers together hardly ever rate it lower.
WORST = 2
MOST_QUOTES = 12
# Points off a score of 0 to 10, divided by the number of reviews: two raves must not beat two hundred good reviews.
CAUTION = 2.0
DISPUTED_SHARE, LEAST_DISPUTING = 0.25, 2
LEAST_IN_PERIOD, TREND_T, TREND_GAP = 3, 2.5, 0.6


@dataclass(frozen=True, slots=True)
class Estimate:
    """From 0 to 10. `score` is the mean less the caution owed to few reviews."""

    mean: float
    spread: float
    score: float

    @property
    def figures(self) -> tuple[float, float, float]:
        """The score and its 90% interval, as shown."""
        reach = Z_90 * self.spread
        score, low, high = np.clip([self.score, min(self.score, self.mean - reach), self.mean + reach], 0, 10).tolist()
        return round(score, 2), round(low, 2), round(high, 2)


def cell(survey: Survey, dimension: str, answers: Answers) -> tuple[Cell, Estimate]:
    """Where no review mentions the dimension, the cell is empty and the estimate is the entity's standing."""
    facet = facet_meant(survey, dimension)
    blend, rows = blends(survey.models.folder)["facet" if facet else "dimension"], evidence(survey, answers, facet)
    estimate, (mentions, positive, negative) = _estimate(blend, rows), answers.counts
    if not mentions:
        return Cell(None, None, None, 0, 0, 0, []), estimate
    disputed = min(positive, negative) >= max(LEAST_DISPUTING, DISPUTED_SHARE * (positive + negative))
    trend = _trend(survey, blend, rows)
    return Cell(*estimate.figures, mentions, positive, negative, _quotes(survey, answers), disputed, trend), estimate


def overall(survey: Survey) -> Estimate:
    rows = np.zeros((len(survey.reviews), 4))
    rows[:, 0], rows[:, 1] = 1, survey.standing
    return _estimate(blends(survey.models.folder)["facet"], rows)


def _estimate(blend: Blend, rows: Array) -> Estimate:
    mean, spread = blend.estimate(rows.sum(0))
    step = 10 / (5 - WORST)
    points = step * (float(mean) - WORST)
    return Estimate(points, step * float(spread), points - CAUTION / max(1, len(rows)))


def _quotes(survey: Survey, answers: Answers) -> list[Quote]:
    """The clearest passage of each review, with for and against in the proportion of the reviews."""
    leanings, own = answers.leanings, answers.polarities.argmax(1)
    chosen: list[dict[int, int]] = [{}, {}, {}]
    for index in answers.clearest_first():
        row = int(answers.reviews[index])
        if own[index] == leanings[row]:
            chosen[leanings[row]].setdefault(row, index)
    share = MOST_QUOTES / max(1, sum(map(len, chosen)))
    return newest(
        survey.quote(row, polarity, answers.passages[index])
        for polarity, side in zip(POLARITIES, chosen, strict=True)
        for row, index in list(side.items())[: max(1, round(share * len(side)))]
    )


def _trend(survey: Survey, blend: Blend, rows: Array) -> Trend | None:
    """Compares the newest third of the dated mentions with the rest, and failing that the newest half."""
    dates = np.array([review.date.toordinal() if review.date else np.nan for review in survey.reviews])
    mentions = (rows[:, 2] > 0) & ~np.isnan(dates)
    days, scores = dates[mentions], rows[mentions, 3]
    for since in np.quantile(days, (2 / 3, 1 / 2), method="higher") if len(days) else ():
        before, after = scores[days < since], scores[days >= since]
        if min(len(before), len(after)) < LEAST_IN_PERIOD:
            continue
        # The spread of all mentions, not of each period: three alike by chance would otherwise look certain.
        error = scores.std() * np.sqrt(1 / len(before) + 1 / len(after))
        if abs(after.mean() - before.mean()) >= max(TREND_GAP, TREND_T * error):
            figures = (_estimate(blend, rows[period]).figures[0] for period in (dates < since, dates >= since))
            return Trend(datetime.date.fromordinal(int(since)), *figures)
    return None
