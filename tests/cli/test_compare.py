import re
from pathlib import Path

import pytest


def names(comparison):
    return [standing["entity"]["name"] for standing in comparison["ranking"]]


def test_weights_decide_the_order(run, cafes):
    by_coffee = names(run("compare", cafes, "-d", "coffee:9", "-d", "comfortable chairs", "--json"))
    by_chairs = names(run("compare", cafes, "-d", "coffee", "-d", "comfortable chairs:9", "--json"))
    assert by_coffee.index("Cafe 5") < by_coffee.index("Cafe 0")
    assert by_chairs.index("Cafe 0") < by_chairs.index("Cafe 5")


def test_the_table_has_scores_quotes_and_a_verdict(run, cafes):
    shown = run("compare", cafes, "-d", "coffee:2", "-d", "check-out after 11:00").stdout
    assert "coffee (weight 2)" in shown
    assert "check-out after 11:00 (weight 1)" in shown
    assert "+ “The coffee was delicious.”" in shown
    assert re.search(r"1\. Cafe [345] +█+░*\s+\d\.\d", shown)


def test_recomendr_with_a_word_list_of_ones_own(run, cafes):
    Path("words.txt").write_text("burnt\t1\ndelicious\t-1\n")
    arguments = ("compare", cafes, "-d", "coffee", "--method", "recomendr")
    assert re.search(r"counted .*delicious \+\d", run(*arguments).stdout)
    order = names(run(*arguments, "--word-list", "words.txt", "--json"))
    assert order.index("Cafe 0") < order.index("Cafe 5")


def test_files_of_one_name_stay_apart_and_repeats_count_once(run):
    text = "The breakfast was delicious and there was plenty of it, with fresh bread every day."
    for folder in "ab":
        Path(folder).mkdir()
        Path(folder, "reviews.csv").write_text(
            f'text,date\n"{text}",2024-05-01\n"{text[:70]}…",\nBad breakfast,2023-01-01\n', "utf-8"
        )
    arguments = ("compare", "a/reviews.csv", "b/reviews.csv", "-d", "breakfast", "--json")
    ranking = run(*arguments)["ranking"]
    assert {(one["entity"]["name"], one["read"]) for one in ranking} == {("reviews (1)", 2), ("reviews (2)", 2)}
    assert [one["read"] for one in run(*arguments, "--since", "2024-01-01")["ranking"]] == [1, 1]


@pytest.mark.parametrize("dimensions", [["noise:-1"], [":2"], ["price", "price:2"], [f"d{n}" for n in range(21)]])
def test_bad_dimensions(run, cafes, dimensions):
    assert "Invalid value" in run("compare", cafes, *(f"-d{text}" for text in dimensions), status=2).stderr
