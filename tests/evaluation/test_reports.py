import numpy as np
from pytest import approx

from facetlens.evaluation.examples import Examples
from facetlens.evaluation.rankings import hold_out, measure
from facetlens.evaluation.ratings import evaluate_ratings
from facetlens.rating import Document
from facetlens.records import Entity, Review


def examples(rows):
    texts, entities, stars = zip(*rows, strict=True)
    return Examples(
        [Document(Review(text)) for text in texts], np.array(entities), {"overall": np.array(stars, float)}, 5
    )


def test_nothing_learnt_about_an_entity_helps_on_that_entity():
    # The only clue to the stars is the hotel's name, so a split by review would score perfectly.
    rows = [
        (f"we stayed at {name * 3} for {n} nights", name, 1 + 4 * (i % 2))
        for i, name in enumerate("abcdefghijkl")
        for n in range(8)
    ]
    report = evaluate_ratings(examples(rows))
    assert (report.split_by, report.facets["overall"].resampled_by, report.facets["overall"].reviews) == (
        "entity",
        "entity",
        96,
    )
    assert all(errors.mae.value > 1.5 for errors in report.facets["overall"].methods.values())


def test_one_entity_is_split_by_review_and_the_report_says_so():
    rows = [
        (f"a {word} stay, {n}", "a", stars) for n in range(40) for word, stars in [("good", 5), ("fine", 5), ("bad", 1)]
    ]
    report = evaluate_ratings(examples(rows))
    methods = report.facets["overall"].methods
    assert report.split_by == "review"
    assert (methods["majority"].mae.value, methods["majority"].macro_mae.value) == approx((4 / 3, 2))
    assert methods["bag of words"].mae.value == methods["FacetLens"].mae.value == 0


def test_the_truth_of_a_ranking_comes_from_reviews_that_the_ranker_does_not_see():
    reviews = [Review(str(n), stars=5, scale=100, ratings={"sleep_quality": n}) for n in range(100)]
    shown, truth = hold_out([(Entity("a", "A"), reviews), (Entity("b", "B"), reviews[:9])])
    ((_, seen),) = shown
    assert len(seen) == 30
    assert truth == {"sleep quality": {"a": approx((4950 - sum(int(r.text) for r in seen)) / 70 / 100)}}


def test_a_perfect_order_a_random_one_and_silence():
    truth = [np.arange(8.0)]
    perfect, random = measure(truth, truth), measure(truth, None)
    assert (perfect.reciprocal_rank, perfect.ndcg, perfect.pairs_in_order.value) == ((1, 1), approx(1), 1)
    assert random.reciprocal_rank == approx((137 / 300, 137 / 300))
    assert random.pairs_in_order.value == 0.5
    assert measure([np.array([1.0, 2, 3])], [np.array([4, np.nan, 8])]).pairs_in_order.value == 1
