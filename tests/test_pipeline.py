import shutil

import pytest

from facetlens.loading import SHIPPED
from facetlens.opinions.facets import FACETS, SIGNS
from facetlens.pipeline import Pipeline
from facetlens.records import Review


def rate(pipeline, *reviews, kind="hotel"):
    return pipeline.report(reviews, pipeline.analyse(reviews), kind)


def test_overall_is_read_from_the_words_alone(pipeline):
    good, bad = rate(
        pipeline,
        Review("A perfect stay with wonderful staff. We cannot wait to return.", stars=1),
        Review("Filthy room, rude staff, the worst hotel ever. Never again.", stars=5),
    )
    assert (good.overall.stars, bad.overall.stars) == (5, 1)


def test_every_hotel_facet_is_rated_and_only_the_spoken_ones_are_mentioned(pipeline):
    (review,) = rate(pipeline, Review("The location is superb."))
    assert review.facets.keys() == FACETS["hotel"].keys()
    assert [name for name, facet in review.facets.items() if facet.mentioned] == ["location"]


def test_a_mentioned_facet_agrees_with_its_evidence(pipeline):
    (review,) = rate(pipeline, Review("Superb hotel, wonderful staff, perfect location. We slept terribly.", stars=5))
    assert review.facets["sleep_quality"].stars <= 3 < review.facets["service"].stars


def test_other_kinds_list_only_mentioned_facets(pipeline):
    (review,) = rate(pipeline, Review("The battery is dreadful. The screen is beautiful."), kind="product")
    assert review.facets["battery"].stars <= 2 < 4 <= review.facets["screen"].stars
    assert "delivery" not in review.facets


def test_the_reviewers_stars_inform_the_facets(pipeline):
    low, high = rate(pipeline, *(Review("We stayed two nights in May.", stars=stars, scale=10) for stars in (2, 10)))
    assert low.facets["rooms"].score + 1 < high.facets["rooms"].score


def test_skipped_reviews_keep_their_place_and_say_why(pipeline):
    texts = ["😀👍", "Das Zimmer war sehr schön und ruhig.", "FILTHY ROOM", "good " * 10_001, "", "Bad \ud83d\0 bed"]
    found = rate(pipeline, *map(Review, texts))
    assert [review.skipped for review in found] == ["empty", "language", None, "too_long", "empty", None]
    assert [review.overall is None for review in found] == [bool(review.skipped) for review in found]
    assert found[1].language == "de"


def test_the_summary_counts_each_phrase_once_a_review(pipeline):
    texts = ["Very friendly staff. The staff were friendly.", "Friendly staff, but a dirty bathroom.", "🙂"]
    reviews = [Review(text) for text in texts]
    summary = pipeline.summarise(reviews, pipeline.analyse(reviews), "hotel", ["bathroom"])
    assert (summary.read, summary.skipped) == (2, {"empty": 1})
    assert [(p.phrase, p.count) for p in summary.praise] == [("friendly staff", 2)]
    assert [(p.phrase, p.count) for p in summary.complaints] == [("dirty bathroom", 1)]
    assert (summary.dimensions["bathroom"].mentions, summary.dimensions["bathroom"].negative) == (1, 1)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("We stayed three nights and the room was lovely.", "hotel"),
        ("The waiter brought our dessert late.", "restaurant"),
        ("I bought it in May and the battery is still good.", "product"),
        ("A gripping story with a weak ending.", "other"),
    ],
)
def test_the_kind_is_read_from_the_reviews(pipeline, text, kind):
    assert pipeline.kind_of(pipeline.analyse([Review(text)])) == kind


def test_each_sign_of_a_kind_is_one_token(pipeline):
    assert None not in pipeline.models.encoder.word_ids([word for words in SIGNS.values() for word in words])


def test_a_changed_model_changes_the_version_of_every_analysis(pipeline, tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "models")
    (folder / "opinion-words.json").write_text("[]")
    assert Pipeline(shipped=folder).models.version != pipeline.models.version


def test_the_shipped_models_stay_small():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 45_000_000
