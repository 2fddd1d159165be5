"""What a reader should know apart from any score: warnings, near-identical reviews and contradictory stars."""

import datetime
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from facetlens.opinions.hazards import HAZARDS
from facetlens.opinions.reading import Shelf
from facetlens.results import Cautions, Hazard, Quote
from facetlens.survey import Survey

MOST_QUOTES = 10
# Short reviews ("Great hotel, friendly staff") are alike by chance.
LEAST_TOKENS, LEAST_OVERLAP = 8, 0.5
BANDS = np.random.default_rng(0).integers(2**31, size=(12, 2, 1), dtype=np.uint32) * 2 + 1


def cautions(survey: Survey) -> Cautions:
    reports = defaultdict(list)
    for row, analysis in enumerate(survey.analyses):
        for name, passage in analysis.hazards.items():
            reports[name].append(survey.quote(row, "negative", analysis.reading.passages[passage]))
    return Cautions(
        warnings=[
            Hazard(name, HAZARDS[name]["label"], len(quotes), newest(quotes)[:MOST_QUOTES])
            for name, quotes in sorted(reports.items(), key=lambda report: -len(report[1]))
        ],
        near_identical=[[survey.quote(row, "neutral") for row in rows] for rows in _near_identical(survey.shelf)],
        contradictions=newest(
            survey.quote(row, "negative" if survey.stars[row] > 3 else "positive")
            for row in np.flatnonzero(survey.contradictions).tolist()
        ),
    )


def newest(quotes: Iterable[Quote]) -> list[Quote]:
    return sorted(quotes, key=lambda quote: quote.date or datetime.date.min, reverse=True)


def _near_identical(shelf: Shelf) -> list[list[int]]:
    """Groups of reviews that share most of their word triples. MinHash finds the candidates in linear time."""
    if shelf.size < 2:
        return []
    ids = shelf.tokens["id"].astype(np.uint32)
    triples = (ids * 40_503 + np.roll(ids, -1)) * 65_599 + np.roll(ids, -2)
    sizes = np.bincount(shelf.reviews, shelf.lengths).astype(np.intp)
    starts, rows = sizes.cumsum() - sizes, np.flatnonzero(sizes >= LEAST_TOKENS).tolist()

    def overlap(*pair: int) -> float:
        first, second = (set(triples[starts[row] : starts[row] + sizes[row] - 2].tolist()) for row in pair)
        return len(first & second) / len(first | second)

    leaders: dict[int, int] = {}
    for band in BANDS:
        signatures = np.minimum.reduceat(band * triples, starts, axis=1).T.tolist()
        firsts: dict[tuple[int, ...], int] = {}
        for row in rows:
            first = firsts.setdefault(tuple(signatures[row]), row)
            if first != row and row not in leaders and overlap(first, row) >= LEAST_OVERLAP:
                leaders[row] = leaders.setdefault(first, first)
    groups = defaultdict(list)
    for row, leader in sorted(leaders.items()):
        groups[leader].append(row)
    return list(groups.values())
