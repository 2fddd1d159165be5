from pathlib import Path

from tests.services import Server

NEW = "We came on a Friday. The coffee was delicious. The chairs were hard and broken."


def test_a_trained_model_rates_its_own_facets_here_and_on_the_server(run, cafes, tmp_path):
    assert "1 to 7" in run("train", cafes, "-o", "cafes.npz").stdout
    Path("new.csv").write_text(f"text\n{NEW}\n")
    (here,) = run("rate", "new.csv", "--model", "cafes.npz", "--json")["reviews"]
    with Server(tmp_path / "server", FACETLENS_MODEL=str(tmp_path / "cafes.npz")) as server:
        job = {"entity": {"key": "new", "name": "New"}, "reviews": [{"text": NEW}]}
        (served,) = server.client().run("/jobs", job)["reviews"]
    for review in (here, served):
        coffee, seating = review["facets"]["coffee"], review["facets"]["seating"]
        assert (coffee["stars"], seating["stars"], coffee["scale"], review["overall"]["scale"]) == (7, 1, 7, 7)


def test_training_encodes_only_a_sample_of_a_large_file(run, cafes, monkeypatch):
    monkeypatch.setattr("facetlens.evaluation.examples.MOST_ENCODED", 30)
    monkeypatch.setattr("facetlens.evaluation.examples.ENCODED_PER_LEVEL", 5)
    run("train", cafes, "-o", "cafes.npz")
    report = run("evaluate", cafes, "--model", "cafes.npz", "--only", "ratings", "--json")["ratings"]
    methods = report["facets"]["coffee"]["methods"]
    assert methods["FacetLens"]["mae"]["value"] < methods["majority"]["mae"]["value"] / 4


def test_files_that_teach_nothing(run):
    Path("unrated.csv").write_text("text\n" + "The room was fine.\n" * 20)
    assert "needs 10 English reviews with ratings" in run("train", "unrated.csv", "-o", "m", status=1).stderr
    Path("same.csv").write_text("text,stars\n" + "The room was fine.,5\n" * 20)
    assert "nothing to learn" in run("train", "same.csv", "-o", "m", status=1).stderr


def test_evaluate_reports_ratings_and_rankings_with_a_plot(run, cafes):
    report = run("evaluate", cafes, "--plot", "errors.png", "--json")
    ratings, rankings = report["ratings"], report["rankings"]
    assert (ratings["split_by"], list(ratings["facets"])) == ("entity", ["overall", "coffee", "seating"])
    majority, words, own = ratings["facets"]["coffee"]["methods"].values()
    assert max(own["macro_mae"]["high"], words["macro_mae"]["high"]) < majority["macro_mae"]["low"]
    assert list(own["by_level"]) == ["1.0", "4.0", "7.0"]
    assert list(rankings["mean"]) == ["random order", "mean stars", "default", "recomendr", "recomendr-weighted"]
    assert rankings["dimensions"]["coffee"]["default"]["pairs_in_order"]["value"] > 0.7
    assert Path("errors.png").read_bytes().startswith(b"\x89PNG")


def test_the_tables_for_the_shipped_rater(run, cafes):
    shown = run("evaluate", cafes, "--shipped", "--size", "40", "--method", "default").stdout
    assert all(words in shown for words in ("Macro MAE", "MAE at 5", "split by entity", "Reciprocal rank"))


def test_rankings_against_a_judge(run, cafes):
    Path("judge.csv").write_text("entity;coffee\nCafe 0;1\ncafe 5;9,5\n")
    report = run("evaluate", cafes, "--truth", "judge.csv", "--method", "default", "--json")
    assert report["rankings"]["mean"]["default"]["reciprocal_rank"] == [1, 1]
    assert report["rankings"]["mean"]["random order"]["reciprocal_rank"] == [0.75, 0.75]
    Path("judge.csv").write_text("entity,coffee\nCafe 9,1\n")
    assert "line 2: there are no reviews of 'Cafe 9'" in run("evaluate", cafes, "--truth", "judge.csv", status=1).stderr
