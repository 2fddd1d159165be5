"""Cut a text into passages: what the encoder reads at once, and what is quoted as evidence."""

import math
import re
from collections.abc import Iterator

from facetlens.patterns import sentence_spans

Span = tuple[int, int]

MOST_WORDS = 56
# Endless words are cut too, so that a quote is never much longer than a paragraph.
WORD = re.compile(r"\S{1,40}")
REFERS_BACK = re.compile(
    r"(?:\W*(?:and|but|so|sadly|unfortunately|however|though|honestly|luckily|now|then|well))?\W*"
    r"(?:(?:i|we)\W+(?:\w+\W+){1,3}?(?:it|them)\b|(?:it|its|they|he|she|both|neither|(?:that|those)\W+(?:was|were|s|is))\b)",
    re.IGNORECASE,
)


def continues(previous: str, sentence: str) -> bool:
    """Whether the sentence opens with a pronoun, and so needs the passage before it to make sense."""
    return bool(REFERS_BACK.match(sentence)) and len(previous.split()) + len(sentence.split()) <= MOST_WORDS * 0.7


def passage_spans(text: str) -> list[Span]:
    spans: list[Span] = []
    for sentence in sentence_spans(text):
        for start, end in _pieces(text, *sentence):
            if spans and "\n" not in text[spans[-1][1] : start] and continues(text[slice(*spans[-1])], text[start:end]):
                start = spans.pop()[0]
            spans.append((start, end))
    return spans


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    """Text without punctuation is one long sentence; it is read in even pieces."""
    words = [word.span() for word in WORD.finditer(text, start, end)]
    count = 1 if len(words) <= MOST_WORDS else math.ceil(2 * len(words) / MOST_WORDS)
    for piece in range(count if words else 0):
        yield words[piece * len(words) // count][0], words[(piece + 1) * len(words) // count - 1][1]
