"""Read the data folder: rated reviews, and sentences with labelled opinions."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from facetlens.opinions.passages import continues, passage_spans
from facetlens.thesis.corpus import is_held_out

SAME_DOMAIN = {"phone": "electronics", "television": "electronics", "tshirt": "clothing", "fashion": "clothing"}


@dataclass(frozen=True)
class Label:
    term: str
    category: str
    polarity: str
    words: str


@dataclass
class Passage:
    text: str
    domain: str
    labels: set[Label]
    categories: frozenset[str] = field(default_factory=frozenset)
    """Every category that its labellers could choose from: one that they did not choose is absent."""


def rows(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def tenth(name: str) -> int:
    """Which tenth of the data an entity or text falls in."""
    return zlib.crc32(name.encode()) % 10


def use_of(row: dict[str, Any]) -> Literal["test", "stack", "train"]:
    """The rater's stack learns how far to trust the words and the encoder, so neither may have seen its reviews."""
    if is_held_out(row["entity"]):
        return "test"
    # Some product corpora have too few entities to spare another tenth of them.
    stacked = tenth(row["entity"]) == 3 if row["source"] == "hotels" else tenth(row["id"]) < 2
    return "stack" if stacked else "train"


def rated_reviews(data: Path) -> Iterator[dict[str, Any]]:
    for path in sorted((data / "reviews").glob("*.jsonl.gz")):
        source = re.sub(r"(-\d+)?\.jsonl\.gz", "", path.name)
        yield from (row | {"source": source} for row in rows(path) if "ratings" in row)


def fingerprint(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def labelled_passages(data: Path) -> list[Passage]:
    """The corpora overlap, so each text appears once, with the labels of all of them."""
    found: dict[str, Passage] = {}
    follows: dict[str, str] = {}
    for path in sorted((data / "aspects").glob("*.jsonl.gz")):
        corpus = list(rows(path))
        categories = frozenset(label.category for row in corpus for label in _labels(row)) - {""}
        review, previous = None, ""
        for row in corpus:
            domain = SAME_DOMAIN.get(row["domain"], row["domain"])
            for text, labels in _split(row, whole_review=path.name.startswith("dmaste")):
                key = fingerprint(text)
                passage = found.setdefault(key, Passage(text, domain, set()))
                passage.labels |= labels
                passage.categories = passage.categories | categories if passage.categories else categories
                if row["review"] and row["review"] == review and key != previous:
                    follows[key] = previous
                review, previous = row["review"], key
    for key, previous in follows.items():
        first, second = found.get(previous), found[key]
        if first and continues(first.text, second.text):
            first.text += " " + second.text
            first.labels |= found.pop(key).labels
    return [passage for key, passage in found.items() if key]


def _labels(row: dict[str, Any]) -> set[Label]:
    return {
        Label(
            _untokenised(o["term"] or "").lower(),
            _category(o["category"] or ""),
            o["polarity"],
            _untokenised(o["opinion"] or "").lower(),
        )
        for o in row["opinions"]
    }


def _category(name: str) -> str:
    """One corpus writes `food quality` for the others' `FOOD#QUALITY`."""
    return name.lower() if "#" in name else name.lower().replace(" ", "#", 1)


def _split(row: dict[str, Any], whole_review: bool) -> Iterator[tuple[str, set[Label]]]:
    text, labels = _untokenised(row["text"]), _labels(row)
    if not whole_review:
        yield text, labels
        return
    for start, end in passage_spans(text):
        part = text[start:end].lower()
        if here := {label for label in labels if label.words in part and label.term in part}:
            yield text[start:end], here


def _untokenised(text: str) -> str:
    text = re.sub(r" (?=n't\b|[.,!?;:)])", "", text)
    return re.sub(r" ?' ?(?=(?:t|s|m|d|ve|re|ll)\b)", "'", text)
