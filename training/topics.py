"""The model-written topics of each domain, and how a corpus's labels translate into them."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

TEXT = Path(__file__).parent / "text"


def stems(text: str) -> list[str]:
    return [word[:4] for word in text.lower().split() if len(word) > 2]


@dataclass
class Topic:
    wishes: list[str]
    cues: list[str] = field(default_factory=list)
    within: str = ""
    """The broader topics, with spaces between."""
    near: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)


class Topics(dict[str, Topic]):
    def __init__(self, path: Path) -> None:
        super().__init__({name: Topic(**topic) for name, topic in tomllib.loads(path.read_text("utf-8")).items()})
        self._by_cue: dict[str, set[str]] = {}
        for name, topic in self.items():
            for cue in topic.cues:
                self._by_cue.setdefault(cue, set()).add(name)
        cues = "|".join(map(re.escape, sorted(self._by_cue, key=len, reverse=True)))
        self._cue = re.compile(rf"\b({cues})(?:e?s)?\b")
        self.words = {word for topic in self.values() for text in topic.wishes + topic.cues for word in stems(text)}
        self.meaning = cache(self._meaning)

    def cued(self, text: str) -> set[str]:
        return {name for cue in self._cue.findall(text.lower()) for name in self._by_cue[cue]}

    def named(self, text: str) -> set[str]:
        return {name for name, topic in self.items() if text in topic.wishes}

    def _meaning(self, categories: frozenset[str]) -> set[str]:
        return {
            name
            for name, topic in self.items()
            if any(fnmatchcase(category, pattern) for category in categories for pattern in topic.categories)
        }

    def and_broader(self, names: Iterable[str]) -> set[str]:
        found = set(names)
        broader = {within for name in found for within in self[name].within.split()} - found
        return self.and_broader(found | broader) if broader else found

    def narrower(self, names: set[str]) -> set[str]:
        return {name for name, topic in self.items() if names & set(topic.within.split())}

    def near(self, names: set[str]) -> set[str]:
        return {name for name, topic in self.items() if names & set(topic.near)}.union(*(self[n].near for n in names))


@cache
def domains() -> dict[str, Topics]:
    return {path.stem: Topics(path) for path in sorted(TEXT.glob("*.toml"))}
