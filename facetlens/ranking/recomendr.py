"""Rawlani's Recomendr (2011): count the good and bad words in the sentences that name a dimension."""

import math
import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from statistics import fmean

from facetlens.analysis import Candidate, review_id
from facetlens.errors import InputError
from facetlens.records import Dimension, Review
from facetlens.results import Cautions, Cell, Polarity, Quote, Standing
from facetlens.thesis.inquirer import read_senses

# The thesis splits at full stops alone. A decimal point is not one, and a line break stands for one.
SENTENCE = re.compile(r"(?:[^.\n]|(?<=\d)\.(?=\d))+\.?")
WORD = re.compile(r"\w+")
NEGATION = re.compile(
    r"\b(?:not|no|never|neither|nor|none|cannot|(?:is|was|are|were|do|does|did|ca|wo|could|would|has|have)nt)\b|n['’]t\b"
)
ENTRY = re.compile(r"""["']?(.+?)["']?[\t,; ]+["']?(positive|negative|[-+]?\d*\.?\d+)["']?(?:[\t,;].*)?""")
QUOTES = 20


@dataclass(frozen=True, slots=True)
class WordList:
    """A word may be in both sets, as "cheap" is in the thesis."""

    good: frozenset[str]
    bad: frozenset[str]


@dataclass(slots=True)
class Counts:
    """One entity on one dimension."""

    good: Counter[str] = field(default_factory=Counter)
    bad: Counter[str] = field(default_factory=Counter)
    balances: list[int] = field(default_factory=list)
    """Good less bad words, for each review that names the dimension."""
    sentences: list[tuple[int, str, Review]] = field(default_factory=list)
    stars: list[float] = field(default_factory=list)
    """A review's stars, once for each time that it names the dimension."""

    @property
    def score(self) -> float:
        good, bad = self.good.total(), self.bad.total()
        return (good - bad) / (good + bad or 1)


def rank(
    candidates: Sequence[Candidate], dimensions: Sequence[Dimension], *, weighted: bool, word_list: Path | None = None
) -> list[Standing]:
    """Best first, by the basic score, or by the modified one with the reader's weights and the reviewers' stars."""
    if not dimensions:
        raise InputError("Recomendr ranks on keywords, so give it at least one dimension.")
    words = read_word_list(word_list)
    readable = [
        [review for review, analysis in zip(candidate.reviews, candidate.analyses, strict=True) if not analysis.skipped]
        for candidate in candidates
    ]
    counts = [_count(reviews, dimensions, words) for reviews in readable]
    scores = [[count.score for count in row] for row in counts]
    if weighted:
        everyone = _stars([review for reviews in readable for review in reviews]) or [0.0]
        priorities = sum(dimension.weight for dimension in dimensions) or 1
        for row, tallies, reviews in zip(scores, counts, readable, strict=True):
            usual = fmean(_stars(reviews) or everyone)
            for column, (dimension, count) in enumerate(zip(dimensions, tallies, strict=True)):
                row[column] = row[column] * dimension.weight / priorities + fmean(count.stars or [usual])

    totals = [sum(row) if reviews else None for row, reviews in zip(scores, readable, strict=True)]
    columns = [
        out_of_ten(
            [row[column] if tallies[column].balances else None for row, tallies in zip(scores, counts, strict=True)]
        )
        for column in range(len(dimensions))
    ]
    standings = [
        Standing(
            entity=candidate.entity,
            score=score,
            low=None,
            high=None,
            read=len(readable[index]),
            dimensions={
                dimension.text: _cell(count, column[index])
                for dimension, count, column in zip(dimensions, counts[index], columns, strict=True)
            },
            cautions=Cautions([], [], []),
        )
        for index, (candidate, score) in enumerate(zip(candidates, out_of_ten(totals), strict=True))
    ]
    # The logistic flattens large totals into ties, so the totals themselves give the order.
    order = sorted(zip(totals, standings, strict=True), key=lambda pair: math.inf if pair[0] is None else -pair[0])
    return [standing for _, standing in order]


