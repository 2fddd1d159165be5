"""Errors of ordinal ratings, and how sure one can be of them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from facetlens.arrays import Array

RESAMPLES = 1000
COVERAGE = 0.95


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Errors:
    mae: Estimate
    macro_mae: Estimate
    by_level: dict[float, Estimate]


def mae(truth: ArrayLike, guess: ArrayLike) -> float:
    return float(np.abs(np.subtract(truth, guess)).mean())


def mae_by_level(truth: ArrayLike, guess: ArrayLike) -> dict[float, float]:
    true, guessed = np.asarray(truth), np.asarray(guess)
    return {float(level): mae(level, guessed[true == level]) for level in np.unique(true)}


def macro_mae(truth: ArrayLike, guess: ArrayLike) -> float:
    """Every level that occurs counts the same, so always answering the commonest one does not pay."""
    return float(np.mean(list(mae_by_level(truth, guess).values())))


def majority(values: Array) -> float:
    """The baseline's answer: the commonest rating."""
    levels, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    return float(levels[counts.argmax()])


def estimate(value: float, resampled: ArrayLike) -> Estimate:
    low, high = np.nanquantile(np.asarray(resampled), [(1 - COVERAGE) / 2, (1 + COVERAGE) / 2])
    return Estimate(float(value), float(low), float(high))


def errors(truth: Array, guess: Array, groups: Array, levels: Array | None = None) -> Errors:
    """The intervals come from resampling whole groups, since one entity's reviews err together.

    `levels` is the level that each review counts under, where that is coarser than `truth`.
    """
    names, level = np.unique(truth if levels is None else levels, return_inverse=True)
    group = np.unique(groups, return_inverse=True)[1]
    sums, counts = np.zeros((2, group.max() + 1, len(names)))
    np.add.at(sums, (group, level), np.abs(truth - guess))
    np.add.at(counts, (group, level), 1)

    random, size = np.random.default_rng(0), len(sums)
    # The first draw is the sample itself.
    draws = (
        np.bincount(random.integers(size, size=size), minlength=size) if n else np.ones(size)
        for n in range(RESAMPLES + 1)
    )
    total, number = np.stack([(draw @ sums, draw @ counts) for draw in draws], axis=1)
    by_level = np.divide(total, number, out=np.full_like(total, np.nan), where=number > 0)
    micro, macro = total.sum(1) / number.sum(1), np.nanmean(by_level, 1)
    return Errors(
        estimate(micro[0], micro),
        estimate(macro[0], macro),
        {float(name): estimate(column[0], column) for name, column in zip(names, by_level.T, strict=True)},
    )
