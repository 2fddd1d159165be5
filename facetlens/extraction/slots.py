"""Gathers the lines of many cards by their place in the cards' template."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from facetlens.extraction.labels import SIDES
from facetlens.extraction.lines import Line
from facetlens.extraction.node import share


def by_slot(cards: Iterable[list[Line]]) -> dict[int, list[Line]]:
    slots = defaultdict(list)
    for lines in cards:
        for line in lines:
            slots[line.slot].append(line)
    return slots


def runs_of(cards: Iterable[list[Line]]) -> Iterable[list[list[Line]]]:
    """For each slot, its lines in each card."""
    runs = defaultdict(list)
    for lines in cards:
        for slot, run in by_slot([[line for line in lines if line.role not in SIDES]]).items():
            runs[slot].append(run)
    return runs.values()


def split_by_class(cards: Sequence[list[Line]]) -> None:
    """Utility classes begin alike ("text-sm font-bold", "text-sm text-gray"), and then the rest tells fields apart."""
    for runs in runs_of(cards):
        classes = [{line.node.attribute("class") for line in run} for run in runs]
        steady = len(set().union(*classes)) <= max(map(len, classes)) + 1
        if steady and share(classes, lambda found: len(found) > 1) > 0.7:
            for line in chain(*runs):
                line.slot = hash((line.slot, line.node.attribute("class")))
