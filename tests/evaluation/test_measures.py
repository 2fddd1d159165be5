from itertools import permutations
from math import log2
from statistics import fmean

import numpy as np
import pytest
from pytest import approx

from facetlens.evaluation.errors import errors, macro_mae, mae, mae_by_level
from facetlens.evaluation.orders import ndcg, pairs_in_order, random_reciprocal_rank, reciprocal_rank

TRUTH, GUESS = np.array([5, 5, 5, 5, 1, 3]), np.array([5, 5, 4, 5, 4, 2])


def test_mae_macro_mae_and_each_level():
    assert mae(TRUTH, GUESS) == approx((1 + 3 + 1) / 6)
    assert mae_by_level(TRUTH, GUESS) == {1: 3, 3: 1, 5: 0.25}
    assert macro_mae(TRUTH, GUESS) == approx((3 + 1 + 0.25) / 3)


def test_the_figures_beside_the_intervals_are_the_samples_own():
    found = errors(TRUTH, GUESS, np.array([0, 0, 1, 1, 2, 2]))
    assert (found.mae.value, found.macro_mae.value) == approx((5 / 6, 4.25 / 3))
    assert {level: one.value for level, one in found.by_level.items()} == {1: 3, 3: 1, 5: 0.25}


def test_the_interval_is_as_wide_as_the_entities_not_the_reviews_make_it():
    # 100 entities, half of them always wrong by 1: the standard error is 0.5 / 10 however many reviews each has.
    entities = np.repeat(np.arange(100), 20)
    found = errors(np.full(2000, 3), 3 + entities % 2, entities).mae
    assert (found.low, found.high) == approx((0.5 - 1.96 * 0.05, 0.5 + 1.96 * 0.05), abs=0.015)


# Rawlani's laptops on "battery": Acer, Apple, Dell, Lenovo, HP.
BATTERY = [8.139, 9.373, 10, 7.969, 7.521]


def test_ndcg_gives_the_figure_in_rawlanis_table():
    judged_ranks = np.array([1, 2, 2, 2, 3])
    assert ndcg(4 - judged_ranks, BATTERY) == approx(0.952022292)


def test_ndcg_under_ties_is_the_mean_over_the_ways_to_break_them():
    ideal = 3 + 2 + 1 / log2(3)
    assert ndcg([3, 2, 1], [1, 5, 1]) == approx(((2 + 3 + 1 / log2(3)) + (2 + 1 + 3 / log2(3))) / 2 / ideal)


@pytest.mark.parametrize(
    ("truth", "scores", "expected"),
    [
        ([5, 4, 3, 2, 1], BATTERY, (1 / 3, 1 / 3)),
        ([5, 5, 3, 2, 1], BATTERY, (1 / 2, 1 / 2)),
        ([1, 3, 2, 2], [9, 7, 7, 7], (1 / 4, 1 / 2)),
        ([3, 3, 1], [7, 7, 7], (1 / 2, 1)),
    ],
)
def test_reciprocal_rank_and_its_range(truth, scores, expected):
    assert reciprocal_rank(truth, scores) == approx(expected)


@pytest.mark.parametrize("truth", [[1, 2, 3, 4, 5], [3, 3, 1, 2], [1, 1]])
def test_random_order_is_the_mean_over_every_order(truth):
    expected = fmean(1 / (order.index(max(truth)) + 1) for order in permutations(truth))
    assert random_reciprocal_rank(truth) == approx(expected)


def test_pairs_in_order():
    # Of the five unequal pairs, three are right, one is tied and one is wrong.
    assert pairs_in_order([3, 2, 2, 1], [9, 5, 4, 5]) == approx(3.5 / 5)
    assert np.isnan(pairs_in_order([1, 1], [1, 2]))
