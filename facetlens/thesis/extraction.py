"""A review's words and patterns, by the grammar as the thesis gives it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.utils.validation import check_is_fitted

from facetlens.patterns import Pattern, find_patterns
from facetlens.patterns import words as lexicon
from facetlens.patterns.collocations import Pair, by_frequency, by_pmi
from facetlens.patterns.parser import parse
from facetlens.patterns.tagger import Tagged, tag
from facetlens.rating import Document

Collocations = Literal["frequency", "pmi"] | None

# The grammar's Brown tags as the parser's roles, from Penn tags and, where those are coarser, from words.
TAG_ROLES = {"NN": "N", "JJ": "J", "RB": "R", "VB": "V", "CC": "C", "PO": "G"}
WORD_ROLES = {
    **dict.fromkeys(["a", "an", "the"], "D"),
    **dict.fromkeys(lexicon.QUANTIFIERS | lexicon.INTENSIFIERS, "R"),
    **dict.fromkeys(["although", "though"], "C"),
    **dict.fromkeys(["or", "nor"], "O"),
    **dict.fromkeys(lexicon.NEGATIONS, "X"),
    **dict.fromkeys(lexicon.HAVE, "H"),
    **dict.fromkeys(lexicon.DO, "r"),
}


@dataclass(frozen=True, slots=True)
class Terms:
    words: list[str]
    """Without stop words."""
    patterns: list[Pattern]


class TermExtractor(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns documents into an array of `Terms`, with the best `size` collocations of the training set as nouns."""

    def __init__(self, collocations: Collocations = "frequency", size: int = 500) -> None:
        self.collocations = collocations
        self.size = size

    def fit(self, documents: Sequence[Document], y: Any = None) -> Self:
        ranked = (
            {"frequency": by_frequency, "pmi": by_pmi}[self.collocations](map(_tag, documents))
            if self.collocations
            else {}
        )
        # The thesis weeds "great location" out of the frequent pairs by hand. Here, a pair that is an opinion goes.
        kept = (pair for pair in ranked if self.collocations == "pmi" or not find_patterns(" ".join(pair)))
        self.collocations_ = frozenset(islice(kept, self.size))
        return self

    def transform(self, documents: Sequence[Document]) -> NDArray[np.object_]:
        check_is_fitted(self)
        return np.fromiter(map(self._terms, map(_tag, documents)), object, len(documents))

    def _terms(self, tagged: Tagged) -> Terms:
        words = [word for word in tagged.words if word[0].isalnum() and word not in ENGLISH_STOP_WORDS]
        return Terms(words, thesis_patterns(tagged, self.collocations_))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        return tags


def thesis_patterns(tagged: Tagged, collocations: Collection[Pair] = ()) -> list[Pattern]:
    """Unlike `find_patterns`, this takes any verb, adjective and adverb, and joins only collocations into one noun."""
    words, tags, _ = tagged
    roles = [WORD_ROLES.get(word) or TAG_ROLES.get(tag[:2], "_") for word, tag in zip(words, tags, strict=True)]
    for index, pair in enumerate(pairwise(words)):
        if pair in collocations:
            roles[index : index + 2] = "MN"
        elif roles[index] in "RJ" and tags[index + 1] == "VBN" and roles[index + 1] == "V":
            roles[index + 1] = "J"  # "good located"
    # A genitive is part of its noun, and adjectives with no conjunction between them are one form.
    return list(parse(tagged, re.sub("J(?=J)", "R", "".join(roles).replace("NGN", "MMN")), strict=True))


def _tag(document: Document) -> Tagged:
    return tag(document.review.words)
