"""`facetlens evaluate`."""

import random
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from facetlens.cli.inputs import Output, json_option, model_option, review_files, word_list_option
from facetlens.cli.terminal import as_json, line, remark, show, table, working
from facetlens.cli.train import rated_rows
from facetlens.errors import InputError
from facetlens.records import Method

if TYPE_CHECKING:
    from rich.console import RenderableType

    from facetlens.evaluation.errors import Estimate
    from facetlens.evaluation.rankings import RankingReport
    from facetlens.evaluation.ratings import RatingReport
    from facetlens.files import ReviewFile
    from facetlens.pipeline import Pipeline
    from facetlens.rating import Rater

PICTURES = (".png", ".svg", ".pdf")


@click.command()
@review_files
@click.option("--only", type=click.Choice(["ratings", "rankings"]), help="Leave the other out.")
@click.option("--plot", type=Output(), help="Draw the result to a .png, .svg or .pdf file.")
@model_option
@click.option("--shipped", is_flag=True, help="Test the shipped rater. By default one is trained on the files.")
@click.option("--size", type=click.IntRange(20), default=6000, show_default=True, help="The most reviews to rate.")
@click.option("--method", "methods", type=click.Choice(get_args(Method)), multiple=True, help="Rank only this way.")
@word_list_option
@click.option(
    "--truth",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A judge's scores to rank against: a column `entity`, and one for each dimension.",
)
@json_option
def evaluate(
    files: list["ReviewFile"],
    only: str | None,
    plot: Path | None,
    model: Path | None,
    shipped: bool,
    size: int,
    methods: tuple[Method, ...],
    truth: Path | None,
    json_: bool,
) -> None:
    """Measure ratings and rankings beside baselines."""
    from facetlens.pipeline import Pipeline

    if plot and plot.suffix.lower() not in PICTURES:
        raise click.UsageError(f"The name of the plot must end in one of {', '.join(PICTURES)}.")
    if model and shipped:
        raise click.UsageError("Test either --model or --shipped.")
    pipeline = Pipeline(model)
    if model:
        remark("The model is tested as it is, so its figures hold only if it was trained on other entities' reviews.")
    ratings = rankings = None
    if only != "ratings":
        rankings = _rankings(pipeline, files, truth, methods or get_args(Method), needed=bool(only or truth))
    # Files that are judged from outside need no ratings of their own.
    if only == "ratings" or not (only or truth):
        ratings = _ratings(pipeline, files, size, pipeline.models.rater if shipped else pipeline.models.own)
    if json_:
        click.echo(as_json({"ratings": ratings, "rankings": rankings}))
    else:
        show(chain(_rating_views(ratings) if ratings else (), _ranking_views(rankings) if rankings else ()))
    if plot:
        from facetlens.evaluation.plot import plot as draw

        draw(ratings, rankings, plot)


def _ratings(pipeline: "Pipeline", files: Sequence["ReviewFile"], size: int, fitted: "Rater | None") -> "RatingReport":
    from facetlens.evaluation.examples import examples
    from facetlens.evaluation.ratings import evaluate_ratings

    rows = rated_rows(pipeline, files)
    if len(rows) > size:
        remark(f"Rating a random {size:,} of the {len(rows):,} reviews; --size sets how many.")
        rows = random.Random(0).sample(rows, size)
    with working("Reading", len(rows)) as advance:
        found = examples(pipeline, rows, advance, read_for=fitted.levels_ if fitted else None)
    with working("Learning and testing", 1) as advance:
        return evaluate_ratings(found, fitted, advance)


def _rankings(
    pipeline: "Pipeline", files: Sequence["ReviewFile"], path: Path | None, methods: Sequence[Method], *, needed: bool
) -> "RankingReport | None":
    from facetlens import bulk
    from facetlens.evaluation.rankings import FEWEST_SHOWN, evaluate_rankings, hold_out, judged, rankable

    everything = bulk.by_entity(chain(*files))
    entities, truth = judged(everything, path) if path else hold_out(everything)
    if not (truth := rankable(truth)):
        lack = f"entities with {2 * FEWEST_SHOWN} rated reviews each, or with scores in --truth"
        if needed:
            raise InputError(f"There is no order to test against. It takes two unequal {lack}.")
        remark(f"Rankings are not scored: that takes two unequal {lack}.")
        return None
    with working("Ranking", sum(len(reviews) for _, reviews in entities)) as advance:
        return evaluate_rankings(pipeline, bulk.candidates(pipeline, entities, advance), truth, methods)


def _shown(estimate: "Estimate") -> str:
    return f"{estimate.value:.3f} ({estimate.low:.2f}–{estimate.high:.2f})"


def _rating_views(report: "RatingReport") -> Iterator["RenderableType"]:
    for name, facet in report.facets.items():
        errors = list(facet.methods.values())
        shown = table(f"{name} ({facet.reviews:,})", *facet.methods)
        shown.add_row("MAE", *(_shown(one.mae) for one in errors), style="bold")
        shown.add_row("Macro MAE", *(_shown(one.macro_mae) for one in errors), style="bold")
        for level in errors[0].by_level:
            shown.add_row(f"MAE at {level:g}", *(_shown(one.by_level[level]) for one in errors))
        yield shown
    yield f"Errors are in points out of {report.scale:g}, with 95% intervals; lower is better."
    yield f"Each review was tested once, in {report.folds} folds split by {report.split_by}."
    if few := [name for name, facet in report.facets.items() if facet.resampled_by != "entity"]:
        yield f"Few entities are rated on {', '.join(few)}: errors on others may lie outside the intervals."


def _ranking_views(report: "RankingReport") -> Iterator["RenderableType"]:
    shown = table(f"Ranking {report.entities} entities", "Reciprocal rank", "nDCG", "Pairs in order")
    for method, order in report.mean.items():
        ranks = "–".join(dict.fromkeys(f"{rank:.3f}" for rank in order.reciprocal_rank))
        shown.add_row(method, ranks, f"{order.ndcg:.3f}", _shown(order.pairs_in_order))
    yield shown
    shown = table("Pairs in order", *(method.replace("-", " ") for method in report.mean))
    for text, orders in report.dimensions.items():
        shown.add_row(line(text), *(f"{order.pairs_in_order.value:.3f}" for order in orders.values()))
    yield shown
    yield "Higher is better. Reciprocal rank (with its range under ties) and nDCG are on shortlists of up to five."
