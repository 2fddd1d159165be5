"""The result for each review: its ratings, its opinions on typed dimensions, and the evidence."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from facetlens.analysis import Analysis, review_id
from facetlens.opinions.reading import POLARITIES, Answers
from facetlens.rating import OVERALL
from facetlens.records import Review
from facetlens.results import Evidence, FacetRating, Opinion, Phrase, RatedReview, Rating
from facetlens.survey import Ratings, Survey

MOST_EVIDENCE = 6
NOT_MENTIONED = Opinion(False, None, None, [])


def report(survey: Survey, dimensions: Sequence[str]) -> list[RatedReview]:
    facets = [(name, label, _evidence(survey, answers), ratings) for name, label, answers, ratings in survey.facets()]
    opinions = {text: _opinions(survey, answers) for text, answers in survey.dimensions(dimensions).items()}
    rows = iter(range(len(survey.reviews)))

    def rated(review: Review, analysis: Analysis, row: int) -> RatedReview:
        return replace(
            _unrated(review, analysis),
            overall=Rating(*_rating(survey.shown[OVERALL], row)),
            facets={
                name: FacetRating(*_rating(ratings, row), label, row in evidence, evidence.get(row, []))
                for name, label, evidence, ratings in facets
                if ratings.trained or row in evidence
            },
            dimensions={text: found.get(row, NOT_MENTIONED) for text, found in opinions.items()},
            phrases=[Phrase(phrase.phrase, phrase.polarity) for phrase in analysis.phrases],
            contradicts_stars=bool(survey.contradictions[row]),
        )

    return [_unrated(r, a) if a.skipped else rated(r, a, next(rows)) for r, a in survey.given]


def _unrated(review: Review, analysis: Analysis) -> RatedReview:
    return RatedReview(
        id=review_id(review),
        locator=review.locator,
        title=review.title,
        text=review.text,
        stars=review.stars,
        scale=None if review.stars is None else review.scale or 5,
        date=review.date,
        ratings=review.ratings,
        language=analysis.language,
        skipped=analysis.skipped,
    )


def _rating(ratings: Ratings, row: int) -> tuple[float, float, int]:
    stars = round(float(ratings.stars[row]), 2)
    return int(stars) if stars.is_integer() else stars, round(float(ratings.scores[row]), 2), ratings.scale


def _opinions(survey: Survey, answers: Answers) -> dict[int, Opinion]:
    leanings, scores = answers.leanings, answers.scores
    return {
        row: Opinion(True, POLARITIES[leanings[row]], round(float(scores[row]), 2), evidence)
        for row, evidence in _evidence(survey, answers).items()
    }


def _evidence(survey: Survey, answers: Answers) -> dict[int, list[Evidence]]:
    """Each review's clearest mentions, in reading order."""
    mentions = defaultdict(list)
    for index in answers.clearest_first():
        mentions[int(answers.reviews[index])].append(index)
    return {
        row: [_located(survey.reviews[row], answers, index) for index in sorted(indices[:MOST_EVIDENCE])]
        for row, indices in mentions.items()
    }


def _located(review: Review, answers: Answers, index: int) -> Evidence:
    in_title, start, end, _ = answers.passages[index].item()
    source = review.title if in_title else review.text
    before, quote = _units(source[:start]), source[start:end]
    polarity = POLARITIES[answers.polarities[index].argmax()]
    return Evidence(quote, polarity, "title" if in_title else "text", before, before + _units(quote))


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
