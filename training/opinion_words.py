"""List the words that judge ("cramped"), apart from those that only describe ("double")."""

import json
from collections import Counter
from pathlib import Path

from training.corpora import labelled_passages

# A word judges when it ends a labelled opinion in this share of its uses.
LEAST_SHARE = 0.22


def train(data: Path, models: Path) -> None:
    used: Counter[str] = Counter()
    marked: Counter[str] = Counter()
    for passage in labelled_passages(data):
        if opinions := [label for label in passage.labels if label.words.strip()]:
            used.update({word.strip(".,!?;:()") for word in passage.text.lower().split()})
            marked.update({label.words.split()[-1] for label in opinions if label.polarity != "neutral"})
    found = sorted(word for word, count in marked.items() if word.isalpha() and count >= LEAST_SHARE * used[word])
    (models / "opinion-words.json").write_text(json.dumps(found))
