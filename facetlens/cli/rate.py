"""`facetlens rate`."""

import dataclasses
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from facetlens import limits
from facetlens.cli.inputs import Output, check_dimensions, json_option, model_option, review_files
from facetlens.cli.terminal import as_json, console, counted, line, progress, remark, show
from facetlens.records import Entity
from facetlens.results import RatedReview, Skipped, Summary

if TYPE_CHECKING:
    from facetlens.bulk import Rated
    from facetlens.files import ReviewFile
    from facetlens.pipeline import Pipeline

FIELDS = [field.name for field in dataclasses.fields(RatedReview)]
Batches = Iterable[list["Rated"]]


@click.command()
@review_files
@click.option("-d", "--dimension", "dimensions", multiple=True, help='Also look for this, as in -d "quiet room".')
@click.option("-o", "--output", type=Output(), help="Write a .csv, .tsv, .xlsx, .json or .jsonl file.")
@json_option
@model_option
def rate(
    files: list["ReviewFile"], dimensions: tuple[str, ...], output: Path | None, json_: bool, model: Path | None
) -> None:
    """Rate each review of saved pages or review files."""
    from facetlens import bulk
    from facetlens.cli import views
    from facetlens.files.text import suffix
    from facetlens.files.writer import write_records
    from facetlens.pipeline import Pipeline

    check_dimensions(dimensions)
    if json_ and output:
        raise click.UsageError("--json prints; to write JSON to a file, end its name in .json or .jsonl.")
    pipeline, total = Pipeline(model), sum(map(len, files))
    skipped: Counter[Skipped] = Counter()
    # A summary needs all its reviews at once, so larger inputs go without, and keep to constant memory.
    kept: list[Rated] = []

    def batches() -> Iterator[list["Rated"]]:
        with progress() as bars:
            task = bars.add_task("Rating", total=total)
            for batch in chain.from_iterable(bulk.rate(pipeline, file, dimensions) for file in files):
                skipped.update(one.result.skipped for one in batch if one.result.skipped)
                kept.extend(batch if total <= limits.REVIEWS_IN_JOB else ())
                bars.advance(task, len(batch))
                if not output and sys.stdout.isatty():
                    bars.stop()
                yield batch
                bars.start()

    if output:
        record = _nested if suffix(output) in (".json", ".jsonl") else _flat
        write_records((record(one) for batch in batches() for one in batch), output)
    elif json_:
        _print_json(batches(), _summaries(pipeline, kept, dimensions))
    else:
        _print_tables(batches())
        for entity, summary in _summaries(pipeline, kept, dimensions):
            show(views.summary(entity.name, summary))
    remark(
        f"Rated {counted(total - skipped.total(), 'review')}{f'; skipped {views.skipped(skipped)}' * bool(skipped)}."
    )


def _summaries(
    pipeline: "Pipeline", rated: Sequence["Rated"], dimensions: Sequence[str]
) -> Iterator[tuple[Entity, Summary]]:
    groups = defaultdict(list)
    for one in rated:
        groups[one.row.entity.key].append(one)
    for own in groups.values():
        reviews, analyses = [one.row.review for one in own], [one.analysis for one in own]
        yield own[0].row.entity, pipeline.summarise(reviews, analyses, own[0].kind, dimensions)


def _print_tables(batches: Batches) -> None:
    from facetlens.cli import views

    shown, current = console(), None
    for batch in batches:
        for entity, own in groupby(batch, lambda one: one.row.entity):
            if entity.key != current:
                shown.print(f"\n{line(entity.name)}", style="bold underline")
            shown.print(views.reviews(list(own), header=current is None))
            current = entity.key


def _print_json(batches: Batches, summaries: Iterable[tuple[Entity, Summary]]) -> None:
    click.echo('{"reviews": [')
    for number, batch in enumerate(batches):
        click.echo(" ,"[number > 0] + "\n,".join(as_json(_nested(one)) for one in batch))
    click.echo(f'], "summaries": {as_json([{"entity": entity, "summary": one} for entity, one in summaries])}}}')


def _nested(one: "Rated") -> dict[str, Any]:
    return {
        "entity": dataclasses.replace(one.row.entity, kind=one.kind),
        **{name: getattr(one.result, name) for name in FIELDS},
    }


def _flat(one: "Rated") -> dict[str, Any]:
    """The review as it was read, then what a spreadsheet can hold of its result."""
    from facetlens.files.writer import fields

    result = one.result
    return fields(one.row) | {
        "language": result.language,
        "skipped": result.skipped,
        "rated": {name: it.stars for name, it in {"overall": result.overall, **result.facets}.items() if it},
        "mentioned": ", ".join(name for name, facet in result.facets.items() if facet.mentioned),
        "opinion": {text: opinion.score for text, opinion in result.dimensions.items()},
        "evidence": {text: " ".join(e.quote for e in opinion.evidence) for text, opinion in result.dimensions.items()},
    }
