"""Makes cards where a page lays the parts of its reviews side by side, with no element around each."""

from collections import Counter
from itertools import pairwise, takewhile

from facetlens.extraction.node import Node
from facetlens.extraction.soup import wrap

LONGEST_GAP = 8


def with_neighbours(nodes: list[Node]) -> list[Node]:
    """Where other parts alternate with these elements, joins each element to its own."""
    parent = nodes[0].above
    if parent is None or any(node.above is not parent for node in nodes):
        return nodes
    parts, known = [part for part in parent.nodes if part.size or "rated" in part.within], set(nodes)
    places = [index for index, part in enumerate(parts) if part in known]
    if len(places) < 2 or not all(1 < b - a <= LONGEST_GAP for a, b in pairwise(places)):
        return nodes
    gap = [part.look for part in parts[places[0] + 1 : places[1]]]
    # The parts that also stand before the first element begin a review. The others end one.
    before = zip(reversed(gap), reversed(parts[: places[0]]), strict=False)
    lead = len(list(takewhile(lambda pair: pair[0] == pair[1].look, before)))
    trail = list(takewhile(lambda part: part.look in gap, parts[places[-1] + 1 :][:LONGEST_GAP])) * (lead < len(gap))
    if not lead and not trail:
        return nodes
    starts = [places[0] - lead, *(max(b - lead, a + 1) for a, b in pairwise(places)), places[-1] + 1 + len(trail)]
    prose: Counter[str] = Counter()
    for part in parts[starts[0] : starts[-1]]:
        prose[part.look] += part.prose
    runs = (parts[start:end] for start, end in pairwise(starts))
    return [wrap(run, max(run, key=lambda part: prose[part.look])) for run in runs]
