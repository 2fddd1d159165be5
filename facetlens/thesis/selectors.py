"""The four ways to choose patterns. `X` counts each pattern in each review, and `y` is the review's rank."""

from abc import abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import xlogy
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

Floats = NDArray[np.float64]


class PatternSelector(SelectorMixin, BaseEstimator):  # type: ignore[misc]
    """Keeps the best `share` of the patterns that are in two reviews or more. `scores_` is higher for better ones."""

    def __init__(self, share: float = 0.1) -> None:
        self.share = share

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, accept_sparse="csr", y_numeric=True)
        if not 0 < self.share <= 1:
            raise ValueError(f"share must be above 0 and at most 1, not {self.share}")
        ranks = np.unique(y)
        members = (y[:, None] == ranks).astype(float)
        counts = np.asarray((X > 0).T @ members)  # for each pattern, the reviews of each rank that have it
        self.scores_, homes = self._score(counts, ranks.astype(float), members.sum(axis=0))
        reviews = counts.sum(axis=1)
        # Among equals, and many patterns have no variance at all, the more frequent comes first.
        order = np.lexsort((-reviews, -self.scores_.round(12)))
        order = order[reviews[order] >= 2]
        if homes is not None:
            turns = np.empty(len(order), int)
            for home in np.unique(homes):
                own = homes[order] == home
                turns[own] = np.arange(own.sum())
            order = order[np.argsort(turns, kind="stable")]
        self.support_ = np.zeros(X.shape[1], bool)
        self.support_[order[: max(1, round(self.share * len(order)))]] = True
        return self

    @abstractmethod
    def _score(self, counts: Floats, ranks: Floats, sizes: Floats) -> tuple[Floats, NDArray[np.intp] | None]:
        """Each pattern's score and, for a round robin, the index of the rank whose turn it is chosen in."""

    def _get_support_mask(self) -> NDArray[np.bool_]:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


class MinimumVariance(PatternSelector):
    """Patterns whose reviews lie close together on the scale."""

    def _score(self, counts: Floats, ranks: Floats, sizes: Floats) -> tuple[Floats, None]:
        return -_moments(counts, ranks)[1], None


class RoundRobinMinimumVariance(PatternSelector):
    """Each rank in turn takes the pattern of least variance among those whose mean is nearest to it."""

    def _score(self, counts: Floats, ranks: Floats, sizes: Floats) -> tuple[Floats, NDArray[np.intp]]:
        means, variances = _moments(counts, ranks)
        return -variances, nearest(means, ranks)


class OrdinalInformationGain(PatternSelector):
    """The information gain summed over every cut of the scale into lower and higher ranks (equation 3.5)."""

    def _score(self, counts: Floats, ranks: Floats, sizes: Floats) -> tuple[Floats, None]:
        gains = _gains(counts.cumsum(axis=1)[:, :-1], sizes.cumsum()[:-1], counts, sizes)
        return gains.sum(axis=1), None


class RoundRobinInformationGain(PatternSelector):
    """Each rank in turn takes the best of the patterns that tell it from the rest better than they tell any other."""

    def _score(self, counts: Floats, ranks: Floats, sizes: Floats) -> tuple[Floats, NDArray[np.intp]]:
        gains = _gains(counts, sizes, counts, sizes)
        return gains.max(axis=1), gains.argmax(axis=1)


SELECTORS: dict[str, type[PatternSelector]] = {
    "MV": MinimumVariance,
    "IGOR": OrdinalInformationGain,
    "RRMV": RoundRobinMinimumVariance,
    "RRIG": RoundRobinInformationGain,
}


def nearest(values: Floats, ranks: Floats) -> NDArray[np.intp]:
    """The index of the nearest of the sorted ranks. Halves round up."""
    return np.searchsorted((ranks[1:] + ranks[:-1]) / 2, values, side="right")


def _moments(counts: Floats, ranks: Floats) -> tuple[Floats, Floats]:
    reviews = np.maximum(counts.sum(axis=1), 1)
    means = counts @ ranks / reviews
    return means, (counts * (ranks - means[:, None]) ** 2).sum(axis=1) / reviews


def _gains(inside: Floats, group: Floats, counts: Floats, sizes: Floats) -> Floats:
    """The bits that each pattern gives about each group, of whose `group` reviews `inside` have the pattern."""
    total, having = sizes.sum(), counts.sum(axis=1, keepdims=True)

    def entropy(*parts: Floats) -> Floats:
        return -np.sum([xlogy(part / total, part / total) for part in parts], axis=0) / np.log(2)  # type: ignore[no-any-return]

    joint = entropy(inside, having - inside, group - inside, total - having - group + inside)
    return entropy(having, total - having) + entropy(group, total - group) - joint
