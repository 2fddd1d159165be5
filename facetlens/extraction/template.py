"""Works out which lines of a set of cards are the reviewers' words, by comparing the cards with each other.

A site's own wording repeats from card to card and a reviewer's does not, so the text is in the slot with the most
distinct words. The names in the markup only weigh that count.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from facetlens.extraction import wording
from facetlens.extraction.lines import Line
from facetlens.extraction.passage import passage, unquoted

WEIGHTS = {
    "body": 2.0,
    "": 1.0,
    "title": 0.15,
    "aside": 0.1,
    "rating": 0.1,
    "author": 0.05,
    "date": 0.05,
    "spoken": 0.02,
}
NAME = re.compile(r"\W*(\S+ ){0,3}\S+")


@dataclass(slots=True)
class Words:
    """What one reviewer wrote, and the card's other lines."""

    title: str = ""
    text: str = ""
    pros: str = ""
    cons: str = ""
    rest: list[Line] = field(default_factory=list)


class Template:
    def __init__(self, cards: Sequence[list[Line]]) -> None:
        self.count = len(cards)
        self.repeats = Counter(key for lines in cards for key in {_masked(line) for line in lines})
        shared = _by_slot(cards)
        self.cards = [_before_reply(lines, shared) for lines in cards]
        for lines in self.cards:
            _mark_pros_and_cons(lines)
        self._peel()
        self.slots = _by_slot(self.cards)
        self.scores = {slot: self._score(lines) for slot, lines in self.slots.items()}
        self.body = self._body()
        self.beside_body = {line.slot for lines in self.cards if self._has_body(lines) for line in lines}
        self.title = self._title()

    def read(self) -> list[Words]:
        return [self._words(lines) for lines in self.cards]

    def _words(self, lines: list[Line]) -> Words:
        slot = self.body if self._has_body(lines) else self._other_body(lines)
        body = [line for line in lines if line.slot == slot and line.role not in ("pros", "cons")]
        body = [line for line in body if not self._is_stock(line)] or body[:1] * (self.count < 4 or len(body) == 1)
        hidden = [line for line in lines if line.concealed]
        first = {role: next((i for i, line in enumerate(lines) if line.role == role), 0) for role in ("pros", "cons")}
        pros, cons = (passage([line for line in lines if line.role == role]) for role in first)
        parts = [
            (lines.index(body[0]) if body else 0, passage(body, hidden)),
            (first["pros"], pros),
            (first["cons"], cons),
        ]
        title = next((line.text for line in lines if line.slot == self.title), "")
        rest = [line for line in lines if line.slot not in (slot, self.title) and line.role not in ("pros", "cons")]
        return Words(unquoted(title), "\n".join(text for _, text in sorted(parts) if text), pros, cons, rest)

    def _is_stock(self, line: Line) -> bool:
        return self.repeats[_masked(line)] >= max(2, self.count * 0.6)

    def _peel(self) -> None:
        """Where name, date and text are bare paragraphs of one element, gives the outer ones slots of their own."""
        for lines in _runs(self.cards):
            for end, turn in [(end, turn) for end in (0, -1) for turn in range(4)]:
                framed = [run for run in lines if len(run) > 1 and self._is_furniture(run[end], leading=end == 0)]
                if len(framed) >= len(lines) * 0.7:
                    for run in framed:
                        line = run.pop(end)
                        line.slot = hash((line.slot, end, turn, line.bold))

    def _is_furniture(self, line: Line, leading: bool) -> bool:
        if len(line.text) > 100:
            return False
        marked = line.role == "rating" or line.date or wording.BYLINE.match(line.text) or (leading and line.bold)
        unfinished = self.count > 2 and len(line.text) < 50 and line.text[-1].isalnum()
        return bool(marked or unfinished or is_name(line.text) or self._is_stock(line))

    def _score(self, lines: list[Line]) -> float:
        lines = [line for line in lines if line.role not in ("pros", "cons")]
        if not lines:
            return 0
        words = {word for line in lines for word in wording.WORD.findall(line.text[:400].lower())}
        weight = fmean(
            WEIGHTS[line.role]
            * (0.2 if line.linked and line.role != "body" else 1)
            * (0.2 if line.concealed else 1)
            * (0.2 if line.role != "body" and (line.date or is_name(line.text)) else 1)
            for line in lines
        )
        return len(words) * weight * (0.02 if share(lines, lambda line: wording.GREETING.match(line.text)) > 0.5 else 1)

    def _body(self) -> int | None:
        slot = max(self.scores, key=self.scores.__getitem__, default=None)
        if slot is None or self.scores[slot] < 1:
            return None
        # Beside pros and cons there may be no other text, and the best of the rest is then a job title or a room type.
        if share(self.cards, lambda lines: any(line.role in ("pros", "cons") for line in lines)) > 0.5:
            lines = self.slots[slot]
            return slot if self.scores[slot] >= 4 * len(lines) and share(lines, _is_sentence) > 0.5 else None
        return slot

    def _has_body(self, lines: list[Line]) -> bool:
        return any(line.slot == self.body for line in lines)

    def _other_body(self, lines: list[Line]) -> int | None:
        """Long or translated texts may have markup of their own. It is never seen beside the usual one."""
        others = [line for line in lines if line.slot not in self.beside_body and line.role in ("", "body")]
        others = [line for line in others if line.role == "body" or _is_sentence(line)]
        slot = max((line.slot for line in others), key=self.scores.__getitem__, default=None)
        return slot if self.body is not None and slot is not None and self.scores[slot] >= 1 else None

    def _title(self) -> int | None:
        early: Counter[int] = Counter()
        for lines in self.cards:
            start = next(
                (i for i, line in enumerate(lines) if line.slot == self.body or line.role == "pros"), len(lines)
            )
            early.update({line.slot for line in lines[:start]})
        fits = {slot: self._title_fit(self.slots[slot]) * cards for slot, cards in early.items()}
        return max((slot for slot in fits if fits[slot]), key=fits.__getitem__, default=None)

    def _title_fit(self, lines: list[Line]) -> float:
        if share(lines, lambda line: line.role in ("", "body", "title", "rating") and not line.concealed) < 0.7:
            return 0
        if share(lines, lambda line: line.date or line.node.rating or len(line.text) > 200 or ": " in line.text) > 0.6:
            return 0
        if len(lines) > self.count * 1.5 or share(lines, self._is_stock) > 0.8:
            return 0
        judging = share(lines, lambda line: wording.VERDICT.search(line.text) and not wording.BUYER.search(line.text))
        if share(lines, lambda line: line.role == "title" or line.bold) > 0.5:
            names = share(lines, lambda line: is_name(line.text) or wording.BYLINE.match(line.text))
            return 0 if names > 0.6 and judging < 0.2 else 1 + judging
        return judging if judging >= 0.3 else 0


