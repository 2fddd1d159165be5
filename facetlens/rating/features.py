"""The three blocks that the rater reads: words, patterns and the encoder's outputs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from facetlens.opinions.encoder import Encoded
from facetlens.opinions.reading import Floats, Query, Shelf, softmax
from facetlens.patterns import Pattern
from facetlens.records import Review

WORD = re.compile(r"[\w']{1,30}|[!?.,]")
OPENING, CLOSING = 8, 14


@dataclass(frozen=True, slots=True)
class Document:
    review: Review
    patterns: Sequence[Pattern] = ()
    encoded: Floats | None = None
    """From `encoder_features`. In training, documents without it still teach the rater their words."""


def terms(document: Document) -> list[str]:
    """Words, pairs of words and patterns. Verdicts gather in the title and at the end, so those words count apart."""
    review = document.review
    title, text = _words(review.title), _words(review.text)
    words = title + text
    opening = title or text[:OPENING]
    return [
        *words,
        *_pairs(words),
        *(f"^{term}" for term in (*opening, *_pairs(opening))),
        *(f"${word}" for word in text[-CLOSING:]),
        *(f"-{word}" for word in _words(review.cons)),
        *(f"={pattern.phrase}" for pattern in document.patterns),
    ]


def encoder_features(encoded: Sequence[Encoded], facets: Sequence[Query]) -> Floats:
    """A row for each review: its passages' stars and tone, and what it says of each facet.

    Each column means the same under any version of the encoder, so a user's model outlives an upgrade.
    """
    found = Shelf([one.reading for one in encoded]).ask(facets)
    said = [np.column_stack([answers.chance, np.log1p(answers.shares), answers.scores]) for answers in found]
    return np.hstack([[_tone(one) for one in encoded], *said], dtype=np.float32)


def _tone(encoded: Encoded) -> Floats:
    passages, shares = encoded.reading.passages, softmax(encoded.stars)
    stars = shares @ np.arange(-2, 3)
    felt = np.add.reduceat(
        softmax(encoded.reading.tokens["polarity"].astype(np.float32)),
        passages["tokens"].cumsum(dtype=np.intp) - passages["tokens"],
    )
    felt /= passages["tokens"][:, None]
    centred = encoded.stars - encoded.stars.mean(1, keepdims=True)
    return np.hstack(
        [
            centred.mean(0),
            centred.sum(0) / np.sqrt(len(stars)) / 2,
            centred[0],
            centred[-1],
            shares.max(0) * 3,
            [stars.min(), stars.max(), stars.std(), np.log(len(stars))],
            felt.mean(0) * 3,
            np.log1p(felt.sum(0)),
        ],
        dtype=np.float32,
    )


def _words(text: str) -> list[str]:
    return WORD.findall(text.lower().replace("’", "'"))


def _pairs(words: Sequence[str]) -> list[str]:
    return list(map(" ".join, zip(words, words[1:], strict=False)))  # noqa: RUF007
