"""What all of an entity's reviews say together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import mode

from facetlens.cautions import cautions
from facetlens.opinions.facets import FACETS
from facetlens.opinions.reading import Answers
from facetlens.rating import OVERALL
from facetlens.results import PhraseCount, Polarity, Rating, Summary, Tally
from facetlens.survey import Ratings, Survey

MOST_PHRASES = 8
TOO_GENERAL = {
    *("hotel", "restaurant", "product", "place", "spot", "item", "thing", "one", "choice", "option"),
    *("stay", "time", "day", "night", "experience", "problem", "issue", "size"),
}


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
    gists = ([phrase.gist for phrase in own.phrases if phrase.polarity == polarity] for own in survey.analyses)
    return _counted(gists)[:MOST_PHRASES]


def _suggestions(survey: Survey, dimensions: Sequence[str]) -> list[str]:
    """The things most often judged that have no badge yet."""
    wordings = (wording for facet in FACETS[survey.kind].values() for wording in facet.wordings)
    taken = set(map(_stem, (*TOO_GENERAL, *dimensions, *wordings)))
    nouns = ([phrase.noun for phrase in own.phrases if phrase.polarity != "neutral"] for own in survey.analyses)
    return [noun.phrase for noun in _counted(nouns) if _stem(noun.phrase) not in taken][:MOST_PHRASES]


def _counted(reviews: Iterable[list[str]]) -> list[PhraseCount]:
    """Most frequent first. A review counts once for a phrase, and a plural counts with its singular."""
    spellings: dict[str, list[str]] = defaultdict(list)
    for phrases in reviews:
        for stem, phrase in {_stem(phrase): phrase for phrase in phrases}.items():
            spellings[stem].append(phrase)
    return [PhraseCount(mode(uses), len(uses)) for uses in sorted(spellings.values(), key=len, reverse=True)]


def _stem(phrase: str) -> str:
    return phrase.lower().removesuffix("s")
