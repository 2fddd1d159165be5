"""Finds review cards on any page: elements that repeat, are built alike, and hold prose with stars or a date."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, takewhile

from facetlens import limits
from facetlens.extraction.cards import Card, read_cards
from facetlens.extraction.node import Node, share
from facetlens.extraction.passage import continues
from facetlens.extraction.runs import with_neighbours

# Reading is the costly step, so only the likeliest groups are read.
MOST_GROUPS, MOST_TRIES = 200, 8
ALIKE = 0.4


def find_cards(page: Node, accept: Callable[[list[Card]], bool]) -> list[Card]:
    peers = _peers(page)
    groups = sorted(filter(None, map(_alike, peers)), key=_promise, reverse=True)[:MOST_GROUPS]
    tried: set[Node] = set()
    listed: set[Node] = set()
    best: list[Card] = []
    around: set[Node] = set()
    least = 0.0
    for group in islice(_fresh(groups, tried), MOST_TRIES):
        if _promise(group) < least:
            break
        if not around.isdisjoint(group) or share(group, _holds_cards) > 0.5:
            continue
        nodes = with_neighbours(_with_siblings(_widened(_owners(group, groups))))
        tried.update(nodes)
        if len(nodes) > limits.REVIEWS_IN_JOB and not accept(read_cards(nodes[:50])):
            continue
        cards = read_cards(nodes)
        # A pair may be the two columns of a page's only review, and its sub-ratings are a list too.
        listed.update(card.node for card in cards if len(cards) > 2 and not card.node.rating and card.node.size > 60)
        if accept(cards) and (not best or _are_teasers(best, cards)):
            best, least, around = cards, _promise(group) * 0.4, _ancestors(nodes)
    if best:
        return _with_other_lists(best, peers)
    lone = (read_cards([node]) for node in _lone_cards(page, listed))
    return next(filter(accept, lone), [])


def _ancestors(nodes: Iterable[Node]) -> set[Node]:
    found: set[Node] = set()
    for node in nodes:
        found.update(takewhile(lambda ancestor: ancestor not in found, node.lineage()))
    return found


def _peers(page: Node) -> list[list[Node]]:
    """Elements with the same look and the same tags above them. They need not be siblings: grids have rows."""
    peers = defaultdict(list)
    stack = [(page, 0)]
    while stack:
        node, path = stack.pop()
        peers[path, node.look].append(node)
        path = hash((path, node.name))
        stack += [(child, path) for child in node.nodes[::-1] if child.nodes and child.prose >= 2]
    return list(peers.values())


def _evidence(node: Node) -> float:
    within = node.within
    named = "review" in within or (node.above is not None and "review" in node.above.names)
    marks = 2 * ("rated" in within) + ("dated" in within) + named
    return marks * (marks + ("author" in within)) * min(node.prose, 80) / 80 * (0.3 if "price" in within else 1)


def _alike(peers: list[Node]) -> list[Node]:
    marked = [node for node in peers if _evidence(node)]
    if len(marked) < 2:
        return []
    sample = marked[:: len(marked) // 8 + 1]
    typical = max(sample, key=lambda node: sum(node.likeness(other) for other in sample))
    alike = [node for node in marked if node.likeness(typical) >= ALIKE]
    return alike if len(alike) > 1 else []


def _promise(group: list[Node]) -> float:
    return sum(_evidence(node) * (1 if node.shown else 0.3) for node in group)


def _fresh(groups: list[list[Node]], tried: set[Node]) -> Iterator[list[Node]]:
    return (group for group in groups if tried.isdisjoint(group[0].lineage()))


def _owners(group: list[Node], groups: list[list[Node]]) -> list[Node]:
    """The cards around a group that only a few of them hold, such as one person's earlier reviews."""
    ancestors = {ancestor for node in group for ancestor in islice(node.lineage(), 1, 12)}
    for outer in groups[: 4 * MOST_TRIES]:
        holding = share(outer, ancestors.__contains__)
        if len(outer) >= 4 and 0 < holding < 0.6 and share(outer, lambda node: {"rated", "dated"} <= node.within) > 0.8:
            return outer
    return group


def _widened(nodes: list[Node]) -> list[Node]:
    """Each card grows to the outermost element that holds no other card."""
    while True:
        parents = list(dict.fromkeys(node.above for node in nodes if node.above))
        if len(parents) < len(nodes) or sum(p.likeness(parents[0]) >= ALIKE / 2 for p in parents) < len(nodes) * 0.8:
            return nodes
        nodes = parents


