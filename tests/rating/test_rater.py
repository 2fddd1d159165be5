import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from sklearn.svm import LinearSVR

from facetlens.errors import InputError
from facetlens.pipeline import Pipeline
from facetlens.rating import OVERALL, Document, Rater, load, save
from facetlens.records import Review

WORDS = ["awful", "poor", "fine", "good", "superb"]
REVIEWS = [Review(f"A {WORDS[n % 5]} place with {WORDS[n // 5 % 5]} coffee.") for n in range(250)]
DOCUMENTS = [Document(review) for review in REVIEWS]
RATINGS = {OVERALL: [2 * (n % 5) + 2 for n in range(250)], "coffee": [n // 5 % 5 / 2 for n in range(250)]}


@pytest.fixture
def saved(tmp_path):
    save(Rater().fit(DOCUMENTS, RATINGS), tmp_path / "model")
    return tmp_path / "model"


@pytest.mark.parametrize("rater", [Rater(), Rater(learner=LinearSVR(C=10, max_iter=10_000, random_state=0))])
def test_it_learns_any_facets_on_any_scale(rater):
    gappy = RATINGS | {"coffee": [np.nan if n % 7 == 0 else value for n, value in enumerate(RATINGS["coffee"])]}
    assert {f: list(p) for f, p in rater.fit(DOCUMENTS, gappy).predict(DOCUMENTS).items()} == RATINGS


def test_a_saved_rater_predicts_the_same(saved):
    assert {facet: list(found) for facet, found in load(saved).predict(DOCUMENTS).items()} == RATINGS


def test_a_model_of_each_released_format_still_rates():
    for path in sorted((Path(__file__).parent / "formats").iterdir()):
        pipeline = Pipeline(path)
        worst, best = pipeline.report(REVIEWS[:25:24], pipeline.analyse(REVIEWS[:25:24]), "other")
        assert (worst.overall.stars, best.overall.stars, best.overall.scale) == (2, 10, 10)
        assert worst.facets["coffee"].score < best.facets["coffee"].score


def test_one_rating_alone_teaches_nothing():
    with pytest.raises(InputError, match="two different ratings for 'overall'"):
        Rater().fit(DOCUMENTS, {OVERALL: [5] * len(DOCUMENTS)})


def rewritten(path, **changes):
    with np.load(path) as stored:
        arrays = dict(stored) | changes
    with path.open("wb") as file:
        np.savez(file, **arrays)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(pickle.dumps(print)),
        lambda path: path.write_bytes(path.read_bytes()[:500]),
        lambda path: rewritten(path, coef=np.array([print], object)),
        lambda path: rewritten(path, coef=np.zeros(3)),
        lambda path: rewritten(path, intercept=np.full(7, np.nan)),
    ],
)
def test_a_damaged_or_hostile_file_is_refused(saved, damage):
    damage(saved)
    with pytest.raises(InputError, match="not a model"):
        load(saved)


def test_a_model_from_a_newer_release_is_refused(saved):
    rewritten(saved, header=np.frombuffer(json.dumps({"format": 99}).encode(), np.uint8))
    with pytest.raises(InputError, match="newer FacetLens"):
        load(saved)
