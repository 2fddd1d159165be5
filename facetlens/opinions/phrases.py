"""Find a review's opinion patterns, and judge each as praise or complaint."""

from collections.abc import Container, Sequence
from dataclasses import replace

from facetlens.analysis import JudgedPhrase
from facetlens.opinions.encoder import Encoded
from facetlens.opinions.reading import POLARITIES
from facetlens.patterns import Pattern, find_patterns, sentence_spans
from facetlens.records import Review
from facetlens.results import Polarity

NOUN_REACH = 80


def patterns_in(review: Review) -> list[Pattern]:
    words = review.words
    return [
        replace(pattern, start=start + pattern.start, end=start + pattern.end)
        for start, end in sentence_spans(words)
        for pattern in find_patterns(words[start:end])
    ]


def judged(
    patterns: Sequence[Pattern], review: Review, encoded: Encoded, opinion_words: Container[str]
) -> list[JudgedPhrase]:
    """A phrase takes the polarity that the encoder reads in context: "small room" is bad, "small price" good.

    One that only describes ("double room") is neutral, whatever the tone of its sentence.
    """
    words = review.words
    found: dict[str, JudgedPhrase] = {}
    for pattern in patterns:
        polarity: Polarity = "neutral"
        if pattern.adjective in opinion_words or pattern.negation:
            head = pattern.noun.rpartition(" ")[2]
            noun = words.rfind(head, max(0, pattern.start - NOUN_REACH), pattern.start) if pattern.kind == "B" else -1
            end = pattern.end if pattern.kind == "B" else pattern.end + 1 + len(pattern.noun)
            polarity = POLARITIES[encoded.polarity(pattern.start if noun < 0 else noun, end).argmax()]
        found.setdefault(pattern.phrase, JudgedPhrase(pattern.phrase, pattern.gist, pattern.noun, polarity))
    return list(found.values())
