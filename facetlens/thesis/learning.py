"""The thesis's weighting and its learner."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, RegressorMixin, TransformerMixin
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVR
from sklearn.utils.validation import check_is_fitted, validate_data

from facetlens.thesis.selectors import nearest


class LogTfidf(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """(1 + log count) × log(reviews / reviews with the term), with cosine normalisation (equations 3.6 to 3.8).

    scikit-learn's TfidfTransformer differs: it adds 1 to the second factor.
    """

    def fit(self, X: Any, y: Any = None) -> Self:
        X = validate_data(self, X, accept_sparse="csr", ensure_non_negative=True)
        reviews = np.asarray((X > 0).sum(axis=0)).ravel()
        self.idf_ = np.log(X.shape[0] / np.maximum(reviews, 1)) * (reviews > 0)
        return self

    def transform(self, X: Any) -> Any:
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", dtype=float, ensure_non_negative=True, reset=False)
        weights = sparse.csr_matrix(X, copy=True)
        weights.eliminate_zeros()
        weights.data = (1 + np.log(weights.data)) * self.idf_[weights.indices]
        weights = normalize(weights)
        return weights if sparse.issparse(X) else weights.toarray()

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        return tags


class RoundedSVR(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Linear ε-SVR, rounded to the nearest rank seen in training. The defaults are those of libsvm."""

    def __init__(self, C: float = 1.0, epsilon: float = 0.1) -> None:
        self.C = C
        self.epsilon = epsilon

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, accept_sparse="csr", y_numeric=True)
        self.ranks_ = np.unique(y).astype(float)
        # liblinear penalises the intercept, which libsvm does not. Centring leaves it almost nothing to penalise.
        svr = LinearSVR(C=self.C, epsilon=self.epsilon, tol=0.01, max_iter=10_000, random_state=0).fit(X, y - y.mean())
        self.coef_, self.intercept_ = svr.coef_, svr.intercept_[0] + y.mean()
        return self

    def estimate(self, X: Any) -> NDArray[np.float64]:
        """The regression's value before rounding."""
        check_is_fitted(self)
        return np.asarray(validate_data(self, X, accept_sparse="csr", reset=False) @ self.coef_ + self.intercept_)

    def predict(self, X: Any) -> NDArray[np.float64]:
        estimates = self.estimate(X)
        return self.ranks_[nearest(estimates, self.ranks_)]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
