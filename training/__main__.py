"""Rebuild every shipped model: `python -m training DATA`. Run it again to resume."""

import logging
from collections.abc import Callable
from pathlib import Path

import click

from facetlens.loading import SHIPPED
from training import blend, encoder, opinion_words, patterns, rater
from training.corpora import labelled_passages
from training.export import export
from training.validation import validate

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--work", type=FOLDER, default="build/training", show_default=True, help="Checkpoints. Delete to restart."
)
@click.option("--seed", default=0, show_default=True)
def main(data: Path, work: Path, seed: int) -> None:
    logging.disable(logging.WARNING)  # The ONNX tools warn of every tensor that they leave alone.
    work.mkdir(parents=True, exist_ok=True)

    def train_encoder() -> None:
        recipe = encoder.Recipe(seed=seed)
        network = encoder.train(data, work, recipe)
        export(network, [passage.text for passage in labelled_passages(data)[::150]], SHIPPED)
        for name, figure in validate(network, data, recipe).items():
            click.echo(f"{name:32}{figure:.3f}")

    stages: dict[str, Callable[[], None]] = {
        "patterns": lambda: patterns.train(data, SHIPPED),
        "opinion-words": lambda: opinion_words.train(data, SHIPPED),
        "encoder": train_encoder,
        "rater": lambda: rater.train(data, work, SHIPPED),
        "blend": lambda: blend.train(data, SHIPPED),
    }
    for name, stage in stages.items():
        done = work / f"{name}.done"
        click.echo(f"{name}: {'done already' if done.exists() else 'starting'}")
        if not done.exists():
            stage()
            done.touch()


main()
