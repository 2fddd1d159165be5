"""`facetlens train`."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from facetlens.cli.inputs import Output, review_files
from facetlens.cli.terminal import console, counted, line, printable, remark, table, working

if TYPE_CHECKING:
    from facetlens.files import ReviewFile, Row
    from facetlens.pipeline import Pipeline


@click.command()
@review_files
@click.option("-o", "--output", type=Output(), required=True, metavar="MODEL", help="The file to write.")
def train(files: list["ReviewFile"], output: Path) -> None:
    """Learn to rate the files' own facets, on their own scale."""
    import numpy as np

    from facetlens import rating
    from facetlens.evaluation.examples import MOST_ENCODED, examples, learnable, shares
    from facetlens.pipeline import Pipeline

    pipeline = Pipeline()
    rows = rated_rows(pipeline, files)
    with working("Reading", len(rows)) as advance:
        found = examples(pipeline, rows, advance, most_encoded=MOST_ENCODED)
    ratings = learnable(found.ratings)
    for facet in sorted({facet for row in rows for facet in shares(row.review)} - set(ratings)):
        remark(f"Left out {facet}: all its ratings are the same.")
    with working("Learning"):
        rater = rating.Rater().fit(found.documents, ratings)
    rating.save(rater, output)

    shown = table("Facet", "Reviews", "Ratings")
    for facet, levels in rater.levels_.items():
        shown.add_row(line(facet), f"{np.isfinite(ratings[facet]).sum():,}", f"{levels[0]:g} to {levels[-1]:g}")
    console().print(shown)
    click.echo(printable(f"Wrote {output}. Use it with --model; `facetlens evaluate` says how well it can do."))


def rated_rows(pipeline: "Pipeline", files: Sequence["ReviewFile"]) -> list["Row"]:
    from facetlens.evaluation.examples import readable

    with working("Choosing the rated English reviews"):
        rows = readable(pipeline, chain(*files))
    if unused := sum(map(len, files)) - len(rows):
        remark(f"Using {counted(len(rows), 'review')}; the other {unused:,} have no rating or no English text.")
    return rows