def _with_siblings(nodes: list[Node]) -> list[Node]:
    """Adds the cards of the same lists that lack stars or have a class of their own. Leaves out hidden lists."""
    known, sample = set(nodes), nodes[:: len(nodes) // 4 + 1]
    marks = frozenset.intersection(*(node.within for node in sample)) & {"rated", "dated"}

    def belongs(node: Node) -> bool:
        marked = not marks or not node.within.isdisjoint((*marks, "author", "body"))
        return marked and node.name == nodes[0].name and any(_matches(node, other, 0.6, 0.3) for other in sample)

    lists = list(dict.fromkeys(node.above for node in nodes if node.above))
    shown = [parent for parent in lists if parent.shown] or lists
    return [node for parent in shown for node in parent.nodes if node in known or (node.size and belongs(node))]


def _matches(node: Node, card: Node, any_look: float, same_look: float) -> bool:
    return node.likeness(card) >= (same_look if node.look == card.look and "." in node.look else any_look)


def _with_other_lists(cards: list[Card], peers: list[list[Node]]) -> list[Card]:
    """Adds cards of the same template from elsewhere on the page, unless they are hidden or repeat one found."""
    nodes = [card.node for card in cards]
    taken, around = {inner for node in nodes for inner in node.walk()}, _ancestors(nodes)
    sample, openings = nodes[:: len(nodes) // 4 + 1], {card.words.text[:20]: card.words.text for card in cards}
    others = []
    for node in (node for group in peers if group[0].look == nodes[0].look for node in group):
        similar = node not in around and _evidence(node) and any(_matches(node, card, 0.7, 0.5) for card in sample)
        if similar and node.shown and node not in taken and not _is_list(node, sample[0]):
            taken.update(node.walk())
            others.append(node)
    if not others:
        return cards
    return cards + [
        card
        for card in read_cards(nodes + others)[len(nodes) :]
        if (text := card.words.text) and not _repeats(text, openings.get(text[:20], ""))
    ]


def _holds_cards(node: Node) -> bool:
    """Whether an element is a list or a row of a grid, and so not itself a card."""
    looks = [child.look for child in node.nodes if {"rated", "dated"} <= child.within and child.prose]
    return len(set(looks)) < len(looks)


def _is_list(node: Node, card: Node, depth: int = 4) -> bool:
    inner = [child for child in node.nodes if child.likeness(card) >= 0.5]
    return _is_list(inner[0], card, depth - 1) if len(inner) == 1 and depth else len(inner) > 1


def _are_teasers(cards: list[Card], others: list[Card]) -> bool:
    whole = {other.words.text[:20]: other.words.text for other in others}
    pairs = [(card.words.text, whole[key]) for card in cards if (key := card.words.text[:20]) in whole]
    return len(pairs) * 2 >= len(cards) and sum(len(other) - len(text) for text, other in pairs) > 0


def _repeats(text: str, other: str) -> bool:
    return text == other or continues(other, text) or continues(text, other)


def _lone_cards(page: Node, listed: set[Node]) -> Iterator[Node]:
    """What may be a page's only review: the smallest elements with stars and prose, and those just around them."""
    # An element that holds a list of something else is a part of the page.
    seen = _ancestors(listed)
    for marks in ({"rated", "dated"}, {"rated", "author"}, {"rated"}):
        smallest = islice(_smallest(page, marks, listed), 50)
        found = {outer: None for node in smallest for outer in _outward(node) if outer not in seen}
        seen.update(found)
        yield from sorted((node for node in found if node.size < 20_000), key=_evidence, reverse=True)[:5]


def _smallest(node: Node, marks: set[str], listed: set[Node]) -> Iterator[Node]:
    stack = [node]
    while stack:
        node = stack.pop()
        whole = [n for n in node.nodes if marks <= n.within and n.prose >= 7 and (n.rating is None or n.size > 40)]
        stack += [n for n in whole[::-1] if n not in listed]
        if not whole and node.above:
            yield node


def _outward(node: Node) -> list[Node]:
    """A parent with more stars elsewhere is the list, with its summary of the ratings."""

    def has_one_rating(parent: Node) -> bool:
        return sum("rated" in child.within and "detail" not in child.within for child in parent.nodes[:50]) <= 1

    return [node, *takewhile(has_one_rating, islice(node.lineage(), 1, 4))]
