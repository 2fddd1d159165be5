import math

import pytest

from facetlens.patterns.collocations import by_frequency, by_pmi
from facetlens.patterns.tagger import tag

# 17 words in all.
SENTENCES = [tag(text) for text in ["the front desk"] * 3 + ["great hotel"] * 2 + ["great desk", "rare bird"]]


def test_frequency_counts_only_pairs_that_could_be_a_noun():
    assert by_frequency(SENTENCES) == {
        ("front", "desk"): 3,
        ("great", "hotel"): 2,
        ("great", "desk"): 1,
        ("rare", "bird"): 1,
    }


def test_pmi_is_highest_first_above_a_floor():
    scores = by_pmi(SENTENCES, floor=2)
    assert list(scores) == [("great", "hotel"), ("front", "desk")]
    assert scores["front", "desk"] == pytest.approx(math.log2((3 / 17) / ((3 / 17) * (4 / 17))))
    assert next(iter(by_pmi(SENTENCES, floor=1))) == ("rare", "bird")
