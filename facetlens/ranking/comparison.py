"""Rank entities on weighted dimensions or, given none, on their overall standing."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from facetlens.analysis import Candidate
from facetlens.cautions import cautions
from facetlens.loading import Models
from facetlens.ranking import recomendr
from facetlens.ranking.cells import Estimate, cell, overall
from facetlens.ranking.verdict import verdict
from facetlens.records import Dimension, Method
from facetlens.results import Comparison, Standing
from facetlens.survey import Survey


def compare(
    models: Models,
    candidates: Sequence[Candidate],
    dimensions: Sequence[Dimension],
    method: Method,
    since: datetime.date | None,
    until: datetime.date | None,
) -> Comparison:
    if since or until:
        candidates = [_dated(c, since or datetime.date.min, until or datetime.date.max) for c in candidates]
    # One at a time, since a survey holds its reviews' keys as floats.
    surveys = (Survey(models, c.reviews, c.analyses, c.entity.kind) for c in candidates)
    if method == "default":
        return verdict(_ranked(candidates, surveys, dimensions), dimensions)
    ranking = recomendr.rank(candidates, dimensions, weighted=method == "recomendr-weighted")
    found = {candidate.entity.id: cautions(survey) for candidate, survey in zip(candidates, surveys, strict=True)}
    return verdict([replace(standing, cautions=found[standing.entity.id]) for standing in ranking], dimensions)


def _dated(candidate: Candidate, since: datetime.date, until: datetime.date) -> Candidate:
    """A review without a date cannot be shown to fall in the period, so it is left out."""
    kept = [i for i, review in enumerate(candidate.reviews) if review.date and since <= review.date <= until]
    return Candidate(candidate.entity, [candidate.reviews[i] for i in kept], [candidate.analyses[i] for i in kept])


def _ranked(
    candidates: Sequence[Candidate], surveys: Iterable[Survey], dimensions: Sequence[Dimension]
) -> list[Standing]:
    standings, estimates = [], []
    for candidate, survey in zip(candidates, surveys, strict=True):
        answers = survey.dimensions([dimension.text for dimension in dimensions])
        found = {text: cell(survey, text, answer) for text, answer in answers.items()}
        cells = {text: one for text, (one, _) in found.items()}
        score, low, high = overall(survey).figures if survey.reviews and not dimensions else (None, None, None)
        standings.append(Standing(candidate.entity, score, low, high, len(survey.reviews), cells, cautions(survey)))
        estimates.append({text: estimate for text, (_, estimate) in found.items()})

    # A dimension that no entity's reviews mention tells none of them apart.
    weighed = [d for d in dimensions if any(s.dimensions[d.text].mentions for s in standings)]
    for dimension in weighed:
        _fill_silences(dimension.text, standings, estimates)
    for i, standing in enumerate(standings):
        if standing.read and weighed:
            score, low, high = _total([estimates[i][d.text] for d in weighed], [d.weight for d in weighed]).figures
            standings[i] = replace(standing, score=score, low=low, high=high)

    def merit(standing: Standing) -> tuple[float, int]:
        spoken = sum(bool(standing.dimensions[d.text].mentions) for d in weighed)
        return -1 if standing.score is None else standing.score, spoken

    return sorted(standings, key=merit, reverse=True)


def _fill_silences(text: str, standings: Sequence[Standing], estimates: Sequence[dict[str, Estimate]]) -> None:
    """Silence is no complaint, so the entity's standing fills in; nor may it win, so the others' mean caps it."""
    spoken = [bool(standing.dimensions[text].mentions) for standing in standings]
    cap = fmean(own[text].score for own, speaks in zip(estimates, spoken, strict=True) if speaks)
    for own, speaks in zip(estimates, spoken, strict=True):
        if not speaks and (excess := own[text].score - cap) > 0:
            own[text] = Estimate(own[text].mean - excess, own[text].spread + excess / 2, cap)


def _total(estimates: Sequence[Estimate], weights: Sequence[float]) -> Estimate:
    """Spreads add in full, since the same reviews lie behind every dimension."""
    return Estimate(*np.average([(e.mean, e.spread, e.score) for e in estimates], 0, weights).tolist())
