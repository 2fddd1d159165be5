"""Knows a review again: repeated, cut short, in full or edited."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice

from facetlens.records import Review

OPENING = 60
"""Two people do not begin with this many characters alike by chance."""
STUB = 20
"""The least that must be left of a review that was visibly cut short."""
EDIT_OVERLAP = 0.6

_CUT = re.compile(r"(…|\.{3})\s*\W?((read|see|show|view) )?(more)?\W?\s*$", re.IGNORECASE)
_WORD = re.compile(r"\w+")


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]


def words_digest(review: Review) -> str:
    return digest(*review.wording)


def _plain(text: str, most_words: int | None = None) -> str:
    return " ".join(word[0] for word in islice(_WORD.finditer(text.casefold()), most_words)) or text.strip()


class Sighting:
    """A review as it was seen once, with the clues that it is filed under."""

    def __init__(self, review: Review) -> None:
        self.review = review
        cut = _CUT.search(review.text, max(0, len(review.text) - 40))
        self.cut = bool(cut)
        self.title = _plain(review.title)
        self._text = review.text[: cut.start()] if cut else review.text
        start = _plain(self._text, OPENING // 2 + 1) or self.title
        self.stub = self.cut and STUB <= len(start) < OPENING
        self.source = digest(review.id) if review.id else None
        self.opening = start[: STUB if self.stub else OPENING]
        self.openings = {start[:OPENING], start[:STUB]}
        """Where another sighting of this review may be filed."""
        self.heading = digest(self.title, str(review.date)) if self.title and review.date else None

    @cached_property
    def words(self) -> str:
        return _plain(self._text) or self.title

    def begins(self, other: "Sighting") -> bool:
        """Whether these words are the start of the other's."""
        return other.words.startswith(self.words if self.cut else self.words + " ")

    def repeats(self, other: "Sighting") -> bool:
        """Whether the words show this to be the other, whole or in part."""
        if self.review == other.review:
            return True
        short, long = (self, other) if len(self.words) <= len(other.words) else (other, self)
        if short.words != long.words and not short.begins(long):
            return False
        if len(short.words) >= OPENING:
            return self.title.startswith(other.title) or other.title.startswith(self.title)
        # Many people write "Great hotel", so the rest must agree too.
        a, b = self.review, other.review
        agree = all(x is None or y is None or x == y for x, y in ((a.date, b.date), (a.stars, b.stars)))
        return agree and self.title == other.title and (short.stub or short.words == long.words)

    def edits(self, other: "Sighting") -> bool:
        """Without an id, an edit shows by the same title and date over mostly the same words."""
        a, b = set(self.words.split()), set(other.words.split())
        return min(len(self.words), len(other.words)) >= OPENING and len(a & b) >= EDIT_OVERLAP * len(a | b)

    def over(self, old: "Sighting") -> Review:
        """What to keep of a review seen twice: the newer words unless they were cut short, and all that is known."""
        new, was = self.review, old.review
        if new == was:
            return was
        restarred = None not in (new.stars, was.stars) and new.stars != was.stars
        shortened = self.begins(old) and (self.cut or not restarred) and (self.words != old.words or not old.cut)
        kept = was if shortened else new
        starred = was if new.stars is None else new
        # A date such as "a month ago" drifts, so only new words bring a new one.
        first, second = (was, new) if shortened or self.words == old.words else (new, was)
        return replace(
            kept,
            id=was.id or new.id,
            title=kept.title or was.title or new.title,
            stars=starred.stars,
            scale=starred.scale,
            ratings=new.ratings or was.ratings,
            date=first.date or second.date,
            url=first.url or second.url,
        )


class Register:
    """An entity's reviews by number, searchable by their clues."""

    def __init__(self, stored: dict[int, Sighting]) -> None:
        self.sightings: dict[int, Sighting] = {}
        self._by_source: dict[str, int] = {}
        self._by_opening: dict[str, list[int]] = defaultdict(list)
        self._by_heading: dict[str, list[int]] = defaultdict(list)
        for number, sighting in stored.items():
            self.file(number, sighting)
            if sighting.heading:
                self._by_heading[sighting.heading].append(number)

    def file(self, number: int, sighting: Sighting) -> None:
        self.sightings[number] = sighting
        self._by_opening[sighting.opening].append(number)
        if sighting.source:
            self._by_source[sighting.source] = number

    def vetted(self, sighting: Sighting) -> Sighting:
        """Without its id, if that is filed with other words: a file's ids may be row numbers, or the hotel's own."""
        if sighting.source not in self._by_source:
            return sighting
        other = self.sightings[self._by_source[sighting.source]]
        same = sighting.words == other.words or sighting.repeats(other) or sighting.edits(other)
        return sighting if same else Sighting(replace(sighting.review, id=None))

    def find(self, sighting: Sighting) -> int | None:
        """The number of the review that this repeats."""
        if sighting.source in self._by_source:
            return self._by_source[sighting.source]
        openings = set(sighting.openings)
        if sighting.stub:
            openings |= {opening for opening in self._by_opening if opening.startswith(sighting.opening)}
        numbers = sorted(number for opening in openings for number in self._by_opening.get(opening, ()))
        found = [number for number, other in self._rivals(sighting, numbers) if sighting.repeats(other)]
        return min(found, key=lambda number: self.sightings[number].review.text != sighting.review.text, default=None)

    def find_edited(self, sighting: Sighting, present: set[int]) -> int | None:
        """The number of the review that this replaces. One that is `present` beside it is another review."""
        numbers = [number for number in self._by_heading.get(sighting.heading or "", ()) if number not in present]
        return next((number for number, other in self._rivals(sighting, numbers) if sighting.edits(other)), None)

    def _rivals(self, sighting: Sighting, numbers: list[int]) -> Iterator[tuple[int, Sighting]]:
        # Two ids are two reviews, however alike their words.
        pairs = ((number, self.sightings[number]) for number in numbers)
        return ((number, other) for number, other in pairs if not (sighting.source and other.source))
