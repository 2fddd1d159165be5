import re
import shutil
from pathlib import Path

import pytest

from facetlens.cli import main

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "\n".join((DOCS / name).read_text("utf-8") for name in ("command-line.md", "files.md", "training.md"))


def test_the_python_example_runs(run, cafes, capsys):
    shutil.copy(cafes, "cafes.csv")
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.S)[1], {})
    ratings, explanation = capsys.readouterr().out.splitlines()
    assert re.fullmatch(r"[1-5] [1-5] negative", ratings)
    assert "Cafe" in explanation


@pytest.mark.parametrize("command", ["rate", "compare", "train", "evaluate", "import", "export"])
def test_every_option_is_in_the_manual(command):
    options = [option.opts for option in main.commands[command].params if option.param_type_name == "option"]
    assert [names for names in options if not any(re.search(rf"{name}\b", MANUAL) for name in names)] == []
