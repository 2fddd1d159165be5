import csv
import subprocess
import sys
from pathlib import Path

import pytest

from facetlens import bulk
from facetlens.files import Row
from facetlens.records import Entity, Review

REVIEWS = """id,text,stars
a,The room was spotless and the staff were wonderful. A perfect stay.,5
b,A horrible hotel. The room was filthy and the breakfast was disgusting.,1
c,La habitación estaba muy sucia y el desayuno era horrible.,1
d,,3
"""


@pytest.fixture(autouse=True)
def reviews(tmp_path):
    (tmp_path / "mill.csv").write_text(REVIEWS, encoding="utf-8")


def test_json_lists_every_row_in_order_with_a_summary(run):
    result = run("rate", "mill.csv", "-d", "breakfast", "--json")
    good, bad, *_ = reviews = result["reviews"]
    assert [(r["id"], r["skipped"]) for r in reviews] == [("a", None), ("b", None), ("c", "language"), ("d", "empty")]
    assert good["overall"]["stars"] > 3 > bad["overall"]["stars"]
    assert good["entity"]["kind"] == "hotel"
    assert good["facets"]["cleanliness"]["stars"] > bad["facets"]["cleanliness"]["stars"]
    assert bad["dimensions"]["breakfast"]["polarity"] == "negative"
    assert [(one["entity"]["name"], one["summary"]["read"]) for one in result["summaries"]] == [("mill", 2)]


def test_the_table_and_the_count_of_what_was_skipped(run):
    result = run("rate", "mill.csv")
    assert "The room was spotless" in result.stdout
    assert "skipped: not English (es)" in result.stdout
    assert "mill: 2 reviews" in result.stdout
    assert "Rated 2 reviews; skipped 1 (not English), 1 (no words)." in result.stderr


def test_a_spreadsheet_of_results(run):
    run("rate", "mill.csv", "-d", "breakfast", "-o", "rated.csv")
    rows = list(csv.DictReader(Path("rated.csv").read_text("utf-8-sig").splitlines()))
    assert [row["id"] for row in rows] == list("abcd")
    assert int(rows[0]["rated.overall"]) > int(rows[1]["rated.overall"])
    assert float(rows[1]["opinion.breakfast"]) < 0


@pytest.mark.parametrize("command", [["rate"], ["rate", "--json"], ["compare"]])
def test_a_review_cannot_command_the_terminal(run, command):
    hostile = "[red]x[/] \x1b]0;title\x07\x9b2J \u202e"
    Path("x.csv").write_text(f"hotel,text,{hostile}\n{hostile},The breakfast was great {hostile},a\n", encoding="utf-8")
    result = run(*command, "x.csv", "-d", "breakfast", "-d", "[/b]")
    shown = str(result) if isinstance(result, dict) else result.output
    assert "[red]x[/]" in shown
    assert not set(shown) & set("\x1b\x07\x9b\u202e")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["-o", "mill.csv"], 2, "is one of the files to read"),
        (["-o", "nowhere/rated.csv"], 2, "does not exist"),
        (["-o", "rated.doc"], 1, "give it the extension of a format"),
        (["--column", "words=text"], 2, "write ROLE=NAME"),
        (["--encoding", "klingon"], 2, "not a text encoding"),
        (["--scale", "3"], 1, "mill.csv, line 2: 5 in 'stars' is off the scale"),
        (["--model", "mill.csv"], 1, "is not a model"),
        (["-d", "a" * 101], 2, "1 to 100"),
    ],
)
def test_mistakes_get_a_message_and_lose_nothing(run, arguments, status, message):
    assert message in run("rate", "mill.csv", *arguments, status=status).stderr
    assert Path("mill.csv").read_text("utf-8") == REVIEWS


def test_rating_reads_no_further_ahead_than_a_batch(pipeline):
    rows = iter([Row(Entity("a", "A"), Review("A fine room."))] * 1000)
    next(bulk.rate(pipeline, rows))
    assert len(list(rows)) == 1000 - bulk.BATCH


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "facetlens", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "compare" in result.stdout
    assert "click" in imported
    assert not imported & {"numpy", "rich", "pydantic", "lxml", "sqlalchemy", "flask"}
