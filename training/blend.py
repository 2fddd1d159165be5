"""Fit the ranking's blend: from a few of a hotel's reviews, predict how its other guests rate and speak of it."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.optimize import minimize
from tqdm import tqdm

from facetlens.arrays import Array
from facetlens.opinions.facets import FACETS
from facetlens.pipeline import Pipeline
from facetlens.ranking.blend import Blend, evidence
from facetlens.ranking.cells import Z_90
from facetlens.survey import Survey
from training.corpora import rated_reviews, use_of
from training.rater import Row, review_of
from training.topics import domains

SHOWN, LEAST_OTHERS, MOST_READ, LEAST_MENTIONS = 30, 25, 50, 6
SIZES = (3, 10, 30)
START = (4, 3, 10, 3.5, 1, 0.02, 0.5, 0.1)


def cases(data: Path, pipeline: Pipeline) -> dict[str, Array]:
    """For each kind of truth, rows of: the hotel's number, the truth, and the four totals of its evidence."""
    hotels = defaultdict(list)
    for row in rated_reviews(data):
        if row["source"] == "hotels" and use_of(row) != "train":
            hotels[row["entity"]].append(row)
    found: dict[str, list[list[float]]] = defaultdict(list)
    rng = random.Random(0)
    large = [rows for rows in hotels.values() if len(rows) >= SHOWN + LEAST_OTHERS]
    for number, rows in enumerate(tqdm(large, "blend", mininterval=5)):
        rng.shuffle(rows)
        for name, truth, table in _truths(pipeline, rows, read_others=number % 2 == 0):
            # Without a mention there is no score to be right about.
            found[name] += [[number, truth, *table[:size].sum(0)] for size in SIZES if table[:size, 2].any()]
    return {name: np.array(rows) for name, rows in found.items()}


def _truths(pipeline: Pipeline, rows: Sequence[Row], read_others: bool) -> Iterator[tuple[str, float, Array]]:
    def survey(some: Sequence[Row]) -> Survey:
        reviews = [review_of(row) for row in some]
        return Survey(pipeline.models, reviews, pipeline.analyse(reviews), "hotel")

    shown = survey(rows[:SHOWN])
    for facet, about in FACETS["hotel"].items():
        if len(given := [row["ratings"][facet] for row in rows[SHOWN:] if facet in row["ratings"]]) >= LEAST_OTHERS:
            (answers,) = shown.dimensions(about.wordings[:1]).values()
            yield "facet", fmean(given), evidence(shown, answers, facet)
            yield "ratings", fmean(given), evidence(shown, answers, None)
    if read_others:
        others, names = survey(rows[SHOWN : SHOWN + MOST_READ]), [t.wishes[0] for t in domains()["hotel"].values()]
        for answers, said in zip(shown.dimensions(names).values(), others.dimensions(names).values(), strict=True):
            if said.mentioned.sum() >= LEAST_MENTIONS:
                yield (
                    "opinions",
                    fmean(others.from_opinions(said).scores[said.mentioned]),
                    evidence(shown, answers, None),
                )


def fit(rows: Array) -> Blend:
    def surprise(logs: Array) -> float:
        mean, spread = Blend(*np.exp(logs)).estimate(rows[:, 2:])
        return float(np.mean(np.log(spread) + ((rows[:, 1] - mean) / spread) ** 2 / 2))

    return Blend(*np.exp(minimize(surprise, np.log(START), bounds=[(-7, 5)] * len(START)).x).round(4).tolist())


def coverage(rows: Array) -> dict[int, float]:
    """How often the 90% interval holds the truth, by number of reviews, for hotels that the blend has not seen."""
    halves, inside = rows[:, 0] % 4 < 2, np.zeros(len(rows), bool)
    for half in (halves, ~halves):
        mean, spread = fit(rows[~half]).estimate(rows[half, 2:])
        inside[half] = np.abs(rows[half, 1] - mean) <= Z_90 * spread
    return {size: round(float(inside[np.abs(rows[:, 2] - size) <= 1].mean()), 3) for size in SIZES}


def train(data: Path, models: Path) -> None:
    truths = cases(data, Pipeline(shipped=models))
    # Ratings alone mostly follow the overall stars, and would teach the blend to ignore what is said.
    # Opinions are twice as many, so ratings count twice.
    found = {"facet": truths["facet"], "dimension": np.vstack([*[truths["ratings"]] * 2, truths["opinions"]])}
    (models / "blend.json").write_text(json.dumps({name: asdict(fit(rows)) for name, rows in found.items()}, indent=2))
    for name, rows in found.items():
        print(f"{name} blend: {len(set(rows[:, 0]))} hotels, coverage of the 90% interval {coverage(rows)}")
