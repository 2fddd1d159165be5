"""Works out which lines of a set of cards are the reviewers' words, by comparing the cards with each other.

A site's own wording repeats from card to card and a reviewer's does not, so the text is in the slot with the most
distinct words. The names in the markup only weigh that count.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from statistics import fmean

from facetlens.extraction import wording
from facetlens.extraction.labels import SIDES, before_reply, mark_pros_and_cons
from facetlens.extraction.lines import Line
from facetlens.extraction.node import share
from facetlens.extraction.passage import passage, unquoted
from facetlens.extraction.slots import by_slot, runs_of, split_by_class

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
LABEL = re.compile(r"[^\n:.]{2,20} ?: ")
SIGNATURE = re.compile(r" (?:[Rr]eview(?:ed)? )?by (?!.* by ).{1,60}$")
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
        split_by_class(cards)
        self.repeats = Counter(key for lines in cards for key in {_masked(line) for line in lines})
        shared = by_slot(cards)
        self.cards = [before_reply(lines, shared) for lines in cards]
        mark_pros_and_cons(self.cards)
        self._peel()
        self.slots = by_slot(self.cards)
        self.scores = {slot: self._score(lines) for slot, lines in self.slots.items()}
        self.body = self._body()
        self.beside_body = {line.slot for lines in self.cards if self._has_body(lines) for line in lines}
        self.titles = self._titles()

    def read(self) -> list[Words]:
        read = [self._words(lines) for lines in self.cards]
        labels = Counter(match[0] for words in read if (match := LABEL.match(words.text)))
        for words in read:
            if (match := LABEL.match(words.text)) and labels[match[0]] >= max(2, self.count * 0.8):
                words.text = words.text[match.end() :]
        titled = [words for words in read if words.title]
        if share(titled, lambda words: SIGNATURE.search(words.title)) > 0.8 and len(titled) > 1:
            for words in titled:
                words.title = SIGNATURE.sub("", words.title)
        return read

    def _words(self, lines: list[Line]) -> Words:
        slot = self.body if self._has_body(lines) else self._other_body(lines)
        said = [line for line in lines if line.slot == slot or line.role in SIDES]
        # Several people may write the same few words, so a card's only line is never taken for the site's.
        said = [line for line in said if line.role in SIDES or not self._is_stock(line)] or said * (len(said) == 1)
        hidden = [line for line in lines if line.concealed]
        runs = groupby(said, key=lambda line: line.role if line.role in SIDES else "")
        parts = [(side, passage(list(run), () if side else hidden)) for side, run in runs]

        def joined(*sides: str) -> str:
            return "\n".join(text for side, text in parts if text and side in sides)

        title = next((line.text for line in lines if line.slot in self.titles), "")
        rest = [line for line in lines if line.slot != slot and line.slot not in self.titles and line.role not in SIDES]
        return Words(unquoted(title), joined("", *SIDES), joined("pros"), joined("cons"), rest)

    def _is_stock(self, line: Line) -> bool:
        return self.repeats[_masked(line)] >= max(2, self.count * 0.6)

    def _peel(self) -> None:
        """Where name, date and text are bare paragraphs of one element, gives the outer ones slots of their own."""
        for lines in runs_of(self.cards):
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
        lines = [line for line in lines if line.role not in SIDES]
        if not lines:
            return 0
        weight = fmean(
            WEIGHTS[line.role]
            * (0.2 if line.linked and line.role != "body" else 1)
            * (0.2 if line.concealed else 1)
            * (0.2 if line.role != "body" and (line.date or is_name(line.text)) else 1)
            for line in lines
        )
        others = (
            share(lines, lambda line: wording.GREETING.match(line.text) or wording.NOTICE.fullmatch(line.text)) > 0.5
        )
        return len(_vocabulary(lines)) * weight * (0.02 if others else 1)

    def _body(self) -> int | None:
        slot = max(self.scores, key=self.scores.__getitem__, default=None)
        if slot is None or self.scores[slot] < 1:
            return None
        # Beside pros and cons there may be no other text, and the best of the rest is then a job title or a room type.
        if share(self.cards, lambda lines: any(line.role in SIDES for line in lines)) > 0.5:
            lines = self.slots[slot]
            usual = self.scores[slot] >= 4 * len(lines) or len(lines) >= self.count
            return (
                slot
                if usual and len(_vocabulary(lines)) >= 5 * len(lines) and share(lines, _is_sentence) > 0.5
                else None
            )
        return slot

    def _has_body(self, lines: list[Line]) -> bool:
        return any(line.slot == self.body for line in lines)

    def _other_body(self, lines: list[Line]) -> int | None:
        """Long or translated texts may have markup of their own. It is never seen beside the usual one."""
        others = [line for line in lines if line.slot not in self.beside_body and line.role in ("", "body")]
        others = [line for line in others if line.role == "body" or _is_sentence(line)]
        slot = max((line.slot for line in others), key=self.scores.__getitem__, default=None)
        return slot if self.body is not None and slot is not None and self.scores[slot] >= 1 else None

    def _titles(self) -> set[int]:
        """The slot that is most like a title, and those that take its place in other cards."""
        early: dict[int, set[int]] = defaultdict(set)
        for number, lines in enumerate(self.cards):
            for line in takewhile(lambda line: line.slot != self.body and line.role not in SIDES, lines):
                early[line.slot].add(number)
        fits = {slot: self._title_fit(self.slots[slot]) for slot in early}
        titles: set[int] = set()
        titled: set[int] = set()
        for slot in sorted(fits, key=lambda slot: fits[slot] * len(early[slot]), reverse=True):
            if fits[slot] >= (1 if titles else 0.1) and titled.isdisjoint(early[slot]):
                titles.add(slot)
                titled |= early[slot]
        return titles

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


def is_name(text: str) -> bool:
    """Whether a text could be a person's name or handle."""
    if len(text) > 40 or not NAME.fullmatch(text) or wording.VERDICT.search(text) or re.search(r"[!?。]|\w\w\.$", text):
        return False
    return " " not in text or not any(word[0].islower() and len(word) > 3 for word in text.split())


def _vocabulary(lines: list[Line]) -> set[str]:
    return {word for line in lines for word in wording.WORD.findall(line.text[:400].lower())}


def _is_sentence(line: Line) -> bool:
    return len(wording.WORD.findall(line.text[:200])) >= 4 and not line.date and not line.linked


def _masked(line: Line) -> tuple[int, str]:
    return line.slot, re.sub(r"\d+", "0", line.text[:200])
