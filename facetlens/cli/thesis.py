"""`facetlens thesis`."""

from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from facetlens.cli.inputs import json_option, review_files
from facetlens.cli.terminal import as_json, console, line, remark, table

if TYPE_CHECKING:
    from facetlens.files import ReviewFile


@click.command()
@review_files
@click.option("--size", type=click.IntRange(20), default=15_763, show_default=True, help="The most reviews to draw.")
@click.option("--seed", type=int, default=0, help="Seeds the draw and the split.")
@click.option("--unseen", is_flag=True, help="Test only on entities that the shipped model never trained on.")
@click.option(
    "--methods",
    type=click.Choice(["thesis", "default", "all"]),
    default="thesis",
    show_default=True,
    help="The thesis's methods, the shipped model, or both.",
)
@click.option(
    "--share",
    type=click.FloatRange(0, 1, min_open=True),
    default=0.1,
    show_default=True,
    help="The share of patterns that a selector keeps.",
)
@click.option("--patterns-only", is_flag=True, help="Learn from patterns without single words.")
@click.option(
    "--inquirer", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="The General Inquirer as CSV."
)
@json_option
def thesis(
    files: list["ReviewFile"],
    size: int,
    seed: int,
    unseen: bool,
    methods: str,
    share: float,
    patterns_only: bool,
    inquirer: Path | None,
    json_: bool,
) -> None:
    """Rerun Baccianella's experiments (tables 3.4 to 3.9) on rated reviews."""
    from facetlens.thesis.corpus import draw
    from facetlens.thesis.experiments import Experiments
    from facetlens.thesis.inquirer import read_inquirer

    lexicon = None if methods == "default" else read_inquirer(inquirer)
    corpus = draw(chain(*files), size, seed, unseen=unseen)
    remark(
        f"Drew rated English reviews, without repeats: {len(corpus.train):,} to train, {len(corpus.test):,} to test."
    )
    with console(stderr=True).status("") as status:
        experiments = Experiments(corpus, status.update)
        tables = [] if lexicon is None else experiments.run_thesis(lexicon, share, words=not patterns_only)
        if methods != "thesis":
            experiments.run_default()
    tables.append(experiments.side_by_side())
    if json_:
        click.echo(as_json([one._asdict() for one in tables]))
        return
    wide = console()
    wide.width = 1000  # a scale of ten does not fit in 80 columns, and folded figures cannot be read
    for title, columns, rows in tables:
        shown = table(*columns, title=title)
        for name, values in rows.items():
            shown.add_row(line(name), *("-" if value is None else f"{value:.3f}" for value in values))
        wide.print(shown)
