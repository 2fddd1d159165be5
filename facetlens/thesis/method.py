"""The whole method, as a configuration of the one rater."""

from collections.abc import Sequence
from typing import Any, Self

from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.utils.validation import check_is_fitted

from facetlens.errors import InputError
from facetlens.rating import Rater
from facetlens.thesis.extraction import Collocations, TermExtractor, Terms
from facetlens.thesis.inquirer import Inquirer, sentiment_pattern
from facetlens.thesis.learning import LogTfidf, RoundedSVR
from facetlens.thesis.selectors import PatternSelector


class TermCounter(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Counts words, the patterns that `selector` keeps, and the sentiment patterns of those.

    Args:
        selector: None for no patterns at all, which is the thesis's "raw classify" baseline.
        inquirer: None for no sentiment patterns.
        enriched: "virtue positive staff" and not just "positive staff".
        words: False for patterns alone.
    """

    def __init__(
        self,
        selector: PatternSelector | None = None,
        inquirer: Inquirer | None = None,
        enriched: bool = True,
        words: bool = True,
    ) -> None:
        self.selector = selector
        self.inquirer = inquirer
        self.enriched = enriched
        self.words = words

    def fit(self, reviews: Sequence[Terms], y: Any) -> Self:
        self.fit_transform(reviews, y)
        return self

    def fit_transform(self, reviews: Sequence[Terms], y: Any) -> Any:
        self.selected_: dict[str, list[str]] = {}
        patterns = {pattern.phrase: pattern for terms in reviews for pattern in terms.patterns} if self.selector else {}
        if patterns:
            columns = CountVectorizer(analyzer=list)
            counts = columns.fit_transform([pattern.phrase for pattern in terms.patterns] for terms in reviews)
            for phrase in clone(self.selector).fit(counts, y).get_feature_names_out(columns.get_feature_names_out()):
                sentiment = self.inquirer and sentiment_pattern(patterns[phrase], self.inquirer, enriched=self.enriched)
                self.selected_[phrase] = [f"={phrase}", f"~{sentiment}"] if sentiment else [f"={phrase}"]
        if not self.selected_ and not (self.words and any(terms.words for terms in reviews)):
            raise InputError("The reviews are too few or too short to learn from.")
        self.columns_ = CountVectorizer(analyzer=list)
        return self.columns_.fit_transform(map(self._kept, reviews))

    def transform(self, reviews: Sequence[Terms]) -> Any:
        check_is_fitted(self)
        return self.columns_.transform(map(self._kept, reviews))

    def _kept(self, terms: Terms) -> list[str]:
        patterns = [term for pattern in terms.patterns for term in self.selected_.get(pattern.phrase, ())]
        return terms.words + patterns if self.words else patterns

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        return tags


def learner(counter: TermCounter) -> Pipeline:
    """What is fitted for each facet, since the ratings choose the patterns."""
    return make_pipeline(counter, LogTfidf(), RoundedSVR())


def baccianella(
    selector: PatternSelector | None, inquirer: Inquirer | None = None, collocations: Collocations = "frequency"
) -> Rater:
    return Rater(TermExtractor(collocations), learner(TermCounter(selector, inquirer)))
