"""What all of an entity's reviews say together."""

from collections import Counter
from collections.abc import Sequence

from facetlens.cautions import cautions
from facetlens.opinions.facets import FACETS, SIGNS
from facetlens.opinions.reading import Answers
from facetlens.rating import OVERALL
from facetlens.results import PhraseCount, Polarity, Rating, Summary, Tally
from facetlens.survey import Ratings, Survey

MOST_PHRASES = 8
TOO_GENERAL = {"place", "time", "experience", "thing", "item", "day", "night", "choice", "option", "problem", "issue"}


def summarise(survey: Survey, dimensions: Sequence[str]) -> Summary:
    overall = survey.shown[OVERALL]
    mean = round(float(overall.scores.mean()), 2) if survey.reviews else None
    return Summary(
        read=len(survey.reviews),
        skipped=dict(Counter(analysis.skipped for _, analysis in survey.given if analysis.skipped)),
        overall=None if mean is None else Rating(round(mean), mean, overall.scale),
        facets={
            name: _tally(label, answers, ratings)
            for name, label, answers, ratings in survey.facets()
            if ratings.trained or answers.mentioned.any()
        },
        dimensions={
            text: _tally(text, answers, survey.from_opinions(answers))
            for text, answers in survey.dimensions(dimensions).items()
        },
        praise=_frequent(survey, "positive"),
        complaints=_frequent(survey, "negative"),
        suggestions=_suggestions(survey, dimensions),
        cautions=cautions(survey),
    )


def _tally(label: str, answers: Answers, ratings: Ratings) -> Tally:
    scores = ratings.scores[answers.mentioned]
    return Tally(label, round(float(scores.mean()), 2) if len(scores) else None, ratings.scale, *answers.counts)


def _frequent(survey: Survey, polarity: Polarity) -> list[PhraseCount]:
    """A review counts once for a phrase, however often it uses it."""
    counts = Counter(
        gist
        for analysis in survey.analyses
        for gist in dict.fromkeys(phrase.gist for phrase in analysis.phrases if phrase.polarity == polarity)
    )
    return [PhraseCount(*pair) for pair in counts.most_common(MOST_PHRASES)]


def _suggestions(survey: Survey, dimensions: Sequence[str]) -> list[str]:
    """The things most often judged that have no badge yet."""
    taken = {*TOO_GENERAL, *SIGNS[survey.kind][:2], *(text.lower() for text in dimensions)}
    taken.update(wording for facet in FACETS[survey.kind].values() for wording in facet.wordings)
    counts = Counter(
        noun
        for analysis in survey.analyses
        for noun in dict.fromkeys(phrase.noun for phrase in analysis.phrases if phrase.polarity != "neutral")
    )
    stems = {word.removesuffix("s") for word in taken}
    found: dict[str, str] = {}
    for noun, _ in counts.most_common():
        if (stem := noun.removesuffix("s")) not in stems:
            found.setdefault(stem, noun)
    return list(found.values())[:MOST_PHRASES]
