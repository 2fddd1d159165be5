"""The thesis's tables 3.4 to 3.9, and its methods beside the default model."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from sklearn.preprocessing import FunctionTransformer

from facetlens.evaluation.errors import errors, macro_mae, mae, majority
from facetlens.rating import OVERALL, Document, Rater
from facetlens.thesis.corpus import Corpus
from facetlens.thesis.extraction import Collocations, TermExtractor
from facetlens.thesis.inquirer import Inquirer
from facetlens.thesis.method import TermCounter, learner
from facetlens.thesis.selectors import SELECTORS, Floats

Guesses = Mapping[str, Floats]
"""For each facet, a rating for each test review."""

MAJORITY, RAW = "Majority class", "Raw classify"
BATCH = 100


class Table(NamedTuple):
    title: str
    columns: list[str]
    rows: dict[str, list[float | None]]


class Experiments:
    """Keeps each method's guesses on one corpus, for `side_by_side`."""

    def __init__(self, corpus: Corpus, on_step: Callable[[str], None] = lambda step: None) -> None:
        self.corpus, self.on_step = corpus, on_step
        self.facets = corpus.facets()
        self.given = {facet: corpus.ratings(corpus.train, facet) for facet in self.facets}
        self.truth = {facet: corpus.ratings(corpus.test, facet) for facet in self.facets}
        self.levels = np.unique(self.truth[OVERALL].round())
        usual = {facet: np.full(len(corpus.test), majority(given)) for facet, given in self.given.items()}
        self.guesses: dict[str, Guesses] = {MAJORITY: usual}

    def run_thesis(self, inquirer: Inquirer, share: float, words: bool) -> list[Table]:
        counters = {name: TermCounter(selector(share), inquirer, words=words) for name, selector in SELECTORS.items()}
        terms = self._extract("frequency")
        for name, counter in {RAW: TermCounter(), **counters}.items():
            self.on_step(f"Training {name}")
            self.guesses[name] = self._learn(counter, terms, self.facets)

        self.on_step("Training without enriched sentiment patterns")
        sentiment: dict[str, list[float | None]] = {}
        for name, selector in SELECTORS.items():
            others = [
                TermCounter(selector(share), lexicon, enriched=False, words=words) for lexicon in (inquirer, None)
            ]
            runs = [self.guesses[name], *(self._learn(counter, terms, [OVERALL]) for counter in others)]
            sentiment[name] = [self._error(guesses, OVERALL) for guesses in runs]
        collocations = {
            "None": self._learn(counters["RRMV"], self._extract(None), [OVERALL]),
            "Frequency": self.guesses["RRMV"],
            "PMI": self._learn(counters["RRMV"], self._extract("pmi"), [OVERALL]),
        }

        maes = {
            name: {facet: self._error(guesses, facet) for facet in self.facets}
            for name, guesses in self.guesses.items()
        }
        by_level = ["MAE", *(f"{level:g}" for level in self.levels)]
        return [
            Table(
                "3.4 Baselines",
                ["Facet", MAJORITY, RAW],
                {facet: [maes[MAJORITY][facet], maes[RAW][facet]] for facet in self.facets},
            ),
            Table(
                "3.5 Pattern selection",
                ["Facet", "Lowest baseline", *SELECTORS],
                {
                    facet: [
                        min(maes[MAJORITY][facet], maes[RAW][facet]),
                        *(maes[name][facet] for name in SELECTORS),
                    ]
                    for facet in self.facets
                },
            ),
            Table(
                "3.6 Overall rating, by true rating",
                ["Method", *by_level],
                {name: self._by_level(self.guesses[name], OVERALL) for name in SELECTORS},
            ),
            Table("3.7 Sentiment patterns, overall rating", ["Method", "Enriched", "Simple", "None"], sentiment),
            Table(
                "3.8 Collocations, overall rating by RRMV",
                ["Collocations", *by_level],
                {name: self._by_level(guesses, OVERALL) for name, guesses in collocations.items()},
            ),
            Table(
                "3.9 Every facet, by true rating",
                ["Facet and method", *by_level],
                {
                    f"{facet} {name}": self._by_level(self.guesses[name], facet)
                    for facet in self.facets
                    for name in SELECTORS
                },
            ),
        ]

    def run_default(self) -> None:
        """The shipped model, from the words alone. It is not trained on this corpus."""
        from facetlens.pipeline import Pipeline

        pipeline = Pipeline()
        stars: list[dict[str, float]] = []
        for start in range(0, len(self.corpus.test), BATCH):
            self.on_step(f"Rating with the default model: {start:,} of {len(self.corpus.test):,}")
            reviews = [replace(review, stars=None, ratings={}) for review in self.corpus.test[start : start + BATCH]]
            for rated in pipeline.report(reviews, pipeline.analyse(reviews), "hotel", []):
                stars.append(
                    {name: rating.stars for name, rating in (rated.facets | {OVERALL: rated.overall}).items() if rating}
                )
        # A review that the model skips gets the majority's rating, so that every method is judged on the same reviews.
        self.guesses["Default model"] = {
            facet: np.array([row[facet] * self.corpus.scale / 5 if facet in row else usual[0] for row in stars])
            for facet, usual in self.guesses[MAJORITY].items()
            if any(facet in row for row in stars)
        }

    def side_by_side(self) -> Table:
        facets, entities = self.facets[1:], self.corpus.test_entities
        # Resampling a handful of entities says nothing, so then the interval resamples reviews.
        groups = np.array(entities if len(set(entities)) >= 10 else range(len(entities)))
        rows: dict[str, list[float | None]] = {}
        for name, guesses in self.guesses.items():
            overall = errors(self.truth[OVERALL], guesses[OVERALL], groups)
            rows[name] = [overall.mae.value, overall.mae.low, overall.mae.high, overall.macro_mae.value]
            complete = facets and guesses.keys() >= set(facets)
            for measure in (mae, macro_mae):
                rows[name].append(fmean(self._error(guesses, facet, measure) for facet in facets) if complete else None)
        return Table(
            "Side by side", ["Method", "Overall MAE", "95% from", "to", "Macro", "Facet MAE", "Facet macro"], rows
        )

    def _extract(self, collocations: Collocations) -> tuple[Any, Any]:
        self.on_step(f"Extracting patterns, with {collocations or 'no'} collocations")
        train, test = ([Document(review) for review in reviews] for reviews in (self.corpus.train, self.corpus.test))
        extractor = TermExtractor(collocations)
        return extractor.fit_transform(train), extractor.transform(test)

    def _learn(self, counter: TermCounter, terms: tuple[Any, Any], facets: list[str]) -> Guesses:
        """As `baccianella`, on terms that are already extracted."""
        rater = Rater(FunctionTransformer(), learner(counter))
        return rater.fit(terms[0], {facet: self.given[facet] for facet in facets}).predict(terms[1])

    def _error(self, guesses: Guesses, facet: str, measure: Callable[[Floats, Floats], float] = mae) -> float:
        known = ~np.isnan(self.truth[facet])
        return measure(self.truth[facet][known], guesses[facet][known])

    def _by_level(self, guesses: Guesses, facet: str) -> list[float | None]:
        truth, guess = self.truth[facet], guesses[facet]
        levels = [truth.round() == level for level in self.levels]
        return [
            self._error(guesses, facet),
            *(mae(truth[rows], guess[rows]) if rows.any() else None for rows in levels),
        ]
