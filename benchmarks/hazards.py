"""How often reviews raise a warning, by their stars: python -m benchmarks.hazards FILE...

A warning in a five-star review is nearly always a false alarm. `--quotes` prints them all, to be read.
"""

from collections import Counter
from pathlib import Path

import click
from more_itertools import chunked

from facetlens import bulk
from facetlens.files import read_reviews
from facetlens.opinions.hazards import REPORT
from facetlens.opinions.reading import words_of
from facetlens.pipeline import Pipeline


@click.command(help=__doc__)
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--quotes", is_flag=True)
def main(files: tuple[Path, ...], quotes: bool) -> None:
    pipeline = Pipeline()
    reviews = [row.review for file in files for row in read_reviews(file) if row.review.stars]
    # No other review can raise one, so only these need encoding.
    suspects = [review for review in reviews if REPORT.search(review.words.lower().replace("’", "'"))]
    warned = []
    for batch in chunked(suspects, bulk.BATCH):
        for review, analysis in zip(batch, pipeline.analyse(batch), strict=True):
            warned += [review] * bool(analysis.hazards)
            for name, index in analysis.hazards.items() if quotes else ():
                click.echo(f"{review.stars} {name}: {words_of(review, analysis.reading.passages[index])!r}")
    counts = [Counter(round(review.stars_of_five or 0) for review in some) for some in (reviews, suspects, warned)]
    click.echo("| Stars | Reviews | With a hazard's words | With a warning |")
    for stars in sorted(counts[0]):
        click.echo(f"| {stars} | {' | '.join(f'{count[stars]:,}' for count in counts)} |")


if __name__ == "__main__":
    main()
