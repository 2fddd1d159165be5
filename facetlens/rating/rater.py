"""The one rater. The shipped model, a user's own and Baccianella's method are all configurations of it."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import KFold
from sklearn.svm import LinearSVC

from facetlens.arrays import Array
from facetlens.errors import InputError
from facetlens.rating.features import Document, terms

OVERALL = "overall"
MOST_LEVELS = 11
FOLDS = 4


class Rater(BaseEstimator):  # type: ignore[misc]
    """Rates documents on every facet that it was fitted on.

    By default, linear models read the tf-idf of `terms`. Their held-out outputs and the encoder's are stacked by
    a logistic regression for each facet, whose median is the rating: the median minimises the absolute error.

    Args:
        vectorizer: Turns documents into a matrix, in place of the default one.
        learner: A regressor or pipeline, fitted for each facet on that matrix. Its output is rounded to the nearest
            rank, and nothing is stacked. Such a rater cannot be saved.
        balance: From 0 to 1: how far rare levels are weighted up, toward the macro error. Facets get a fifth of it.
    """

    def __init__(self, vectorizer: Any = None, learner: Any = None, balance: float = 0.65) -> None:
        self.vectorizer = vectorizer
        self.learner = learner
        self.balance = balance

    def fit(self, documents: Sequence[Document], ratings: Mapping[str, ArrayLike]) -> Self:
        """`ratings` has a value for each facet and document, NaN where the reviewer gave none."""
        given = {facet: np.asarray(values, float) for facet, values in ratings.items()}
        self.levels_ = {facet: _levels(facet, values) for facet, values in given.items()}
        ranks = {facet: _nearest(self.levels_[facet], values) for facet, values in given.items()}
        self.vectorizer_ = clone(self.vectorizer or default_vectorizer(min_df=2 + len(documents) // 50_000))
        matrix = self.vectorizer_.fit_transform(documents)
        if self.learner is not None:
            self.learners_ = {f: clone(self.learner).fit(matrix[r >= 0], r[r >= 0] + 1) for f, r in ranks.items()}
            return self

        read = np.array([document.encoded is not None for document in documents])
        read |= not read.any()
        held_out = self._fit_words(matrix, _targets(ranks), read)
        self._stack(
            _joined(held_out, [d for d, r in zip(documents, read, strict=True) if r]),
            {f: r[read] for f, r in ranks.items()},
        )
        return self

    def _stack(self, features: Array, ranks: Mapping[str, Array]) -> None:
        self.stackers_ = {
            facet: _stacker(features, rank, self.balance / (1 if facet == OVERALL else 5))
            for facet, rank in ranks.items()
        }
        self.with_stars_ = {}
        if OVERALL in ranks:
            shares, known = self._shares(features), ranks[OVERALL] >= 0
            stars = self.levels_[OVERALL][ranks[OVERALL]]
            for facet in ranks.keys() - {OVERALL}:
                self.with_stars_[facet] = _stacker(self._beside(shares, facet, stars)[known], ranks[facet][known], 0)

    def predict(self, documents: Sequence[Document]) -> dict[str, Array]:
        return {facet: self.median(facet, shares) for facet, shares in self.predict_proba(documents).items()}

    def predict_proba(self, documents: Sequence[Document]) -> dict[str, Array]:
        """For each facet, documents by levels."""
        matrix = self.vectorizer_.transform(documents)
        if self.learner is None:
            return self._shares(_joined(self._read_words(matrix), documents))
        sizes = {facet: len(levels) for facet, levels in self.levels_.items()}
        ranks = {facet: np.rint(learner.predict(matrix)).astype(int) for facet, learner in self.learners_.items()}
        return {facet: np.eye(sizes[facet])[rank.clip(1, sizes[facet]) - 1] for facet, rank in ranks.items()}

    def given_stars(self, shares: Mapping[str, Array], stars: Array) -> dict[str, Array]:
        """Sharpen the facets of `predict_proba` by the reviewers' overall stars, where those are not NaN."""
        sharpened, known = dict(shares), ~np.isnan(stars)
        for facet in self.with_stars_.keys() & shares.keys() if known.any() else ():
            better = self._spread(facet, self.with_stars_[facet], self._beside(shares, facet, np.nan_to_num(stars)))
            sharpened[facet] = np.where(known[:, None], better, shares[facet])
        return sharpened

    def median(self, facet: str, shares: Array) -> Array:
        return np.asarray(self.levels_[facet][(shares.cumsum(-1) >= 0.5).argmax(-1)])

    def _fit_words(self, matrix: Any, targets: Array, read: Array) -> Array:
        """Fit the linear models, and return for each read document the outputs of ones that have not seen it."""
        rows = np.flatnonzero(read)
        folds = [rows] if read.mean() < 0.3 else [rows[f] for _, f in KFold(min(FOLDS, len(rows))).split(rows)]
        weights = np.zeros((matrix.shape[1], targets.shape[1]), np.float32)
        self.intercept_ = np.zeros(targets.shape[1], np.float32)
        outputs = np.zeros(targets.shape, np.float32)
        for fold in folds:
            for column, target in enumerate(targets.T):
                known = ~np.isnan(target)
                known[fold] = False
                if known.any():
                    coef, intercept = _linear(matrix[known], target[known])
                    outputs[fold, column] = matrix[fold] @ coef + intercept
                    weights[:, column] += coef / len(folds)
                    self.intercept_[column] += intercept / len(folds)
        # A byte for each weight is as accurate, and a quarter of the memory.
        self.step_ = np.abs(weights).max(0).clip(1e-9) / 127
        self.coef_ = np.rint(weights / self.step_).astype(np.int8)
        return outputs[read]

    def _read_words(self, matrix: Any) -> Array:
        """The linear models' outputs. A plain product would first turn every weight into a float."""
        used, columns = np.unique(matrix.indices, return_inverse=True)
        narrow = csr_array((matrix.data, columns, matrix.indptr), (matrix.shape[0], len(used)))
        return np.asarray(narrow @ self.coef_[used] * self.step_ + self.intercept_)

    def _shares(self, features: Array) -> dict[str, Array]:
        return {facet: self._spread(facet, stacker, features) for facet, stacker in self.stackers_.items()}

    def _spread(self, facet: str, stacker: LogisticRegression, features: Array) -> Array:
        shares = np.zeros((len(features), len(self.levels_[facet])), np.float32)
        shares[:, stacker.classes_] = stacker.predict_proba(features)
        return shares

    def _beside(self, shares: Mapping[str, Array], facet: str, stars: Array) -> Array:
        """What the words say, beside the stars. Stars between two levels are shared out between them."""
        levels = self.levels_[OVERALL]
        steps = [np.interp(stars, levels, row) for row in np.eye(len(levels))]
        return np.column_stack([np.log(shares[facet] + 1e-3), np.log(shares[OVERALL] + 1e-3), 5 * np.transpose(steps)])


