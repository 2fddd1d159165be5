"""How well scores put entities in their true order. Higher is better, and 1 is the most."""

from math import comb

import numpy as np
from numpy.typing import ArrayLike


def reciprocal_rank(truth: ArrayLike, scores: ArrayLike) -> tuple[float, float]:
    """One over the place of the first truly best entity: with tied scores broken against it, then for it."""
    true, scored = np.asarray(truth), np.asarray(scores)
    best = true == true.max()
    top = scored[best].max()
    above, tied = int((scored > top).sum()), int((scored[~best] == top).sum())
    return 1 / (above + tied + 1), 1 / (above + 1)


def random_reciprocal_rank(truth: ArrayLike) -> float:
    """What a random order can expect."""
    true = np.asarray(truth)
    size, best = len(true), int((true == true.max()).sum())
    return sum(comb(size - place, best - 1) / place for place in range(1, size + 1)) / comb(size, best)


def ndcg(gains: ArrayLike, scores: ArrayLike) -> float:
    """With Rawlani's discount: place 1 counts in full, place n by 1 / log2(n). Tied entities share their places."""
    gain, scored = np.asarray(gains, float), np.asarray(scores, float)
    discounts = 1 / np.log2(np.arange(1, len(gain) + 1).clip(2))
    tie = np.unique(-scored, return_inverse=True)[1]
    shared = np.bincount(tie, gain) / np.bincount(tie)
    ideal = np.sort(gain)[::-1] @ discounts
    return float(shared[np.sort(tie)] @ discounts / ideal) if ideal else 1.0


def pairs_in_order(truth: ArrayLike, scores: ArrayLike) -> float:
    """The share of truly unequal pairs that the scores put the right way round; a tie earns half. NaN if none."""
    true, scored = np.asarray(truth, float), np.asarray(scores, float)
    signs = np.sign(np.subtract.outer(scored, scored)[np.greater.outer(true, true)])
    return float((signs.mean() + 1) / 2) if signs.size else np.nan
