"""What the encoder keeps of a review, and how a query is answered from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from facetlens.records import Review
from facetlens.results import Polarity

Floats = NDArray[np.float32]

POLARITIES: tuple[Polarity, ...] = ("negative", "neutral", "positive")
KEY_SIZE = 96
# A token's match is SHARPNESS * cosine + BIAS, in log odds. FOCUS spreads the attention that reads polarity.
SHARPNESS, BIAS, FOCUS = 20.0, -9.0, 0.6
# The match of tokens that spell out the query: a name that the encoder never saw is still found.
VERBATIM = 3.0
# A passage is a mention above these odds. On held-out sentences, even odds give more false finds than misses.
LEAST_ODDS = 1.5

PASSAGE = np.dtype([("in_title", "?"), ("start", "<u4"), ("end", "<u4"), ("tokens", "<u2")])
TOKEN = np.dtype([("id", "<u2"), ("polarity", "<f2", 3), ("key", "i1", KEY_SIZE)])


def words_of(review: Review, passage: np.void) -> str:
    return (review.title if passage["in_title"] else review.text)[passage["start"] : passage["end"]]


@dataclass(frozen=True, slots=True)
class Reading:
    passages: NDArray[np.void]
    tokens: NDArray[np.void]


UNREAD = Reading(np.empty(0, PASSAGE), np.empty(0, TOKEN))


@dataclass(frozen=True, slots=True)
class Query:
    vector: Floats
    ids: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Answers:
    """What each review of a shelf says of one query."""

    chance: Floats
    """By review: the probability of its best passage being a mention."""
    shares: Floats
    """By review and polarity: summed over the passages that mention the query, weighted by their probability."""
    reviews: NDArray[np.intp]
    passages: NDArray[np.void]
    polarities: Floats
    """These three have a row for each mention, in reading order."""
    strengths: Floats

    @property
    def mentioned(self) -> NDArray[np.bool_]:
        return np.asarray(self.shares.any(1))

    @property
    def scores(self) -> Floats:
        """By review, from -1 to 1; 0 where there is no mention."""
        return np.asarray((self.shares[:, 2] - self.shares[:, 0]) / np.maximum(self.shares.sum(1), 1e-6))

    @property
    def leanings(self) -> NDArray[np.intp]:
        """By review, an index into POLARITIES; neutral where there is no mention."""
        return np.where(self.mentioned, self.shares.argmax(1), 1)

    @property
    def counts(self) -> tuple[int, int, int]:
        """How many reviews mention the query, and how many of them are for and against."""
        negative, _, positive = np.bincount(self.leanings, minlength=3).tolist()
        return int(self.mentioned.sum()), positive, negative

    def clearest_first(self) -> list[int]:
        """The rows of the mentions, by how sure both the mention and its polarity are."""
        return np.argsort(-self.strengths * self.polarities.max(1), kind="stable").tolist()  # type: ignore[no-any-return]


class Shelf:
    """The readings of many reviews side by side, so that a query is one matrix product."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        self.size = len(readings)
        self.passages = np.frombuffer(b"".join(r.passages.data for r in readings), PASSAGE)
        self.tokens = np.frombuffer(b"".join(r.tokens.data for r in readings), TOKEN)
        self.reviews = np.repeat(np.arange(self.size), [len(r.passages) for r in readings])
        self.lengths = self.passages["tokens"].astype(np.intp)
        self.starts = self.lengths.cumsum() - self.lengths

    @cached_property
    def _keys(self) -> Floats:
        return self.tokens["key"].astype(np.float32)

    def ask(self, queries: Sequence[Query]) -> list[Answers]:
        vectors = np.array([query.vector for query in queries], np.float32).reshape(-1, KEY_SIZE)
        matches = (vectors * (SHARPNESS / 127)) @ self._keys.T + np.float32(BIAS)
        return [self._answers(match, query) for match, query in zip(matches, queries, strict=True)]

    def _answers(self, match: Floats, query: Query) -> Answers:
        spelled = self._spelling(query.ids)
        match[spelled] = np.maximum(match[spelled], VERBATIM)
        odds = np.add.reduceat(np.exp(match), self.starts)
        chances, mentions = odds / (1 + odds), odds > LEAST_ODDS
        found = np.flatnonzero(mentions)

        inside, lengths = np.flatnonzero(np.repeat(mentions, self.lengths)), self.lengths[found]
        weights, starts = np.exp(FOCUS * match[inside])[:, None], lengths.cumsum() - lengths
        logits = np.add.reduceat(weights * self.tokens["polarity"][inside], starts) / np.add.reduceat(weights, starts)
        polarities = softmax(logits)

        chance, shares = np.zeros(self.size, np.float32), np.zeros((self.size, 3), np.float32)
        np.maximum.at(chance, self.reviews, chances)
        np.add.at(shares, self.reviews[found], chances[found, None] * polarities)
        return Answers(chance, shares, self.reviews[found], self.passages[found], polarities, chances[found])

    def _spelling(self, ids: Sequence[int]) -> NDArray[np.intp]:
        """The tokens that spell out these ids."""
        own = self.tokens["id"]
        starts = np.flatnonzero(own[: max(0, len(own) - len(ids) + 1)] == ids[0]) if ids else np.empty(0, np.intp)
        for offset, token in enumerate(ids):
            starts = starts[own[starts + offset] == token]
        return (starts[:, None] + np.arange(len(ids))).ravel()


def softmax(logits: NDArray[np.floating]) -> Floats:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True), np.float32)
