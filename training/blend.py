"""Fit the ranking's blend: from a few of a hotel's reviews, predict the mean facet rating of its other guests."""

import json
import random
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from tqdm import tqdm

from facetlens.opinions.facets import FACETS
from facetlens.pipeline import Pipeline
from facetlens.ranking.blend import Array, Blend, evidence
from facetlens.ranking.cells import Z_90
from facetlens.survey import Survey
from training.corpora import rated_reviews, use_of
from training.rater import review_of

SHOWN, LEAST_OTHERS = 30, 25
SIZES = (3, 10, 30)
START = (4, 3, 10, 3.5, 1, 0.02, 0.5, 0.1)


def cases(data: Path, pipeline: Pipeline) -> dict[str, Array]:
    """For each blend, rows of: the hotel's number, the truth, and the four totals of its evidence."""
    hotels = defaultdict(list)
    for row in rated_reviews(data):
        if row["source"] == "hotels" and use_of(row) != "train":
            hotels[row["entity"]].append(row)
    found: dict[str, list[list[float]]] = defaultdict(list)
    rng = random.Random(0)
    large = [rows for rows in hotels.values() if len(rows) >= SHOWN + LEAST_OTHERS]
    for number, rows in enumerate(tqdm(large, "blend", mininterval=5)):
        rng.shuffle(rows)
        reviews = [review_of(row) for row in rows[:SHOWN]]
        survey = Survey(pipeline.models, reviews, pipeline.analyse(reviews), "hotel")
        for facet, about in FACETS["hotel"].items():
            others = [row["ratings"][facet] for row in rows[SHOWN:] if facet in row["ratings"]]
            (answers,) = survey.dimensions(about.wordings[:1]).values()
            for name, meant in (("facet", facet), ("dimension", None)) if len(others) >= LEAST_OTHERS else ():
                table = evidence(survey, answers, meant)
                found[name] += [[number, np.mean(others), *table[:size].sum(0)] for size in SIZES]
    # Without a mention there is no score to be right about.
    return {name: np.array([row for row in rows if row[4]]) for name, rows in found.items()}


def fit(rows: Array) -> Blend:
    def surprise(logs: Array) -> float:
        mean, spread = Blend(*np.exp(logs)).estimate(rows[:, 2:])
        return float(np.mean(np.log(spread) + ((rows[:, 1] - mean) / spread) ** 2 / 2))

    return Blend(*np.exp(minimize(surprise, np.log(START), bounds=[(-7, 5)] * len(START)).x).round(4).tolist())


def coverage(rows: Array) -> dict[int, float]:
    """How often the 90% interval holds the truth, by number of reviews, for hotels that the blend has not seen."""
    halves, inside = rows[:, 0] % 2 == 0, np.zeros(len(rows), bool)
    for half in (halves, ~halves):
        mean, spread = fit(rows[~half]).estimate(rows[half, 2:])
        inside[half] = np.abs(rows[half, 1] - mean) <= Z_90 * spread
    return {size: round(float(inside[np.abs(rows[:, 2] - size) <= 1].mean()), 3) for size in SIZES}


def train(data: Path, models: Path) -> None:
    found = cases(data, Pipeline(shipped=models))
    (models / "blend.json").write_text(json.dumps({name: asdict(fit(rows)) for name, rows in found.items()}, indent=2))
    for name, rows in found.items():
        print(f"{name} blend: {len(set(rows[:, 0]))} hotels, coverage of the 90% interval {coverage(rows)}")
