"""Results as a person reads them. Whatever a reviewer or a file wrote passes through `line`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from rich import box
from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from facetlens.cli.terminal import counted, line, table
from facetlens.records import Dimension
from facetlens.results import (
    Cautions,
    Cell,
    Comparison,
    Polarity,
    Quote,
    RatedReview,
    Skipped,
    Standing,
    Summary,
    rounded,
)

if TYPE_CHECKING:
    from facetlens.bulk import Rated

COLOURS: dict[Polarity, str] = {"positive": "green", "neutral": "yellow", "negative": "red"}
SIGNS: dict[Polarity, str] = {"positive": "+", "neutral": "~", "negative": "-"}
SKIPPED = {"language": "not English", "empty": "no words", "too_long": "too long"}
OPENING = 90
QUOTED_ENTITIES = 5


def skipped(counts: Mapping[Skipped, int]) -> str:
    return ", ".join(f"{count:,} ({SKIPPED[reason]})" for reason, count in counts.items())


def _stars(stars: float, scale: float, label: str = "") -> Text:
    share = stars / scale
    return Text(f"{label}{stars:g}", COLOURS["positive" if share >= 0.7 else "neutral" if share > 0.45 else "negative"])


def _said(review: RatedReview) -> Text:
    if review.skipped:
        language = f" ({review.language})" if review.skipped == "language" and review.language else ""
        return Text(f"skipped: {SKIPPED[review.skipped]}{language}", "dim")
    facets = [_stars(f.stars, f.scale, f"{line(f.label)}\xa0") for f in review.facets.values() if f.mentioned]
    lines = [Text(", ").join(facets)] if facets else []
    for text, opinion in review.dimensions.items():
        if opinion.polarity:
            quote = next((e for e in opinion.evidence if e.polarity == opinion.polarity), opinion.evidence[0]).quote
            heading = (f"{SIGNS[opinion.polarity]} {line(text)}: ", COLOURS[opinion.polarity])
            lines.append(Text.assemble(heading, f"“{line(quote)}”"))
    if review.contradicts_stars:
        lines.append(Text("The stars contradict the words", "yellow"))
    return Text("\n").join(lines)


def reviews(rated: Sequence["Rated"], *, header: bool) -> Table:
    """The widths are fixed, so that batches printed one after another line up."""
    shown = Table(
        Column("Review", ratio=1, overflow="fold"),
        Column("Given", justify="right", width=6),
        Column("Rated", justify="right", width=6),
        Column("Facets mentioned", ratio=1, overflow="fold"),
        show_header=header,
        show_lines=True,
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        expand=True,
    )
    for review in (one.result for one in rated):
        opening = Text.assemble(
            (line(review.title[:OPENING]), "bold"), " · " * bool(review.title and review.text), line(review.text[:200])
        )
        opening.truncate(OPENING, overflow="ellipsis")
        given = "" if review.stars is None else f"{review.stars:g}/{review.scale:g}"
        overall = review.overall and _stars(review.overall.stars, review.overall.scale) + f"/{review.overall.scale}"
        shown.add_row(opening, given, overall or "", _said(review))
    return shown


def summary(name: str, found: Summary) -> Iterator[RenderableType]:
    overall = f", rated {rounded(found.overall.score)}/{found.overall.scale} from their words" if found.overall else ""
    yield Text(f"\n{line(name)}: {counted(found.read, 'review')}{overall}", "bold")
    shown = table("Facet", "Score", "Mentions", "For", "Against")
    for tally in (*(tally for tally in found.facets.values() if tally.mentions), *found.dimensions.values()):
        score = "not mentioned" if tally.score is None else f"{rounded(tally.score)}/{tally.scale}"
        shown.add_row(line(tally.label), score, *map(str, (tally.mentions, tally.positive, tally.negative)))
    if shown.rows:
        yield shown
    for label, colour, phrases in (("Praise", "green", found.praise), ("Complaints", "red", found.complaints)):
        if phrases:
            listed = ", ".join(f"{one.phrase} ({one.count})" for one in phrases)
            yield Text.assemble((f"{label}: ", colour), line(listed))
    yield from _cautions(name, found.cautions)


def _quote(quote: Quote) -> RenderableType:
    sign = (f"{SIGNS[quote.polarity]} ", COLOURS[quote.polarity])
    return Padding.indent(Text.assemble(sign, f"“{line(quote.quote)}” ", (str(quote.date or ""), "dim")), 4)


def _cautions(name: str, cautions: Cautions) -> Iterator[RenderableType]:
    for warning in cautions.warnings:
        yield Text(f"Warning for {line(name)}: {warning.label}, in {counted(warning.count, 'review')}", "bold red")
        yield from map(_quote, warning.evidence[:2])
    if alike := sum(map(len, cautions.near_identical)):
        yield Text(f"{line(name)} has {alike} near-identical reviews.", "yellow")
    if count := len(cautions.contradictions):
        yield Text(f"{line(name)} has {counted(count, 'review')} whose stars contradict the words.", "yellow")


def _score(scored: Cell | Standing, missing: str) -> tuple[Text, str]:
    if scored.score is None:
        return Text(missing, "dim"), ""
    filled = round(scored.score)
    bar = Text.assemble(("█" * filled, "cyan"), ("░" * (10 - filled), "dim"), f"\xa0{rounded(scored.score):4}")
    low, high = scored.low or 0, scored.high or 0
    return bar, "" if low == high else f"{rounded(low)}–{rounded(high)}"


def _details(name: str, cell: Cell, quotes: int) -> Iterator[RenderableType]:
    remarks = ["reviewers disagree"] * cell.disputed
    if trend := cell.trend:
        remarks.append(f"{rounded(trend.after)} since {trend.since}, {rounded(trend.before)} before")
    if cell.words:
        remarks.append("counted " + ", ".join(f"{word} {count:+}" for word, count in cell.words.items()))
    sides = [[quote for quote in cell.evidence if quote.polarity == side][:quotes] for side in ("positive", "negative")]
    if remarks or any(sides):
        yield Padding.indent(Text.assemble((line(name), "bold"), ": " * bool(remarks), line("; ".join(remarks))), 1)
        yield from (_quote(quote) for side in sides for quote in side)


def comparison(found: Comparison, dimensions: Sequence[Dimension], quotes: int) -> Iterator[RenderableType]:
    """The verdict comes last, where the eye is when the command ends."""
    for dimension in dimensions:
        shown = table(f"{dimension.text} (weight {dimension.weight:g})", "Score", "90% range", "For", "Against")
        cells = [(standing.entity.name, standing.dimensions[dimension.text]) for standing in found.ranking]
        for name, cell in cells:
            shown.add_row(line(name), *_score(cell, "not mentioned"), str(cell.positive), str(cell.negative))
        yield shown
        for name, cell in cells[:QUOTED_ENTITIES]:
            yield from _details(name, cell, quotes)
    shown = table("Ranking", "Score", "90% range", "Reviews read")
    for place, standing in enumerate(found.ranking, 1):
        shown.add_row(f"{place}. {line(standing.entity.name)}", *_score(standing, "no score"), f"{standing.read:,}")
    yield shown
    cautions = [part for standing in found.ranking for part in _cautions(standing.entity.name, standing.cautions)]
    yield from cautions
    yield Text("\n" * bool(cautions) + line(found.explanation), "bold")
