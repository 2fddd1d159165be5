"""Say which entity to choose and why, or why none can be chosen, from the numbers of a ranking."""

import math
from collections.abc import Sequence

from facetlens.ranking.cells import Z_90
from facetlens.records import Dimension
from facetlens.results import Comparison, Standing, rounded

LEAST_REVIEWS, LEAST_MENTIONS = 5, 3
# The lead, in standard deviations of the difference, at which the leader is better two times in three.
CLEAR_LEAD = 0.43
LEAST_LEAD = 0.1


def verdict(ranking: list[Standing], dimensions: Sequence[Dimension]) -> Comparison:
    weights = {dimension.text: dimension.weight for dimension in dimensions}
    scored = [standing for standing in ranking if standing.score is not None]
    first = next((standing for standing in scored if _support(standing)), None)
    if first is None:
        wanted = "speaks of " + " or ".join(f"“{text}”" for text in weights) if weights else "could be read"
        return Comparison(None, False, True, f"Too few reviews: none {wanted}. Add more reviews.", ranking)

    second = next((standing for standing in scored if standing is not first), None)
    too_few = first.read < LEAST_REVIEWS or _support(first) < LEAST_MENTIONS
    too_close = second is not None and _is_close(first, second)
    sentences = [_outcome(first, second, too_few, too_close)]
    if weights:
        sentences += [_strength(one, rival, weights) for one, rival in ((first, second), (second, first)) if one]
    if labels := [warning.label.lower() for warning in first.cautions.warnings]:
        sentences.append(f"Mind the warnings for {first.entity.name}: {', '.join(labels)}.")
    return Comparison(first.entity.id, too_close, too_few, " ".join(sentences), ranking)


def _support(standing: Standing) -> int:
    """The mentions behind a score or, where it is the overall standing, the reviews."""
    return sum(cell.mentions for cell in standing.dimensions.values()) if standing.dimensions else standing.read


def _outcome(first: Standing, second: Standing | None, too_few: bool, too_close: bool) -> str:
    name, basis = first.entity.name, "" if first.dimensions else " on overall standing"
    if too_few:
        mentions = f", with {_count(_support(first), 'mention')} of what you asked" if first.dimensions else ""
        return f"Too few reviews: {name} leads on only {_count(first.read, 'review')}{mentions}."
    score = rounded(first.score or 0)
    if second is None:
        return f"{name} scores {score}{basis}, with nothing to compare it with."
    other, theirs = second.entity.name, rounded(second.score or 0)
    if too_close:
        return f"Too close to call: {name} scores {score} and {other} {theirs}{basis}."
    return f"{name} comes first{basis}, with {score} against {theirs} for {other}."


def _is_close(first: Standing, second: Standing) -> bool:
    spread = math.hypot(*(((s.high or 0) - (s.low or 0)) / (2 * Z_90) for s in (first, second)))
    return (first.score or 0) - (second.score or 0) < max(LEAST_LEAD, CLEAR_LEAD * spread)


def _strength(standing: Standing, rival: Standing | None, weights: dict[str, float]) -> str:
    """Where the entity gains most on its rival or, if nowhere, where it does best."""
    name = standing.entity.name
    scores = {text: score for text in weights if (score := standing.dimensions[text].score) is not None}
    if not scores:
        return f"No review of {name} speaks of what you asked."
    theirs = {text: score for text in scores if rival and (score := rival.dimensions[text].score) is not None}
    leads = {
        text: weights[text] * (scores[text] - theirs[text])
        for text in theirs
        if scores[text] - theirs[text] >= LEAST_LEAD
    }
    text = max(leads or scores, key=(leads or scores).__getitem__)
    cell = standing.dimensions[text]
    votes = f"({cell.positive} for, {cell.negative} against)"
    if leads:
        return f"{name} is stronger on “{text}”: {rounded(scores[text])} against {rounded(theirs[text])} {votes}."
    if len(scores) > 1 and cell.positive > cell.negative:
        return f"{name} does best on “{text}”: {rounded(scores[text])} {votes}."
    return f"{name} scores {rounded(scores[text])} on “{text}” {votes}."


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
