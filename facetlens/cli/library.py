"""`facetlens import` and `facetlens export`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from facetlens.cli.inputs import Output, review_files
from facetlens.cli.terminal import counted, printable, working
from facetlens.errors import InputError

if TYPE_CHECKING:
    from facetlens.files import ReviewFile, Row

# Few enough that a page being analysed meanwhile never waits long for the database.
BATCH = 500

key_option = click.option(
    "--key", metavar="ID", help="Whose library (`facetlens keys list`).  [default: the extension's]"
)


@click.command("import")
@review_files
@key_option
def import_(files: list["ReviewFile"], key: str | None) -> None:
    """Add saved pages or review files to the library. A review already there is not added twice."""
    from more_itertools import chunked

    from facetlens import bulk
    from facetlens.store import open_library

    counts, entities = Counter[str](), set()
    with open_library(key) as library, working("Importing", sum(map(len, files))) as advance:
        for batch in chunked(chain(*files), BATCH):
            for entity, reviews in bulk.by_entity(batch):
                added = library.add(entity, reviews, vet_ids=True)
                counts.update(new=added.new, replaced=added.replaced, repeated=added.repeated)
                entities.add(added.entity)
            advance(len(batch))
    click.echo(
        f"Read {counted(counts.total(), 'review')} of {counted(len(entities), 'entity', 'entities')}: "
        f"{counts['new']:,} new, {counts['replaced']:,} replacing an earlier version, {counts['repeated']:,} repeated."
    )


@click.command()
@click.option(
    "-o",
    "--output",
    type=Output(dir_okay=True),
    required=True,
    help="A .csv, .tsv, .xlsx, .json, .jsonl or .xml file, with .gz to compress; with --format, a folder.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["xml", "corpus"]),
    help="Baccianella's files: hotel XML for each entity, or `id TAB text TAB score` for each facet.",
)
@click.option("--entity", "names", multiple=True, metavar="NAME", help="Only this entity, by name or key.")
@click.option("--scale", type=click.IntRange(2, 100), help="Convert every rating to this scale.")
@key_option
def export(output: Path, form: str | None, names: tuple[str, ...], scale: int | None, key: str | None) -> None:
    """Write the library's reviews to a file."""
    from facetlens.files import Row, writer
    from facetlens.store import open_library

    if form and output.suffix and not output.is_dir():
        raise click.UsageError("With --format, -o names a folder. For one file, its extension chooses the format.")
    counts = Counter[str]()

    def rows() -> Iterator[Row]:
        missing = wanted = {name.casefold() for name in names}
        for entity, reviews in library.contents():
            if not names or (own := {entity.name.casefold(), entity.key.casefold()}) & wanted:
                missing = missing and missing - own
                counts.update(reviews=len(reviews), unrated=sum(r.stars is None and not r.ratings for r in reviews))
                yield from (_rescaled(Row(entity, review), scale) for review in reviews)
        if missing:
            raise InputError(f"The library has no entity {min(missing)!r}.")
        if not counts["reviews"]:
            raise InputError("The library is empty. To export another key's, pass --key.")

    write = {None: writer.write_reviews, "xml": writer.write_hotels, "corpus": writer.write_corpora}[form]
    with open_library(key) as library:
        found = rows()
        write(chain([next(found)], found), output)
    unrated = counts["unrated"] if form == "corpus" else 0
    left_out = f" A corpus has no place for the {unrated:,} without a rating." if unrated else ""
    click.echo(printable(f"Wrote {counted(counts['reviews'] - unrated, 'review')} to {output}.{left_out}"))


def _rescaled(row: "Row", scale: int | None) -> "Row":
    review = row.review
    if not scale or (review.stars is None and not review.ratings):
        return row
    factor = scale / (review.scale or 5)
    stars = None if review.stars is None else round(review.stars * factor, 4)
    ratings = {name: round(value * factor, 4) for name, value in review.ratings.items()}
    return replace(row, review=replace(review, stars=stars, ratings=ratings, scale=scale))