def default_vectorizer(**settings: Any) -> TfidfVectorizer:
    return TfidfVectorizer(analyzer=terms, sublinear_tf=True, max_features=300_000, dtype=np.float32, **settings)


def _levels(facet: str, values: Array) -> Array:
    """The ratings that occur or, on a fine scale such as 0 to 100, even steps through them."""
    levels = np.unique(values[~np.isnan(values)])
    if len(levels) < 2:
        raise InputError(f"The reviews need at least two different ratings for {facet!r} to learn from.")
    return levels if len(levels) <= MOST_LEVELS else np.linspace(levels[0], levels[-1], MOST_LEVELS - (levels[0] == 1))


def _nearest(levels: Array, values: Array) -> Array:
    """The index of each value's level; -1 for NaN."""
    return np.where(np.isnan(values), -1, np.abs(values[:, None] - levels).argmin(1))


def _targets(ranks: Mapping[str, Array]) -> Array:
    """Ratings are learnt a step at a time, since what tells 4 from 5 is not what tells 1 from 2.

    A facet is learnt as its distance from the overall rating, and by the two top steps, where most reviews are.
    """
    values = {facet: np.where(rank < 0, np.nan, rank * 4 / rank.max()) for facet, rank in ranks.items()}
    columns = [2 * (value - values.get(OVERALL, 0)) for facet, value in values.items() if facet != OVERALL]
    for facet, value in values.items():
        steps = (0.5, 1.5, 2.5, 3.5) if facet == OVERALL else (2.5, 3.5)
        columns += [np.where(np.isnan(value), np.nan, value > step) for step in steps]
    return np.column_stack(columns).astype(np.float32)


def _linear(matrix: Any, target: Array) -> tuple[Array, float]:
    if len(np.unique(target)) == 2:
        step = LinearSVC(C=0.15, dual=True, tol=0.1, random_state=0).fit(matrix, target > target.min())
        return 2 * step.coef_[0], 2 * step.intercept_[0]
    ridge = Ridge(8.0, solver="sparse_cg", tol=1e-2).fit(matrix, target)
    return ridge.coef_, ridge.intercept_


def _joined(outputs: Array, documents: Sequence[Document]) -> Array:
    encoded = [document.encoded for document in documents if document.encoded is not None]
    return np.hstack([outputs, encoded]) if encoded else outputs


def _stacker(features: Array, ranks: Array, balance: float) -> LogisticRegression:
    features, ranks = features[ranks >= 0], ranks[ranks >= 0]
    weights = np.bincount(ranks)[ranks] ** -float(balance)
    centre = features.mean(0)
    stacker = LogisticRegression(C=0.1, max_iter=300, tol=5e-4).fit(features - centre, ranks, weights / weights.mean())
    # Centring speeds up the fit; folding it back in leaves nothing else to store.
    stacker.intercept_ -= stacker.coef_ @ centre
    return stacker
