"""All that is worked out from a review's words, in the form that is stored."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from facetlens.opinions.reading import PASSAGE, TOKEN, UNREAD, Reading
from facetlens.patterns import Pattern
from facetlens.records import Review
from facetlens.results import EntityInfo, Polarity, Skipped


class JudgedPhrase(NamedTuple):
    phrase: str
    gist: str
    noun: str
    polarity: Polarity


@dataclass(frozen=True, slots=True)
class Analysis:
    language: str | None
    skipped: Skipped | None
    patterns: Sequence[Pattern] = ()
    """Offsets count over `Review.words`. Not stored: rating turns them into `phrases`."""
    phrases: Sequence[JudgedPhrase] = ()
    hazards: dict[str, int] = field(default_factory=dict)
    """The passage that reports each one."""
    shares: dict[str, list[float]] = field(default_factory=dict)
    """The shipped rater's probability of each level of each facet."""
    own_shares: dict[str, list[float]] = field(default_factory=dict)
    """The same from the user's model."""
    reading: Reading = UNREAD

    def to_bytes(self) -> bytes:
        passages, tokens = self.reading.passages, self.reading.tokens
        header = [self.language, self.skipped, self.phrases, self.hazards, self.shares, self.own_shares, len(passages)]
        return b"".join([json.dumps(header, separators=(",", ":")).encode(), b"\n", passages.data, tokens.data])

    @classmethod
    def from_bytes(cls, data: bytes) -> "Analysis":
        start = data.index(b"\n") + 1
        language, skipped, phrases, hazards, shares, own_shares, count = json.loads(data[:start])
        passages = np.frombuffer(data, PASSAGE, count, start)
        reading = Reading(passages, np.frombuffer(data, TOKEN, offset=start + passages.nbytes))
        return cls(language, skipped, (), list(map(JudgedPhrase._make, phrases)), hazards, shares, own_shares, reading)


@dataclass(frozen=True, slots=True)
class Candidate:
    """An entity to compare, with an analysis for each of its reviews."""

    entity: EntityInfo
    reviews: Sequence[Review]
    analyses: Sequence[Analysis]


def review_id(review: Review) -> str:
    return review.id or hashlib.sha256(json.dumps(["", *review.wording]).encode()).hexdigest()[:16]
