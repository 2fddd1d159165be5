"""The whole of FacetLens, with no server: analyse reviews once, then report, summarise and compare."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from facetlens import limits
from facetlens.analysis import Analysis, Candidate
from facetlens.language import identify
from facetlens.loading import SHIPPED, Models, facet_queries
from facetlens.opinions.encoder import Encoded
from facetlens.opinions.facets import SIGNS
from facetlens.opinions.hazards import hazards_in
from facetlens.opinions.phrases import judged, patterns_in
from facetlens.ranking.comparison import compare
from facetlens.rating import Document, Rater, encoder_features
from facetlens.records import Dimension, Kind, Method, Review
from facetlens.report import report
from facetlens.results import Comparison, RatedReview, Summary
from facetlens.summary import summarise
from facetlens.survey import Survey

LEAST_SIGNS = 0.25


class Pipeline:
    """Safe to share between threads. `model` is a file from `facetlens train`."""

    def __init__(self, model: Path | None = None, shipped: Path = SHIPPED) -> None:
        self.models = Models(shipped, model)

    def analyse(self, reviews: Sequence[Review], on_stage: Callable[[str], None] = lambda _: None) -> list[Analysis]:
        on_stage("language")
        analyses = self.filter_language(reviews)
        on_stage("patterns")
        analyses = self.extract_patterns(reviews, analyses)
        on_stage("rating")
        return self.rate(reviews, analyses)

    def filter_language(self, reviews: Sequence[Review]) -> list[Analysis]:
        return [_screened(review) for review in reviews]

    def extract_patterns(self, reviews: Sequence[Review], analyses: Sequence[Analysis]) -> list[Analysis]:
        return [a if a.skipped else replace(a, patterns=patterns_in(r)) for r, a in zip(reviews, analyses, strict=True)]

    def rate(self, reviews: Sequence[Review], analyses: Sequence[Analysis]) -> list[Analysis]:
        read = self._read(reviews, analyses)
        shipped, own = (self._shares(rater, reviews, analyses, read) for rater in (self.models.rater, self.models.own))
        return [
            Analysis(
                analysis.language,
                None,
                phrases=judged(analysis.patterns, review, read[i], self.models.opinion_words),
                hazards=hazards_in(review, read[i]),
                shares=shipped[i],
                own_shares=own[i],
                reading=read[i].reading,
            )
            if i in read
            else Analysis(analysis.language, analysis.skipped or "empty")
            for i, (review, analysis) in enumerate(zip(reviews, analyses, strict=True))
        ]

    def documents(self, reviews: Sequence[Review], facets: Iterable[str]) -> list[Document | None]:
        """What a `Rater` of these facets is fitted on and predicts from; None for a skipped review."""
        analyses = self.extract_patterns(reviews, self.filter_language(reviews))
        found = self._documents(facets, reviews, analyses, self._read(reviews, analyses))
        return [found.get(i) for i in range(len(reviews))]

    def kind_of(self, analyses: Sequence[Analysis]) -> Kind:
        words = [set(analysis.reading.tokens["id"].tolist()) for analysis in analyses if not analysis.skipped]
        signs = {kind: set(self.models.encoder.word_ids(signs)) for kind, signs in SIGNS.items()}
        counts = {kind: sum(min(2, len(ids & own)) for own in words) for kind, ids in signs.items()}
        best = max(counts, key=counts.__getitem__)
        return best if counts[best] > LEAST_SIGNS * len(words) else "other"

    def report(
        self, reviews: Sequence[Review], analyses: Sequence[Analysis], kind: Kind, dimensions: Sequence[str] = ()
    ) -> list[RatedReview]:
        return report(Survey(self.models, reviews, analyses, kind), dimensions)

    def summarise(
        self, reviews: Sequence[Review], analyses: Sequence[Analysis], kind: Kind, dimensions: Sequence[str] = ()
    ) -> Summary:
        return summarise(Survey(self.models, reviews, analyses, kind), dimensions)

    def compare(
        self,
        candidates: Sequence[Candidate],
        dimensions: Sequence[Dimension],
        method: Method = "default",
        since: datetime.date | None = None,
        until: datetime.date | None = None,
    ) -> Comparison:
        return compare(self.models, candidates, dimensions, method, since, until)

    def _read(self, reviews: Sequence[Review], analyses: Sequence[Analysis]) -> dict[int, Encoded]:
        wanted = [i for i, analysis in enumerate(analyses) if not analysis.skipped]
        encoded = self.models.encoder.read([reviews[i] for i in wanted])
        return {i: one for i, one in zip(wanted, encoded, strict=True) if len(one.offsets)}

    def _documents(
        self, facets: Iterable[str], reviews: Sequence[Review], analyses: Sequence[Analysis], read: dict[int, Encoded]
    ) -> dict[int, Document]:
        if not read:
            return {}
        rows = encoder_features(list(read.values()), facet_queries(self.models.encoder, facets))
        return {i: Document(reviews[i], analyses[i].patterns, row) for i, row in zip(read, rows, strict=True)}

    def _shares(
        self, rater: Rater | None, reviews: Sequence[Review], analyses: Sequence[Analysis], read: dict[int, Encoded]
    ) -> dict[int, dict[str, list[float]]]:
        shares = {}
        if rater and read:
            shares = rater.predict_proba(list(self._documents(rater.levels_, reviews, analyses, read).values()))
        rounded = {facet: values.astype(np.float64).round(4).tolist() for facet, values in shares.items()}
        return {i: {facet: values[row] for facet, values in rounded.items()} for row, i in enumerate(read)}


def _screened(review: Review) -> Analysis:
    if len(review.title) + len(review.text) > limits.REVIEW_CHARACTERS:
        return Analysis(None, "too_long")
    if not any(map(str.isalpha, review.words)):
        return Analysis(None, "empty")
    language = identify(review.words)
    return Analysis(language, None if language == "en" else "language")
