import datetime
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facetlens.analysis import Candidate
from facetlens.records import Dimension, Review
from facetlens.results import EntityInfo, rounded

RAVE = "Perfect in every way, the best stay of my life. The breakfast was out of this world!"
GOOD = "A good hotel that I would use again. The breakfast was good."
BAD = "A decent hotel overall. The breakfast was awful."
SILENT = "Perfect in every way, the best stay of my life!"
POOL = "A decent hotel overall. The pool was lovely. The breakfast was awful."
NO_POOL = "A decent hotel overall. The pool was filthy. The breakfast was lovely."
START = datetime.date(2026, 1, 1)


@pytest.fixture(scope="module")
def compare(pipeline):
    analysis = cache(lambda text: pipeline.analyse([Review(text)])[0])

    def candidate(name, texts):
        reviews = [Review(text, id=str(n), date=START + datetime.timedelta(n)) for n, text in enumerate(texts)]
        return Candidate(EntityInfo(name, name, "hotel", None, len(texts)), reviews, list(map(analysis, texts)))

    def compare(entities, weights=(("breakfast", 1),), **options):
        candidates = [candidate(name, texts) for name, texts in entities.items()]
        return pipeline.compare(candidates, [Dimension(*pair) for pair in weights], **options)

    return compare


def order(comparison):
    return [standing.entity.id for standing in comparison.ranking]


def cell(comparison):
    return comparison.ranking[0].dimensions["breakfast"]


def test_two_raves_do_not_beat_two_hundred_good_reviews(compare):
    assert order(compare({"raved": [RAVE] * 2, "proven": [GOOD] * 200})) == ["proven", "raved"]


def test_silence_neither_wins_nor_counts_as_a_complaint(compare):
    comparison = compare({"silent": [SILENT] * 20, "bad": [BAD] * 20, "good": [GOOD] * 20})
    assert order(comparison) == ["good", "silent", "bad"]
    assert comparison.ranking[1].dimensions["breakfast"].score is None
    assert compare({"silent": [SILENT] * 20, "good": [GOOD] * 20}).recommended == "good"


def test_unanimous_complaints_outweigh_a_high_standing(compare):
    assert cell(compare({"a": [f"{SILENT} The breakfast was awful."] * 8})).score < 5


def test_weights_decide_and_the_explanation_names_both_strengths(compare):
    hotels = {"Swim": [POOL] * 20, "Eat": [NO_POOL] * 20}
    assert compare(hotels, [("pool", 1), ("breakfast", 3)]).recommended == "Eat"
    comparison = compare(hotels, [("pool", 3), ("breakfast", 1)])
    assert (comparison.recommended, comparison.too_close_to_call) == ("Swim", False)
    assert "Swim is stronger on “pool”" in comparison.explanation
    assert "Eat is stronger on “breakfast”" in comparison.explanation


def test_it_says_when_it_cannot_tell(compare):
    assert compare({"a": [GOOD] * 20, "b": [GOOD] * 21}).explanation.startswith("Too close to call")
    assert compare({"a": [GOOD] * 2, "b": [BAD] * 2}).explanation.startswith("Too few reviews")
    unknown = compare({"a": [SILENT] * 9, "b": []})
    assert (unknown.recommended, unknown.too_few_reviews) == (None, True)


def test_without_dimensions_the_overall_standing_ranks(compare):
    assert order(compare({"bad": [BAD] * 9, "raved": [RAVE] * 9}, [])) == ["raved", "bad"]


def test_quotes_are_in_proportion_and_disagreement_shows(compare):
    found = cell(compare({"a": [GOOD, GOOD, BAD] * 20}))
    assert (found.positive, found.negative, found.disputed, found.trend) == (40, 20, True, None)
    assert sorted(quote.polarity for quote in found.evidence) == ["negative"] * 4 + ["positive"] * 8


def test_a_recent_change_shows_and_dates_filter(compare):
    hotel = {"a": [GOOD] * 12 + [BAD] * 6}
    trend = cell(compare(hotel)).trend
    assert trend.since == START + datetime.timedelta(12)
    assert trend.after < trend.before
    recent = cell(compare(hotel, since=trend.since))
    assert (recent.positive, recent.negative) == (0, 6)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.lists(st.sampled_from([RAVE, GOOD, BAD, SILENT, POOL, "🙂"]), max_size=8), min_size=1, max_size=4))
def test_any_ranking_is_sorted_bounded_and_blind_to_the_order_given(compare, texts):
    entities, weights = {str(n): own for n, own in enumerate(texts)}, [("breakfast", 2), ("pool", 1)]
    ranking = compare(entities, weights).ranking
    scores = [standing.score for standing in ranking if standing.score is not None]
    assert scores == sorted(scores, reverse=True)
    for one in (*ranking, *(cell for standing in ranking for cell in standing.dimensions.values())):
        assert one.score is None or 0 <= one.low <= one.score <= one.high <= 10
    reverse = compare(dict(reversed(entities.items())), weights).ranking
    assert {s.entity.id: s.score for s in reverse} == {s.entity.id: s.score for s in ranking}


def test_a_part_of_a_facet_is_ranked_on_what_is_said_of_it(compare):
    quiet = ["Our room was perfectly quiet all night. The breakfast was awful."] * 6
    noisy = ["Awful traffic noise the whole night long. The breakfast was delicious."] * 6
    first, second = compare({"noisy": noisy, "quiet": quiet}, [("quiet at night", 1)]).ranking
    assert first.entity.id == "quiet"
    assert first.score > second.score + 3


def test_a_sentence_rounds_as_the_extensions_cells_do():
    assert [str(rounded(score)) for score in (5.25, 5.35, 10)] == ["5.3", "5.3", "10.0"]
