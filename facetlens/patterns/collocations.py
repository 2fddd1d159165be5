"""Find pairs of words that act as one noun, such as "front desk"."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from facetlens.patterns.tagger import Tagged

Pair = tuple[str, str]


def by_frequency(sentences: Iterable[Tagged]) -> dict[Pair, float]:
    """How often each pair occurs as an adjective or a noun and then a noun (Justeson and Katz's filter)."""
    counts = Counter(
        pair
        for words, tags, _ in sentences
        for pair, (first, second) in zip(pairwise(words), pairwise(tags), strict=True)
        if second.startswith("NN") and (first == "JJ" or first.startswith("NN"))
    )
    return dict(counts.most_common())


def by_pmi(sentences: list[Tagged], floor: int = 5) -> dict[Pair, float]:
    """The pointwise mutual information of those pairs, highest first. Without a floor, the rarest pairs would win."""
    words = Counter(word for sentence in sentences for word in sentence.words)
    total = words.total()
    scores = {
        (first, second): math.log2(count * total / (words[first] * words[second]))
        for (first, second), count in by_frequency(sentences).items()
        if count >= floor
    }
    return dict(sorted(scores.items(), key=lambda item: -item[1]))
