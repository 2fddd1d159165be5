"""The site's own id for each review, which lets an edited review replace the old one."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise

from facetlens.extraction.lines import is_reply
from facetlens.extraction.node import Node

ATTRIBUTE = re.compile(r"(?:^|-)(?:review|comment|feedback)-?(?:id|uuid)$")
TOKEN = re.compile(r"(?=\D*\d)[\w=+/.:-]{1,200}", re.ASCII)
# Anything less telling may be a place in the list, a name, or a value that a framework makes anew on each load.
ELEMENT_ID = re.compile(
    r"(?:[a-z]+[-_]?)?(?:review|comment|feedback|avis)s?(?:[-_]?(?:id|item))?[-_]?(\d{4,}|(?=.*\d)[0-9a-f-]{16,})(?:_title)?",
    re.IGNORECASE,
)


def ids_of(cards: Sequence[Node], attribute: str = "") -> list[str | None]:
    """`attribute` is where a rule knows the id to be."""
    ids = [_id_of(card, attribute) for card in cards]
    found = list(dict.fromkeys(filter(None, ids)))
    # An id that most cards share is the product's.
    return [None] * len(cards) if _are_positions(found) or len(found) * 2 <= sum(map(bool, ids)) - 1 else ids


def _id_of(card: Node, attribute: str) -> str | None:
    if attribute:
        return card.attribute(attribute)[:200] or None
    for node in islice(card.walk(), 300):
        if is_reply(node, card) and node.size:
            break
        for key, value in node.attrs.items():
            if key == "id":
                if match := ELEMENT_ID.fullmatch(str(value)[:100]):
                    return match[1]
            elif key.endswith("id") and ATTRIBUTE.search(key) and TOKEN.fullmatch(str(value)):
                return str(value)
    return None


def _are_positions(ids: Sequence[str]) -> bool:
    matches = [re.fullmatch(r"\D*(\d{1,4})", token) for token in ids]
    numbers = [int(match[1]) for match in matches if match]
    counting = all(b == a + 1 for a, b in pairwise(numbers)) and (len(numbers) > 1 or sum(numbers) < 100)
    return len(numbers) == len(ids) and counting
