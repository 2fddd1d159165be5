from math import exp

import pytest

from facetlens.analysis import Analysis, Candidate
from facetlens.errors import InputError
from facetlens.ranking.recomendr import rank, read_word_list
from facetlens.records import Dimension, Review
from facetlens.results import EntityInfo

BATTERY, PRICE = Dimension("battery"), Dimension("price")


@pytest.fixture(autouse=True)
def packaged_list(monkeypatch):
    monkeypatch.delenv("FACETLENS_WORD_LIST", raising=False)


def laptop(name, *reviews, skipped=None):
    reviews = [Review(review) if isinstance(review, str) else review for review in reviews]
    return Candidate(
        EntityInfo(name, name, "product", None, len(reviews)), reviews, [Analysis("en", skipped)] * len(reviews)
    )


def scores(candidates, dimensions, weighted=False):
    return [(standing.entity.id, standing.score) for standing in rank(candidates, dimensions, weighted=weighted)]


def logistic(score):
    return 1 / (1 + exp(-score))


def test_only_bad_words_beside_only_good_words_gets_3_679():
    laptops = [laptop("bad", "The battery is terrible."), laptop("good", "Great battery. An excellent battery.")]
    assert scores(laptops, [BATTERY]) == [("good", 10), ("bad", 3.679)]


def test_the_basic_score_sums_the_dimensions_and_ignores_weights():
    laptops = [
        laptop("a", "Great, great, excellent battery. Awful battery. Terrible price."),  # (3 - 1) / 4 - 1
        laptop("b", "Good price."),  # 0 + 1
    ]
    expected = round(10 * logistic(-0.5) / logistic(1), 3)
    assert scores(laptops, [Dimension("battery", 5), PRICE]) == [("b", 10), ("a", expected)]


def test_the_modified_score_adds_priorities_and_stars():
    laptops = [
        # Battery: 1 × 3/4 + 4 stars. Price: -1 × 1/4 + 2 stars.
        laptop("a", Review("Great battery.", stars=8, scale=10), Review("Awful price.", stars=2)),
        # Battery: -1 × 3/4 + 1 star. Price is not named, so it gets the mean of all the stars.
        laptop("b", Review("Awful battery.", stars=1), Review("It is blue.", stars=2)),
    ]
    expected = round(10 * logistic(1.75) / logistic(6.5), 3)
    assert scores(laptops, [Dimension("battery", 3), PRICE], weighted=True) == [("a", 10), ("b", expected)]


def test_only_sentences_that_name_the_dimension_without_negation_count():
    reviews = [
        "The battery life is great at 9.5 hours. It is awesome. Battery life isn’t bad.",
        "Poor life from this battery\nThe battery is excellent. No good battery life.",
        "The screen is perfect.",
    ]
    [standing] = rank([laptop("a", *reviews)], [Dimension("Battery life"), Dimension("bat")], weighted=False)
    cell = standing.dimensions["Battery life"]
    assert (cell.words, cell.mentions, cell.positive, cell.negative) == ({"great": 1, "poor": -1}, 2, 1, 1)
    assert [(quote.quote, quote.polarity) for quote in cell.evidence] == [
        ("The battery life is great at 9.5 hours.", "positive"),
        ("Poor life from this battery", "negative"),
    ]
    assert standing.dimensions["bat"].score is None


def test_an_entity_with_nothing_readable_comes_last_without_a_score():
    laptops = [laptop("skipped", "Great battery.", skipped="language"), laptop("empty"), laptop("read", "Bad battery.")]
    for weighted in (False, True):
        assert scores(laptops, [BATTERY], weighted) == [("read", 10), ("skipped", None), ("empty", None)]


def test_the_users_own_list_is_used(tmp_path, monkeypatch):
    path = tmp_path / "words.csv"
    path.write_text("word,polarity\nBeefy,positive\n\ncheap\t1\ncheap -0.5\n", encoding="utf-8-sig")
    monkeypatch.setenv("FACETLENS_WORD_LIST", str(path))
    [standing] = rank([laptop("a", "A great, cheap and beefy battery.")], [BATTERY], weighted=False)
    assert standing.dimensions["battery"].words == {"beefy": 1, "cheap": 0}


def test_the_general_inquirer_is_a_word_list(inquirer_file):
    words = read_word_list(inquirer_file)
    assert words.bad == {"dirty", "cheap"} and {"great", "cheap"} <= words.good


@pytest.mark.parametrize(("text", "message"), [("good 1\nbad\n", "line 2"), ("", "no words"), (None, "Cannot read")])
def test_a_faulty_list_is_refused(tmp_path, text, message):
    if text is not None:
        (tmp_path / "words.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        read_word_list(tmp_path / "words.txt")
