import csv
import json
import random
import zlib

import pytest
from click.testing import CliRunner

from facetlens.cli import main
from facetlens.errors import InputError
from facetlens.files import read_reviews
from facetlens.patterns.tagger import tag
from facetlens.rating import Document
from facetlens.records import Review
from facetlens.thesis.corpus import draw
from facetlens.thesis.extraction import TermExtractor, thesis_patterns
from facetlens.thesis.inquirer import read_inquirer, sentiment_pattern
from facetlens.thesis.method import TermCounter, baccianella
from facetlens.thesis.selectors import MinimumVariance

SAID = {1: "dirty", 2: "poor", 3: "average", 4: "nice", 5: "great"}


def documents(*texts):
    return [Document(Review(text)) for text in texts]


@pytest.fixture
def corpus_file(tmp_path):
    rng = random.Random(0)
    path = tmp_path / "reviews.csv"
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["entity", "text", "stars", "location"])
        for number in range(200):
            stars, location = rng.choices(list(SAID), [1, 1, 1, 2, 4], k=2)
            text = f"The hotel was {SAID[stars]}, in a {SAID[location]} location. We had room {number}."
            writer.writerow([f"hotel {number % 40}", text, stars, location if number % 4 else ""])
        writer.writerow(["hotel 0", "La habitación era pequeña pero muy limpia", 3, 3])
    return path


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("the hotel was very nice and good located", ["very nice hotel", "good located hotel"]),
        ("the room was very nice but small", ["very nice room", "small room"]),
        ("the staff wasn't nice", ["not nice staff"]),
        ("they have a nice restaurant", ["have nice restaurant"]),
        ("they have a bar", ["have bar"]),
        ("near several good restaurants", ["several good restaurants"]),
        ("the street's cafe is noisy", ["noisy street's cafe"]),
        ("rooms clean", []),
    ],
)
def test_the_grammar_as_published(sentence, expected):
    assert [pattern.phrase for pattern in thesis_patterns(tag(sentence))] == expected


@pytest.mark.parametrize(
    ("collocations", "expected"),
    [
        (None, ["continental breakfast", "great breakfast", "great location"]),
        ("frequency", ["great continental breakfast", "great location"]),
        ("pmi", ["great continental breakfast"]),
    ],
)
def test_collocations_become_nouns(collocations, expected):
    text = documents("The continental breakfast was great. A great location.")
    [terms] = TermExtractor(collocations).fit(text * 5).transform(text)
    assert [pattern.phrase for pattern in terms.patterns] == expected
    assert terms.words == ["continental", "breakfast", "great", "great", "location"]


@pytest.mark.parametrize(
    ("phrase", "simple", "enriched"),
    [
        ("great location", "positive location", "strong positive location"),
        ("friendly staff", "positive staff", "emot virtue positive staff"),
        ("very friendly staff", "positive staff", "very emot virtue positive staff"),
        ("nice hotel", "positive hotel", "virtue positive hotel"),
        ("cheerful staff", "positive staff", "posaff positive staff"),
        ("not dirty room", "not negative room", "not vice negative room"),
        ("cheap room", "positive room", "positive room"),
        ("large room", None, None),
    ],
)
def test_sentiment_patterns(inquirer_file, phrase, simple, enriched):
    [pattern], inquirer = thesis_patterns(tag(phrase)), read_inquirer(inquirer_file)
    assert sentiment_pattern(pattern, inquirer, enriched=False) == simple
    assert sentiment_pattern(pattern, inquirer) == enriched


def test_another_file_is_not_taken_for_the_inquirer(corpus_file):
    with pytest.raises(InputError, match="needs Entry, Positiv and Negativ"):
        read_inquirer(corpus_file)


def test_only_selected_patterns_and_their_sentiment_patterns_are_counted(inquirer_file):
    terms = TermExtractor(None).fit_transform(documents("great view", "the view is great", "dirty bed"))
    counter = TermCounter(MinimumVariance(1.0), read_inquirer(inquirer_file), words=False).fit(terms, [5, 5, 1])
    assert counter.columns_.get_feature_names_out().tolist() == ["=great view", "~strong positive view"]
    assert counter.transform(terms).toarray().tolist() == [[1, 1], [1, 1], [0, 0]]


def test_the_method_is_a_rater_and_its_patterns_tell_facets_apart(corpus_file):
    reviews = [row.review for row in read_reviews(corpus_file)]
    ratings = {"overall": [r.stars for r in reviews], "location": [r.ratings.get("location") for r in reviews]}
    rater = baccianella(MinimumVariance(1.0)).fit([Document(review) for review in reviews], ratings)
    guesses = rater.predict(documents("The hotel was great, in a dirty location."))
    assert guesses["overall"][0] >= 4 and guesses["location"][0] <= 2


def test_the_draw_is_english_seeded_and_split_three_to_one(corpus_file):
    rows = list(read_reviews(corpus_file))
    corpus = draw(rows * 2, 1000, 0)
    assert (len(corpus.train), len(corpus.test)) == (150, 50)
    assert draw(rows, 1000, 0) == corpus != draw(rows, 1000, 1)


def test_unseen_tests_on_the_entities_that_the_shipped_model_leaves_out(corpus_file):
    rows = list(read_reviews(corpus_file))
    unseen = [row.review for row in rows if zlib.crc32(row.entity.key.encode()) % 10 == 2]
    corpus = draw(rows, 20, 0, unseen=True)
    assert [review in unseen for review in corpus.test + corpus.train] == [True] * 5 + [False] * 15


def test_the_command_reruns_every_table(corpus_file, inquirer_file):
    command = ["thesis", str(corpus_file), "--inquirer", str(inquirer_file), "--share", "1"]
    tables = json.loads(
        CliRunner().invoke(main, [*command, "--methods", "all", "--json"], catch_exceptions=False).stdout
    )
    assert [table["title"].split()[0] for table in tables] == ["3.4", "3.5", "3.6", "3.7", "3.8", "3.9", "Side"]
    assert all(len(row) == len(table["columns"]) - 1 for table in tables for row in table["rows"].values())
    test = draw(read_reviews(corpus_file), 1000, 0).test
    overall = {method: row[0] for method, row in tables[-1]["rows"].items()}
    assert overall["Majority class"] == pytest.approx(sum(5 - review.stars for review in test) / 50)
    assert overall["MV"] < overall["Raw classify"] < overall["Majority class"]
    assert "Default model" in overall
    assert f"{overall['MV']:.3f}" in CliRunner().invoke(main, command).stdout


def test_too_few_reviews_get_a_clear_refusal(tmp_path, inquirer_file):
    (tmp_path / "few.csv").write_text("text,stars\nA great hotel,5\nA dirty hotel,1\n")
    result = CliRunner().invoke(main, ["thesis", str(tmp_path / "few.csv"), "--inquirer", str(inquirer_file)])
    assert result.exit_code == 1 and "need 20 different English reviews" in result.stderr
