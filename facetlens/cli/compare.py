"""`facetlens compare`."""

import datetime
import re
from collections import Counter
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from facetlens import limits
from facetlens.cli.inputs import check_dimensions, json_option, model_option, review_files, word_list_option
from facetlens.cli.terminal import as_json, counted, remark, show, working
from facetlens.errors import InputError
from facetlens.records import Dimension, Entity, Method, Review

if TYPE_CHECKING:
    from facetlens.files import ReviewFile

DAY = click.DateTime(["%Y-%m-%d"])
# The colon of "check-in after 23:00" starts no weight.
WEIGHTED = re.compile(r"(?!.*\d:\d\d$)(.*):\s*([-+]?\d{0,6}[.,]?\d{1,6})\s*")


def _dimensions(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> list[Dimension]:
    dimensions = [
        Dimension(match[1].strip(), float(match[2].replace(",", ".")))
        if (match := WEIGHTED.fullmatch(text))
        else Dimension(text.strip())
        for text in texts
    ]
    check_dimensions([dimension.text for dimension in dimensions])
    if any(dimension.weight <= 0 for dimension in dimensions):
        raise click.BadParameter('a weight is above 0. Write what you do want: "quiet room", not "noise:-1".')
    return dimensions


@click.command()
@review_files
@click.option(
    "-d",
    "--dimension",
    "dimensions",
    multiple=True,
    callback=_dimensions,
    metavar="TEXT[:WEIGHT]",
    help='What matters to you, as in -d "battery life:2" -d price.',
)
@click.option("--method", type=click.Choice(get_args(Method)), default="default", help="How to score.")
@word_list_option
@click.option("--since", type=DAY, metavar="YYYY-MM-DD", help="Leave out earlier and undated reviews.")
@click.option("--until", type=DAY, metavar="YYYY-MM-DD", help="Leave out later and undated reviews.")
@click.option("--quotes", type=click.IntRange(0), default=1, show_default=True, metavar="N", help="For, and against.")
@json_option
@model_option
def compare(
    files: list["ReviewFile"],
    dimensions: list[Dimension],
    method: Method,
    since: datetime.datetime | None,
    until: datetime.datetime | None,
    quotes: int,
    json_: bool,
    model: Path | None,
) -> None:
    """Rank entities on your own dimensions, or else on overall standing."""
    from facetlens import bulk
    from facetlens.cli import views
    from facetlens.pipeline import Pipeline

    if since and until and since > until:
        raise click.UsageError("--since is after --until.")
    given = bulk.by_entity(chain(*files))
    if len(given) > limits.ENTITIES_IN_COMPARISON:
        raise InputError(f"There are {len(given):,} entities; compare at most {limits.ENTITIES_IN_COMPARISON}.")
    entities = list(zip(_told_apart([entity for entity, _ in given]), (_once(own) for _, own in given), strict=True))
    total = sum(len(reviews) for _, reviews in entities)
    if repeats := sum(map(len, files)) - total:
        remark(f"{counted(repeats, 'repeat')} of other reviews counted once.")
    pipeline = Pipeline(model)
    with working("Reading", total) as advance:
        candidates = bulk.candidates(pipeline, entities, advance)
    if skipped := Counter(a.skipped for candidate in candidates for a in candidate.analyses if a.skipped):
        remark(f"Skipped {views.skipped(skipped)}.")
    period = since and since.date(), until and until.date()
    comparison = pipeline.compare(candidates, dimensions, method, *period)
    if json_:
        click.echo(as_json(comparison))
    else:
        show(views.comparison(comparison, dimensions, quotes))


def _once(reviews: list[Review]) -> list[Review]:
    """Saved pages overlap, so a review is known again by the library's own rules."""
    from facetlens.store.sightings import Register, Sighting

    register = Register({})
    for sighting in map(register.vetted, map(Sighting, reviews)):
        if (number := register.find(sighting)) is None:
            register.file(len(register.sightings), sighting)
        else:
            register.file(number, Sighting(sighting.over(register.sightings[number])))
    return [sighting.review for sighting in register.sightings.values()]


def _told_apart(entities: list[Entity]) -> list[Entity]:
    """Two folders may each hold a reviews.csv. Namesakes are numbered in the order given."""
    names, seen = Counter(entity.name for entity in entities), Counter[str]()
    found = []
    for entity in entities:
        seen[entity.name] += 1
        found.append(replace(entity, name=f"{entity.name} ({seen[entity.name]})") if names[entity.name] > 1 else entity)
    return found
