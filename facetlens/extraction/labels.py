"""Labels that change the meaning of the lines after them: a reply's header, "Pros" and "Cons"."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from facetlens.extraction import wording
from facetlens.extraction.lines import Line
from facetlens.extraction.node import share

VOTES = {("Yes",), ("No",)}
SIDES = {"pros": wording.PROS, "cons": wording.CONS}


def before_reply(lines: list[Line], slots: Mapping[int, list[Line]]) -> list[Line]:
    """A reply follows the review, so all after its header goes."""
    for index, line in enumerate(lines):
        if index and wording.REPLY.match(line.text[:120]) and _heads_reply(line, slots[line.slot][:20]):
            return lines[:index]
    return lines


def _heads_reply(line: Line, fellows: list[Line]) -> bool:
    """A title may begin "Response from support…" too, but its slot holds other titles in the other cards."""
    if wording.OWNER.search(line.text[:60]) or (line.role != "body" and re.match(r"[^:.]{5,50}:", line.text)):
        return True
    headers = share(fellows, lambda other: wording.REPLY.match(other.text[:120]) or other.date)
    return len(line.text) < 160 and (line.role != "body" or line.text[-1] != ".") and headers > 0.6


def mark_pros_and_cons(cards: Sequence[list[Line]]) -> None:
    """Gives lines the role that a label before them names, and takes the labels out."""
    # Where few cards have them, labels within the text were typed by the reviewer, and stay as written.
    usual = share(cards, lambda lines: any(map(_label, lines))) >= 0.5
    _unmark_votes([line for lines in cards for line in lines if line.role in SIDES])
    for lines in cards:
        side, slot, inline = "", None, False
        for line in lines:
            if (label := _label(line)) and (usual or line.node.size <= len(line.text) < 30):
                side, slot, line.text = label[0], None, line.text[label[1] :]
                inline = bool(line.text)
            elif inline or line.role in ("title", "date", "rating", "author") or slot not in (None, line.slot):
                side = ""
            if side and line.text:
                line.role, slot = side, line.slot
        lines[:] = [line for line in lines if line.text and (line.role not in SIDES or wording.WORD.search(line.text))]


def _unmark_votes(lines: list[Line]) -> None:
    """Badges and the "Yes (3)" of a vote are called positive and negative too, and say the same on every card."""
    said = defaultdict(list)
    for line in lines:
        said[line.slot].append(tuple(wording.WORD.findall(line.text[:100])))
    votes = {slot for slot, texts in said.items() if len(set(texts)) == 1 < len(texts) or set(texts) <= VOTES}
    for line in lines:
        if line.slot in votes and not _label(line):
            line.role = "aside"


def _label(line: Line) -> tuple[str, int] | None:
    """The side that a line's label names, and where the label ends."""
    for side, pattern in SIDES.items():
        if line.role not in ("aside", "spoken", "author") and (match := pattern.match(line.text)):
            return side, match.end()
    return None
