"""Fit the shipped rater."""

import json
from collections.abc import Sequence
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any

import numpy as np
from more_itertools import chunked
from tqdm import tqdm

from facetlens import rating
from facetlens.bulk import BATCH
from facetlens.language import identify
from facetlens.loading import facet_queries
from facetlens.opinions.encoder import Encoder
from facetlens.opinions.facets import FACETS
from facetlens.opinions.phrases import patterns_in
from facetlens.patterns import Pattern
from facetlens.rating import OVERALL, Document, Rater, encoder_features
from facetlens.records import Review
from training.corpora import rated_reviews, use_of

TARGETS = (OVERALL, *FACETS["hotel"])

Row = dict[str, Any]
Pair = tuple[Row, Document]


def review_of(row: Row) -> Review:
    return Review(row["text"], row.get("title") or "", stars=row["ratings"][OVERALL])


def english_documents(data: Path, work: Path) -> list[Pair]:
    """The patterns take minutes to find, so they are kept."""
    rows, kept = list(rated_reviews(data)), work / "patterns.json"
    if not kept.exists():
        reviews = map(review_of, tqdm(rows, "patterns", mininterval=5))
        kept.write_text(
            json.dumps([patterns_in(r) if identify(r.words) == "en" else None for r in reviews], default=astuple)
        )
    return [
        (row, Document(review_of(row), [Pattern(*fields) for fields in patterns]))
        for row, patterns in zip(rows, json.loads(kept.read_bytes()), strict=True)
        if patterns is not None
    ]


def encoded(pairs: Sequence[Pair], models: Path, kept: Path) -> list[Pair]:
    if not kept.exists():
        encoder = Encoder(models)
        queries = facet_queries(encoder, TARGETS)
        chunks = tqdm(list(chunked((document.review for _, document in pairs), BATCH)), "encoding", mininterval=5)
        np.save(kept, np.vstack([encoder_features(encoder.read(chunk), queries) for chunk in chunks]))
    return [(row, replace(document, encoded=one)) for (row, document), one in zip(pairs, np.load(kept), strict=True)]


def training_set(pairs: Sequence[Pair], work: Path, models: Path) -> list[Pair]:
    plain, stack = ([pair for pair in pairs if use_of(pair[0]) == use] for use in ("train", "stack"))
    return plain + encoded(stack, models, work / "stack.npy")


def fitted(pairs: Sequence[Pair], facets: Sequence[str] = TARGETS) -> Rater:
    ratings = {facet: [row["ratings"].get(facet, np.nan) for row, _ in pairs] for facet in facets}
    return Rater().fit([document for _, document in pairs], ratings)


def train(data: Path, work: Path, models: Path) -> None:
    rating.save(fitted(training_set(english_documents(data, work), work, models)), models / "rater.npz")
