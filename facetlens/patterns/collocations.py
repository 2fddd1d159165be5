"""Find pairs of words that act as one noun, such as "front desk"."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from facetlens.patterns.tagger import Tagged

Pair = tuple[str, str]


def by_frequency(sentences: Iterable[Tagged]) -> dict[Pair, float]:
    """How often each pair occurs as an adjective or a noun and then a noun (Justeson and Katz), most often first."""
    return dict(Counter(pair for sentence in sentences for pair in _candidates(sentence)).most_common())


def by_pmi(sentences: Iterable[Tagged], floor: int = 5) -> dict[Pair, float]:
    """The pointwise mutual information of those pairs, highest first. Without a floor, the rarest pairs would win."""
    words: Counter[str] = Counter()
    pairs: Counter[Pair] = Counter()
    for sentence in sentences:
        words.update(sentence.words)
        pairs.update(_candidates(sentence))
    total = words.total()
    scores = {
        (first, second): math.log2(count * total / (words[first] * words[second]))
        for (first, second), count in pairs.items()
        if count >= floor
    }
    return dict(sorted(scores.items(), key=lambda item: -item[1]))


def _candidates(sentence: Tagged) -> list[Pair]:
    return [
        pair
        for pair, (first, second) in zip(pairwise(sentence.words), pairwise(sentence.tags), strict=True)
        if second.startswith("NN") and (first == "JJ" or first.startswith("NN"))
    ]
