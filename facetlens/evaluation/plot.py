"""The report as a picture."""

import math
from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from facetlens.evaluation.errors import Estimate
from facetlens.evaluation.rankings import RankingReport
from facetlens.evaluation.ratings import FacetErrors, RatingReport
from facetlens.files.writer import replacing

ACROSS = 3
# Told apart by lightness and shape too, for colour-blind readers and for print.
STYLES = {"majority": ("#999999", "s"), "bag of words": ("#e69f00", "^"), "FacetLens": ("#0072b2", "o")}


def plot(ratings: RatingReport | None, rankings: RankingReport | None, path: Path) -> None:
    """A panel for each facet, of its MAE at each true rating, and one for the rankings."""
    facets = ratings.facets if ratings else {}
    panels = len(facets) + bool(rankings)
    across, down = min(ACROSS, panels), math.ceil(panels / ACROSS)
    figure = Figure((max(6.5, 4.4 * across), 3.5 * down + 0.6), layout="constrained")
    axes = [figure.add_subplot(down, across, number + 1) for number in range(panels)]
    for panel, (name, facet) in zip(axes, facets.items(), strict=False):
        _errors(panel, name, facet)
    if rankings:
        _orders(axes[-1], rankings)
    for panel in axes:
        panel.spines[["top", "right"]].set_visible(False)
    if facets:
        figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=3, frameon=False)
    figure.supxlabel("Bars are 95% intervals.", size="small")
    with replacing(path) as file:
        figure.savefig(file, format=path.suffix[1:].lower(), dpi=120)


def _reaches(estimates: Sequence[Estimate]) -> list[list[float]]:
    return [[max(0, e.value - e.low) for e in estimates], [max(0, e.high - e.value) for e in estimates]]


def _errors(panel: Axes, name: str, facet: FacetErrors) -> None:
    for method, errors in facet.methods.items():
        colour, marker = STYLES[method]
        levels, estimates = list(errors.by_level), list(errors.by_level.values())
        values = [estimate.value for estimate in estimates]
        panel.errorbar(levels, values, _reaches(estimates), color=colour, marker=marker, ms=4, capsize=2, label=method)
    title = f"{name.replace('_', ' ')} ({facet.reviews:,} reviews)"
    panel.set(title=title, xlabel="Reviewer's rating", ylabel="MAE (lower is better)", xticks=levels, ylim=(0, None))


def _orders(panel: Axes, rankings: RankingReport) -> None:
    estimates = [order.pairs_in_order for order in rankings.mean.values()]
    colours = [STYLES["FacetLens" if name == "default" else "majority"][0] for name in rankings.mean]
    panel.barh(list(rankings.mean), [e.value for e in estimates], xerr=_reaches(estimates), color=colours, capsize=2)
    panel.set(title=f"Rankings ({rankings.entities} entities)", xlabel="Pairs in order (higher is better)", xlim=(0, 1))
    panel.invert_yaxis()
