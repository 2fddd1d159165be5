import csv
import json
import random

import pytest
from click.testing import CliRunner

from facetlens.cli import main

COFFEE = {1: "The coffee was burnt and bitter.", 4: "The coffee was okay.", 7: "The coffee was delicious."}
SEATING = {1: "The chairs were hard and broken.", 4: "The chairs were average.", 7: "The chairs were very comfortable."}
VISITS = ["We came on a Monday.", "I stopped by after work.", "We were there for an hour.", "I came with a friend."]


@pytest.fixture
def run(tmp_path, monkeypatch, pipeline):
    """Runs a command in an empty folder with a library of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FACETLENS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("FACETLENS_WORD_LIST", "")
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.delenv("FACETLENS_DATABASE_URL", raising=False)
    # Loading the models takes longer than most commands.
    monkeypatch.setattr("facetlens.pipeline.Pipeline", lambda model=None: type(pipeline)(model) if model else pipeline)

    def invoke(*arguments, status=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in arguments and not status else result

    return invoke


@pytest.fixture(scope="session")
def cafes(tmp_path_factory):
    """Six cafés rated from 1 to 7, whose coffee gets better as their seating gets worse."""
    path, chance = tmp_path_factory.mktemp("cafes") / "cafes.csv", random.Random(0)
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["Business", "Review ID", "Review", "Rating", "Scale", "Coffee", "Seating"])
        for n in range(144):
            cafe = n % 6
            coffee, seating = (chance.choices([1, 4, 7], [(5 - k) ** 2, 4, k**2])[0] for k in (cafe, 5 - cafe))
            text = f"{chance.choice(VISITS)} {COFFEE[coffee]} {SEATING[seating]}"
            rows.writerow([f"Cafe {cafe}", n, text, (2 * coffee + seating) // 3, 7, coffee, seating])
    return path
