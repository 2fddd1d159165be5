import pytest

from facetlens.analysis import Analysis
from facetlens.records import Review

KNOWN_MISS = pytest.mark.xfail(reason="Listed under 'Where it fails' in docs/models.md")


@pytest.fixture
def ask(pipeline):
    def ask(review, dimension, kind="hotel"):
        reviews = [Review(review) if isinstance(review, str) else review]
        return pipeline.report(reviews, pipeline.analyse(reviews), kind, [dimension])[0].dimensions[dimension]

    return ask


@pytest.mark.parametrize(
    ("text", "dimension", "polarity"),
    [
        ("The breakfast was delicious.", "breakfast", "positive"),
        ("The walls are paper thin.", "quiet at night", "negative"),
        ("It was dead by lunchtime.", "lasts all day unplugged", "negative"),
        ("The breakfast was cold.", "breakfast", "negative"),
        ("The soup was flavorless.", "food", "negative"),
        ("We heard no noise whatsoever.", "noise", "positive"),
        ("We heard no noise whatsoever.", "quiet room", "positive"),
        ("The receptionist could have been more polite.", "service", "negative"),
        ("The staff wasn’t friendly.", "service", "negative"),
        ("We went down to the pool. It was filthy.", "swimming pool", "negative"),
        ("My previous laptop had a much better keyboard.", "keyboard", "negative"),
        ("The screen is gorgeous but the speakers are awful.", "display", "positive"),
        ("The screen is gorgeous but the speakers are awful.", "sound", "negative"),
        ("lovely staff great location shame the wifi kept dropping out", "internet", "negative"),
        pytest.param("Trams rattled past our window all night.", "quiet at night", "negative", marks=KNOWN_MISS),
        pytest.param("I have to plug it in again after two hours.", "battery life", "negative", marks=KNOWN_MISS),
    ],
)
def test_polarity_is_what_is_good_for_the_reader(ask, text, dimension, polarity):
    opinion = ask(text, dimension)
    assert opinion.polarity == polarity
    assert (opinion.score > 0) == (polarity == "positive")


@pytest.mark.parametrize("dimension", ["parking", "good wifi", "🙂", "the"])
def test_what_a_review_does_not_speak_of_is_not_guessed(ask, dimension):
    opinion = ask("The breakfast was good.", dimension)
    assert (opinion.mentioned, opinion.polarity, opinion.score, opinion.evidence) == (False, None, None, [])


def test_a_name_that_the_encoder_never_saw_is_found(ask):
    assert ask("The Zorblax terrace was wonderful.", "zorblax").polarity == "positive"


def test_a_review_of_function_words_alone_is_rated_and_mentions_nothing(pipeline):
    reviews = [Review("It is what it is.")]
    (rated,) = pipeline.report(reviews, pipeline.analyse(reviews), "hotel", ["room"])
    assert (rated.skipped, rated.dimensions["room"].mentioned) == (None, False)
    assert 1 <= rated.overall.stars <= 5


def test_offsets_count_utf16_units(ask):
    review = Review("😀😀 “Lovely” views. 👍 The shower was broken.", title="🏨 Awful shower")
    evidence = ask(review, "shower").evidence
    assert [one.field for one in evidence] == ["title", "text"]
    for one in evidence:
        units = getattr(review, one.field).encode("utf-16-le")
        assert units[2 * one.start : 2 * one.end].decode("utf-16-le") == one.quote


def test_the_only_complaint_of_a_long_review_is_found_at_its_end(ask):
    opinion = ask("We walked to the old town and saw the market there. " * 180 + "The shower was cold.", "shower")
    assert (opinion.polarity, [one.quote for one in opinion.evidence]) == ("negative", ["The shower was cold."])


def test_pros_and_cons_lend_their_polarity(ask):
    review = Review("The location\nThe shower", pros="The location", cons="The shower")
    assert (ask(review, "location").polarity, ask(review, "shower").polarity) == ("positive", "negative")


def test_an_analysis_does_not_depend_on_the_reviews_beside_it(pipeline):
    review = Review("The bed was firm and the staff were kind.")
    crowd = [Review(f"Room {n} was TERRIBLE, never ever again!") for n in range(9)]
    assert pipeline.analyse([review])[0].to_bytes() == pipeline.analyse([*crowd, review])[-1].to_bytes()


def test_a_stored_analysis_gives_the_same_report(pipeline):
    reviews = [Review("Friendly staff, but we found bed bugs."), Review("Das Zimmer war sehr schön und ruhig.")]
    fresh = pipeline.analyse(reviews)
    stored = [Analysis.from_bytes(analysis.to_bytes()) for analysis in fresh]
    for view in (pipeline.report, pipeline.summarise):
        assert view(reviews, stored, "hotel", ["staff"]) == view(reviews, fresh, "hotel", ["staff"])