def out_of_ten(scores: Sequence[float | None]) -> list[float | None]:
    """Ten times the logistic of each score, divided by the best entity's."""
    best = max((score for score in scores if score is not None), default=0)
    return [
        None if score is None else round(10 * (1 + math.exp(-best)) / (1 + math.exp(-score)), 3) for score in scores
    ]


def _count(reviews: Sequence[Review], dimensions: Sequence[Dimension], words: WordList) -> list[Counts]:
    keywords = [WORD.findall(dimension.text.lower()) for dimension in dimensions]
    counts = [Counts() for _ in dimensions]
    for review in reviews:
        balances: Counter[int] = Counter()
        for sentence in SENTENCE.findall(review.text):
            lower = sentence.lower()
            likely = [column for column, keys in enumerate(keywords) if keys and keys[0] in lower]
            if not likely or NEGATION.search(lower):
                continue
            tokens = WORD.findall(lower)
            good, bad = ([token for token in tokens if token in side] for side in (words.good, words.bad))
            for column in likely:
                if times := min(sum(map(tokens.count, (key, f"{key}s", f"{key}es"))) for key in keywords[column]):
                    counts[column].good.update(good)
                    counts[column].bad.update(bad)
                    counts[column].stars += _stars([review]) * times
                    counts[column].sentences.append((len(good) - len(bad), sentence.strip(), review))
                    balances[column] += len(good) - len(bad)
        for column, balance in balances.items():
            counts[column].balances.append(balance)
    return counts


def _stars(reviews: Sequence[Review]) -> list[float]:
    return [stars for review in reviews if (stars := review.stars_of_five) is not None]


def _cell(count: Counts, score: float | None) -> Cell:
    weightiest = sorted(count.sentences, key=lambda sentence: -abs(sentence[0]))[:QUOTES]
    return Cell(
        score=score,
        low=None,
        high=None,
        mentions=len(count.balances),
        positive=sum(balance > 0 for balance in count.balances),
        negative=sum(balance < 0 for balance in count.balances),
        evidence=[
            Quote(sentence, _polarity(balance), review_id(review), review.date, review.url)
            for balance, sentence, review in weightiest
        ],
        words={word: count.good[word] - count.bad[word] for word, _ in (count.good + count.bad).most_common()},
    )


def _polarity(balance: int) -> Polarity:
    return "positive" if balance > 0 else "negative" if balance < 0 else "neutral"


def read_word_list(path: Path | None = None) -> WordList:
    """The list at `path` or FACETLENS_WORD_LIST, or else VADER's (Hutto and Gilbert 2014, MIT licence)."""
    path = Path(path or os.environ.get("FACETLENS_WORD_LIST") or str(files("vaderSentiment") / "vader_lexicon.txt"))
    try:
        return _parse(path, path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeError) as error:
        raise InputError(f"Cannot read the word list {path}: {error}") from error


@lru_cache(1)
def _parse(path: Path, text: str) -> WordList:
    if text.startswith("Entry,"):  # the General Inquirer, which the thesis's own list was cut from
        senses = read_senses(path)
        return WordList(*(frozenset(word for word, row in senses if row[side]) for side in ("Positiv", "Negativ")))
    values = []
    for number, line in enumerate(text.lower().splitlines(), 1):
        if entry := ENTRY.fullmatch(line.strip()):
            values.append((entry[1], float({"positive": "1", "negative": "-1"}.get(entry[2], entry[2]))))
        elif line.strip() and number > 1:  # the first line may be a header
            raise InputError(f'{path}, line {number}: write a word, then "positive", "negative" or a number.')
    if not values:
        raise InputError(f'{path} has no words. On each line write a word, then "positive", "negative" or a number.')
    return WordList(*(frozenset(word for word, value in values if value * sign > 0) for sign in (1, -1)))
