"""Batches of one domain, in which every query is asked of every passage."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from training.corpora import Passage
from training.examples import Example
from training.topics import domains, stems

SIZE, TOPICS, TERMS, STRANGERS = 40, 24, 70, 6
SHARES = {"negative": (1, 0, 0), "neutral": (0, 1, 0), "positive": (0, 0, 1), "conflict": (0.5, 0, 0.5)}
FRAMES = ("good {}", "great {}", "decent {}", "the {}", "how is the {}", "{} quality", "nice {}", "best {}")

Answer = list[str] | bool | None
"""The polarities of a mention, False for no mention, None for unknown."""


@dataclass
class Batch:
    texts: list[str]
    queries: list[str]
    mention: NDArray[np.float32]
    """Passages by queries: 1, 0, or NaN for unknown."""
    polarity: NDArray[np.float32]
    """Passages by queries by polarities; all zero for unknown."""
    stars: NDArray[np.int64]
    """0 for unknown."""


class Batcher:
    def __init__(self, passages: Sequence[Passage], examples: Iterable[Example], withheld: frozenset[str]) -> None:
        """Reviewers' usual terms for a topic ("staff"), and their praise ("attentive staff"), are wishes for it too."""
        self.withheld = withheld
        self.praise: dict[tuple[str, str], list[str]] = defaultdict(list)
        for passage in passages:
            for label in sorted(passage.labels, key=repr):
                if label.term and label.polarity == "positive" and 0 < len(label.words.split()) <= 2:
                    self.praise[passage.domain, label.term].append(label.words)
        uses = Counter((e.domain, term, name) for e in examples for term, names in e.meanings.items() for name in names)
        by_term: Counter[tuple[str, str]] = Counter()
        by_topic: Counter[tuple[str, str]] = Counter()
        for (domain, term, name), count in uses.items():
            by_term[domain, term] += count
            by_topic[domain, name] += count
        self.meanings: dict[tuple[str, str], set[str]] = defaultdict(set)
        self.usual_terms: dict[tuple[str, str], list[str]] = defaultdict(list)
        for (domain, term, name), count in sorted(uses.items()):
            if count > by_term[domain, term] / 8:
                self.meanings[domain, term].add(name)
            if count > max(4, 0.6 * by_term[domain, term], by_topic[domain, name] / 14):
                self.usual_terms[domain, name].append(term)

    def batches(self, examples: Sequence[Example], rng: random.Random) -> list[list[Example]]:
        """Passages of about one length go together, which halves the padding."""
        groups = defaultdict(list)
        for example in sorted(examples, key=lambda e: len(e.text) * rng.uniform(0.93, 1.07)):
            groups[example.domain].append(example)
        found = [group[i : i + SIZE] for group in groups.values() for i in range(0, len(group), SIZE)]
        rng.shuffle(found)
        return found

    def build(self, examples: Sequence[Example], rng: random.Random) -> Batch:
        asked = list(self._asked(examples, rng)) if examples[0].domain else []
        queries, columns = [query for query, _ in asked], [column for _, column in asked]
        mention = np.full((len(examples), len(columns)), np.nan, np.float32)
        polarity = np.zeros((*mention.shape, 3), np.float32)
        for j, column in enumerate(columns):
            for i, answer in enumerate(column):
                if answer is not None:
                    mention[i, j] = answer is not False
                if isinstance(answer, list) and answer:
                    polarity[i, j] = shares_of(answer)
        return Batch([e.text for e in examples], queries, mention, polarity, np.array([e.stars or 0 for e in examples]))

    def _asked(self, examples: Sequence[Example], rng: random.Random) -> Iterator[tuple[str, list[Answer]]]:
        domain = examples[0].domain
        topics = domains()[domain]
        known = [name for name in topics if f"{domain}.{name}" not in self.withheld]
        counts = Counter(name for example in examples for name in example.topics)
        # Frequent topics are asked twice, in two wordings; absent ones fill what room is left.
        names = sorted(known, key=lambda name: -min(counts[name], 2) - 1.2 * rng.random())[:TOPICS]
        for name in names + [name for name in names if counts[name] >= 5]:
            yield self._wish(domain, name, rng), [_on_topic(example, name) for example in examples]
        terms = sorted({term for example in examples for term in example.terms if len(term) < 40})
        for term in rng.sample(terms, min(TERMS, len(terms))):
            related = self.meanings.get((domain, term), set()) | topics.cued(term) | topics.named(term)
            yield self._praised(domain, term, rng) if rng.random() < 0.15 else term, _on_term(examples, term, related)
        # Another domain's wish, in words that this one has no use for, is what a reader must hear "no" to.
        for other in rng.sample(list(domains().values()), STRANGERS):
            wish = rng.choice(rng.choice([topic for name, topic in other.items() if name != "overall"]).wishes[:4])
            if stems(wish) and topics.words.isdisjoint(stems(wish)):
                yield wish, [None if _shares_stem(wish, example) else False for example in examples]

    def _wish(self, domain: str, name: str, rng: random.Random) -> str:
        wishes, usual, draw = domains()[domain][name].wishes, self.usual_terms.get((domain, name)), rng.random()
        if draw < 0.14 and usual and name != "overall":
            return rng.choice(usual) if draw < 0.06 else self._praised(domain, rng.choice(usual), rng)
        if draw < 0.21:
            return rng.choice(FRAMES).format(wishes[0])
        return wishes[0] if draw < 0.35 else rng.choice(wishes)

    def _praised(self, domain: str, term: str, rng: random.Random) -> str:
        return f"{rng.choice(self.praise.get((domain, term)) or ['good'])} {term}"


def shares_of(polarities: Sequence[str]) -> NDArray[np.float64]:
    return np.asarray(np.mean([SHARES[polarity] for polarity in polarities], axis=0))


def _on_topic(example: Example, name: str) -> Answer:
    return example.topics.get(name, None if name in example.unsure else False)


def _on_term(examples: Sequence[Example], term: str, related: set[str]) -> list[Answer]:
    """A passage on the same topic, or with one of the same words, may well speak of the term."""
    related = related or {name for example in examples if term in example.terms for name in example.topics}

    def answer(example: Example) -> Answer:
        if term in example.terms:
            return example.terms[term]
        maybe = not related or "overall" in related or any(_on_topic(example, name) is not False for name in related)
        return None if maybe or _shares_stem(term, example) else False

    return [answer(example) for example in examples]


def _shares_stem(words: str, example: Example) -> bool:
    return any(stem in example.text.lower() for stem in stems(words))
