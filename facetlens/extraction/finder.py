"""Finds review cards on any page: elements that repeat, are built alike, and hold prose with stars or a date."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, takewhile

from facetlens.extraction.cards import Card, is_shown, read_cards
from facetlens.extraction.node import Node, share
from facetlens.extraction.passage import continues
from facetlens.extraction.runs import with_neighbours

# Reading is the costly step, so only the likeliest groups are read.
MOST_TRIES = 8
ALIKE = 0.4


def find_cards(page: Node, accept: Callable[[list[Card]], bool]) -> list[Card]:
    peers = _peers(page)
    groups = sorted(filter(None, map(_alike, peers)), key=_promise, reverse=True)
    tried: set[Node] = set()
    listed: set[Node] = set()
    best: list[Card] = []
    around: set[Node] = set()
    least = 0.0
    for group in islice(_fresh(groups, tried), MOST_TRIES):
        if _promise(group) < least:
            break
        if not around.isdisjoint(group) or (best and not {card.node for card in best}.isdisjoint(group[0].lineage())):
            continue
        nodes = with_neighbours(_with_siblings(_widened(_owners(group, groups))))
        cards = read_cards(nodes)
        tried.update(nodes)
        # A pair may be the two columns of a page's only review, and its sub-ratings are a list too.
        listed.update(card.node for card in cards if len(cards) > 2 and not card.node.rating and card.node.size > 60)
        if accept(cards) and (not best or _are_teasers(best, cards)):
            best, least, around = cards, _promise(group) * 0.4, _ancestors(nodes)
    if best:
        return _with_other_lists(best, peers)
    lone = (read_cards([node]) for node in islice(_lone_cards(page, listed), MOST_TRIES))
    return next(filter(accept, lone), [])


def _ancestors(nodes: Iterable[Node]) -> set[Node]:
    return {ancestor for node in nodes for ancestor in node.lineage()}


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
    return sum(map(_evidence, group)) * (1 if any(map(is_shown, group[:3])) else 0.3)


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
    shown = list(filter(is_shown, lists)) or lists
    return [node for parent in shown for node in parent.nodes if node in known or (node.size and belongs(node))]


def _matches(node: Node, card: Node, any_look: float, same_look: float) -> bool:
    return node.likeness(card) >= (same_look if node.look == card.look and "." in node.look else any_look)


def _with_other_lists(cards: list[Card], peers: list[list[Node]]) -> list[Card]:
    """Adds cards of the same template from elsewhere on the page, unless they are hidden or repeat one found."""
    nodes = [card.node for card in cards]
    taken, around = set(nodes), _ancestors(nodes)
    sample, openings = nodes[:: len(nodes) // 4 + 1], {card.words.text[:20]: card.words.text for card in cards}
    others = []
    for node in (node for group in peers if group[0].look == nodes[0].look for node in group):
        similar = node not in around and _evidence(node) and any(_matches(node, card, 0.7, 0.5) for card in sample)
        if similar and not _is_list(node, sample[0]) and taken.isdisjoint(node.lineage()) and is_shown(node):
            taken.add(node)
            others.append(node)
    if not others:
        return cards
    return cards + [
        card
        for card in read_cards(nodes + others)[len(nodes) :]
        if (text := card.words.text) and not _repeats(text, openings.get(text[:20], ""))
    ]


def _is_list(node: Node, card: Node) -> bool:
    while len(inner := [child for child in node.nodes if child.likeness(card) >= 0.5]) == 1:
        node = inner[0]
    return len(inner) > 1


def _are_teasers(cards: list[Card], others: list[Card]) -> bool:
    whole = {other.words.text[:20]: other.words.text for other in others}
    pairs = [(card.words.text, whole[key]) for card in cards if (key := card.words.text[:20]) in whole]
    return len(pairs) * 2 >= len(cards) and sum(len(other) - len(text) for text, other in pairs) > 0


def _repeats(text: str, other: str) -> bool:
    return text == other or continues(other, text) or continues(text, other)


def _lone_cards(page: Node, listed: set[Node]) -> list[Node]:
    """What may be a page's only review: the smallest elements with stars and prose, and those just around them."""

    def is_whole(node: Node) -> bool:
        return "rated" in node.within and node.prose >= 7 and (node.rating is None or node.size > 40)

    def outward(node: Node) -> list[Node]:
        """A parent with more stars elsewhere is the list, with its summary of the ratings."""
        parents = islice(node.lineage(), 1, 4)
        return [node, *takewhile(lambda parent: sum("rated" in n.within for n in parent.nodes) == 1, parents)]

    smallest = (node for node in page.walk() if is_whole(node) and not any(map(is_whole, node.nodes)))
    around = (n for node in smallest if listed.isdisjoint(node.lineage()) for n in outward(node))
    # An element that holds a list of something else is a part of the page.
    outside = _ancestors(listed)
    cards = [node for node in dict.fromkeys(around) if node not in outside and node.size < 20_000]
    return sorted(cards, key=_evidence, reverse=True)
