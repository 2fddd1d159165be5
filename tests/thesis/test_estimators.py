from math import log, log2, sqrt

import numpy as np
import pytest
from scipy import sparse
from sklearn.svm import SVR
from sklearn.utils.estimator_checks import estimator_checks_generator

from facetlens.thesis import selectors
from facetlens.thesis.extraction import TermExtractor
from facetlens.thesis.learning import LogTfidf, RoundedSVR
from facetlens.thesis.method import TermCounter

ESTIMATORS = [
    *(selector() for selector in selectors.SELECTORS.values()),
    LogTfidf(),
    RoundedSVR(),
    TermExtractor(),
    TermCounter(),
]
RANKS = np.array([1, 1, 2, 2, 3, 3, 3, 3])
PATTERNS = {
    "top": [0, 0, 0, 0, 1, 1, 1, 1],
    "top, rarer": [0, 0, 0, 0, 0, 3, 1, 0],
    "low": [1, 1, 1, 0, 0, 0, 0, 0],
    "anywhere": [1, 0, 1, 0, 1, 1, 0, 0],
    "ends": [1, 1, 0, 0, 1, 1, 1, 1],
    "once": [0, 0, 1, 0, 0, 0, 0, 0],
}


def fitted(selector):
    return selector.fit(sparse.csr_matrix(list(PATTERNS.values())).T, RANKS)


def chosen(selector):
    return list(fitted(selector).get_feature_names_out(list(PATTERNS)))


def entropy(*shares):
    return -sum(share * log2(share) for share in shares)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("estimator", ESTIMATORS, ids=str)
def test_scikit_learns_estimator_checks(estimator):
    for instance, check in estimator_checks_generator(estimator):
        if "array_api" not in str(check):  # it needs SCIPY_ARRAY_API, and these estimators claim no such support
            check(instance)


def test_minimum_variance():
    # "low" is in reviews of 1, 1 and 2 stars: the mean is 4/3, and the variance (1/9 + 1/9 + 4/9) / 3.
    assert -fitted(selectors.MinimumVariance()).scores_[:4] == pytest.approx([0, 0, 2 / 9, 11 / 16])
    assert chosen(selectors.MinimumVariance(0.4)) == ["top", "top, rarer"]


def test_round_robin_gives_every_rank_a_turn():
    assert chosen(selectors.RoundRobinMinimumVariance(0.6)) == ["top", "low", "anywhere"]


def test_ordinal_information_gain_sums_over_the_cuts():
    # "top" settles {1, 2} against {3}: one bit. For {1} against {2, 3}, it leaves half the reviews at even odds.
    scores = fitted(selectors.OrdinalInformationGain()).scores_
    assert scores[0] == pytest.approx(1 + entropy(1 / 4, 3 / 4) - 1 / 2)
    assert scores[3] == pytest.approx(0)
    assert chosen(selectors.OrdinalInformationGain(0.4)) == ["top", "low"]


def test_round_robin_on_information_gain_takes_each_patterns_best_rank():
    # "ends" tells rank 2 from the rest without fail.
    scores = fitted(selectors.RoundRobinInformationGain()).scores_
    assert scores[[0, 4]] == pytest.approx([1, entropy(1 / 4, 3 / 4)])
    assert "ends" in chosen(selectors.RoundRobinInformationGain(0.4))


@pytest.mark.parametrize("selector", selectors.SELECTORS.values())
def test_a_pattern_in_one_review_is_never_chosen(selector):
    assert chosen(selector(1.0)) == list(PATTERNS)[:-1]


def test_log_tfidf():
    counts = sparse.csr_matrix([[3, 1, 1], [0, 2, 1], [0, 0, 1], [0, 0, 1]])
    first, second = (1 + log(3)) * log(4 / 1), log(4 / 2)
    length = sqrt(first**2 + second**2)
    expected = [[first / length, second / length, 0], [0, 1, 0], [0, 0, 0], [0, 0, 0]]
    assert LogTfidf().fit_transform(counts).toarray() == pytest.approx(np.array(expected))


def test_svr_rounds_to_the_nearest_rank_and_stays_on_the_scale():
    model = RoundedSVR(C=10, epsilon=0).fit([[1], [2], [3], [4], [5]], [1, 2, 3, 4, 5])
    assert model.predict([[-7], [2.4], [2.6], [40]]).tolist() == [1, 2, 3, 5]


def test_svr_agrees_with_libsvm():
    random = np.random.default_rng(0)
    X = random.random((300, 8))
    y = np.rint(1 + 4 * X[:, 0] + random.normal(0, 0.4, 300)).clip(1, 5)
    assert np.abs(RoundedSVR().fit(X, y).estimate(X) - SVR(kernel="linear").fit(X, y).predict(X)).mean() < 0.05
