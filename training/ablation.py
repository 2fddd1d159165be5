"""What each block adds to the overall rating, after a training run: `python -m training.ablation DATA`.

Each rater is fitted on a third of the reviews, and measured on entities that no model has seen.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from facetlens.evaluation.errors import macro_mae, mae
from facetlens.loading import SHIPPED
from facetlens.rating import OVERALL, Document
from facetlens.records import Review
from training.corpora import use_of
from training.rater import Pair, encoded, english_documents, fitted, training_set

GROUPS = {
    "hotels": {"hotels"},
    "gadgets": {"amazon-tablets", "flipkart-laptops"},
    "restaurants": {"zomato-restaurants"},
}


def without_encoder(document: Document) -> Document:
    return replace(document, encoded=None if document.encoded is None else np.zeros(1, np.float32))


BLOCKS: dict[str, Callable[[Document], Document]] = {
    "Words": lambda document: replace(without_encoder(document), patterns=()),
    "Words and patterns": without_encoder,
    "Encoder alone": lambda document: Document(Review("review"), (), document.encoded),
    "All three": lambda document: document,
}


def line(name: str, train: Sequence[Pair], test: Sequence[Pair], view: Callable[[Document], Document]) -> str:
    rater = fitted([(row, view(document)) for row, document in train], [OVERALL])
    guess = rater.predict([view(document) for _, document in test])[OVERALL]
    truth = np.rint([row["ratings"][OVERALL] for row, _ in test])
    groups = (np.array([row["source"] in sources for row, _ in test]) for sources in GROUPS.values())
    cells = (f"{mae(truth[own], guess[own]):.3f} ({macro_mae(truth[own], guess[own]):.3f})" for own in groups)
    return f"| {name} | {' | '.join(cells)} |"


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--work", type=click.Path(exists=True, path_type=Path), default="build/training", show_default=True)
def main(data: Path, work: Path) -> None:
    pairs = english_documents(data, work)
    train = training_set(pairs, work, SHIPPED)[::3]
    held = [(n, pair) for n, pair in enumerate(pairs) if use_of(pair[0]) == "test"]
    test = encoded(
        [pair for n, pair in held if n % 6 == 0 or pair[0]["source"] != "hotels"], SHIPPED, work / "test.npy"
    )
    click.echo(f"| MAE (macro MAE) | {' | '.join(GROUPS)} |")
    for name, view in BLOCKS.items():
        click.echo(line(name, train, test, view))
    for group in ("gadgets", "restaurants"):
        kind = "product" if group == "gadgets" else "restaurant"
        rest = [pair for pair in train if pair[0]["kind"] != kind]
        click.echo(line(f"All three, fitted without {group}", rest, test, BLOCKS["All three"]))


if __name__ == "__main__":
    main()
