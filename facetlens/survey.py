"""One entity's reviews, ready to be asked about any facet or dimension."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from facetlens.analysis import Analysis, review_id
from facetlens.arrays import Array
from facetlens.loading import Models, facet_named
from facetlens.opinions.facets import FACETS
from facetlens.opinions.reading import Answers, Shelf, words_of
from facetlens.rating import OVERALL, Rater
from facetlens.records import Kind, Review
from facetlens.results import Polarity, Quote

# Stars and words contradict each other when this far apart on the scale of 1 to 5.
CONTRADICTION = 2.5
QUOTE_CHARACTERS = 300
# A mention this sure, with a score beyond this, leaves no doubt. Reviewers often rate well what they mildly fault.
SURE, PLAIN = 0.97, 0.99


@dataclass(frozen=True, slots=True)
class Ratings:
    """By review: the most likely level, and the expected value."""

    stars: Array
    scores: Array
    scale: int
    trained: bool = True
    """A trained rater gives an estimate even for a review that does not mention the facet."""

    def held_to(self, answers: Answers) -> "Ratings":
        """A facet shown beside plain complaints alone is never rated above the middle, nor beside praise below it."""
        middle, said = (self.scale + 1) // 2, answers.scores * (answers.chance > SURE)
        bounds = np.where(said > PLAIN, middle, -np.inf), np.where(said < -PLAIN, middle, np.inf)
        return replace(self, stars=self.stars.clip(*bounds), scores=self.scores.clip(*bounds))


class Survey:
    """Arrays and answers have a row for each review that was read, not for skipped ones."""

    def __init__(self, models: Models, reviews: Sequence[Review], analyses: Sequence[Analysis], kind: Kind) -> None:
        self.models, self.kind = models, kind
        self.given = list(zip(reviews, analyses, strict=True))
        self.reviews = [review for review, analysis in self.given if not analysis.skipped]
        self.analyses = [analysis for analysis in analyses if not analysis.skipped]
        self.shelf = Shelf([analysis.reading for analysis in self.analyses])
        self.stars = np.array([review.stars_of_five for review in self.reviews], float)

    @cached_property
    def shipped(self) -> dict[str, Ratings]:
        """Overall, and for a hotel its facets."""
        facets = self.models.rater.levels_ if self.kind == "hotel" else [OVERALL]
        return _rated(self.models.rater, {f: [a.shares[f] for a in self.analyses] for f in facets}, self.stars)

    @cached_property
    def shown(self) -> dict[str, Ratings]:
        """A user's own model has the last word on the facets that it rates."""
        own = self.models.own
        if not own:
            return self.shipped
        top = own.levels_[OVERALL][-1] if OVERALL in own.levels_ else np.nan
        stars = np.array([np.nan if r.stars is None else r.stars * top / (r.scale or 5) for r in self.reviews])
        return self.shipped | _rated(own, {f: [a.own_shares[f] for a in self.analyses] for f in own.levels_}, stars)

    @cached_property
    def standing(self) -> Array:
        """Each reviewer's verdict from 1 to 5: the mean of their stars and their words, or their words alone."""
        words = self.shipped[OVERALL].scores
        return np.where(np.isnan(self.stars), words, (self.stars + words) / 2)

    @cached_property
    def contradictions(self) -> Array:
        return np.asarray(np.abs(self.stars - self.shipped[OVERALL].scores) >= CONTRADICTION)

    def dimensions(self, texts: Sequence[str]) -> dict[str, Answers]:
        return dict(zip(texts, self.shelf.ask([self.models.encoder.query(text) for text in texts]), strict=True))

    def facets(self) -> list[tuple[str, str, Answers, Ratings]]:
        """The name, label, answers and ratings of each facet."""
        built_in = FACETS[self.kind]
        facets = built_in | {name: facet_named(name) for name in self.shown if name not in (OVERALL, *built_in)}
        found = self.shelf.ask([self.models.encoder.query(*facet.wordings) for facet in facets.values()])
        return [
            (
                name,
                facet.label,
                answers,
                self.shown[name].held_to(answers) if name in self.shown else self.from_opinions(answers),
            )
            for (name, facet), answers in zip(facets.items(), found, strict=True)
        ]

    def from_opinions(self, answers: Answers) -> Ratings:
        """With no trained rater for it, what is said of a thing sets its rating, and the overall verdict shades it."""
        scores = 3 + 1.5 * answers.scores + 0.25 * (self.standing - 3)
        return Ratings(np.rint(scores), scores, 5, trained=False)

    def quote(self, row: int, polarity: Polarity, passage: np.void | None = None) -> Quote:
        """A passage of a review, or else its opening."""
        review = self.reviews[row]
        words = (review.text or review.title)[:QUOTE_CHARACTERS] if passage is None else words_of(review, passage)
        return Quote(words, polarity, review_id(review), review.date, review.url)


def _rated(rater: Rater, stored: dict[str, list[list[float]]], stars: Array) -> dict[str, Ratings]:
    levels = rater.levels_
    shares = rater.given_stars({f: np.reshape(rows, (-1, len(levels[f]))) for f, rows in stored.items()}, stars)
    scale = int(np.ceil(max(own[-1] for own in levels.values())))
    return {f: Ratings(rater.median(f, s), s @ levels[f], scale) for f, s in shares.items()}