def share(items: Sequence[object], test: Callable[..., object]) -> float:
    return sum(bool(test(item)) for item in items) / (len(items) or 1)


def is_name(text: str) -> bool:
    """Whether a text could be a person's name or handle."""
    if len(text) > 40 or not NAME.fullmatch(text) or wording.VERDICT.search(text) or re.search(r"[!?。]|\w\w\.$", text):
        return False
    return " " not in text or not any(word[0].islower() and len(word) > 3 for word in text.split())


def _is_sentence(line: Line) -> bool:
    return len(wording.WORD.findall(line.text[:200])) >= 4 and not line.date and not line.linked


def _masked(line: Line) -> tuple[int, str]:
    return line.slot, re.sub(r"\d+", "0", line.text[:200])


def _by_slot(cards: Iterable[list[Line]]) -> dict[int, list[Line]]:
    slots = defaultdict(list)
    for lines in cards:
        for line in lines:
            slots[line.slot].append(line)
    return slots


def _runs(cards: Iterable[list[Line]]) -> Iterable[list[list[Line]]]:
    """For each slot, its lines in each card."""
    runs = defaultdict(list)
    for lines in cards:
        for slot, run in _by_slot([[line for line in lines if line.role not in ("pros", "cons")]]).items():
            runs[slot].append(run)
    return runs.values()


def _before_reply(lines: list[Line], slots: dict[int, list[Line]]) -> list[Line]:
    """A reply follows the review. Its header differs from a title such as "Response from support was slow" in having
    a slot of its own, or a colon."""
    for index, line in enumerate(lines):
        if index and wording.REPLY.match(line.text[:120]):
            headers = share(slots[line.slot][:20], lambda other: wording.REPLY.match(other.text[:120]) or other.date)
            short = len(line.text) < 160 and line.role != "body"
            if (
                (short and headers > 0.6)
                or wording.OWNER.search(line.text[:60])
                or re.match(r"[^:.]{5,50}:", line.text)
            ):
                return lines[:index]
    return lines


def _mark_pros_and_cons(lines: list[Line]) -> None:
    """Gives lines the role that a label before them names, and takes the labels out."""
    role, slot, label, kept = "", None, None, []
    for line in lines:
        found = next(
            ((r, m) for r, p in (("pros", wording.PROS), ("cons", wording.CONS)) if (m := p.match(line.text))), None
        )
        if found and line.role not in ("aside", "spoken"):
            role, slot, label = found[0], None, line
            line.text = line.text[found[1].end() :]
        if role and label and line.text:
            slot = line.slot if slot is None else slot
            ended = line.slot != slot or (label.text and line is not label) or line.role in ("title", "date", "rating")
            role = "" if ended else role
            line.role = role or line.role
        if line.text and (line.role not in ("pros", "cons") or wording.WORD.search(line.text)):
            kept.append(line)
    lines[:] = kept
