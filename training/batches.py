"""Batches of one domain, in which every query is asked of every passage."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from training.corpora import Passage
from training.examples import Example
from training.topics import Topics, domains

SIZE, TOPICS, TERMS = 32, 22, 44
SHARES = {"negative": (1, 0, 0), "neutral": (0, 1, 0), "positive": (0, 0, 1), "conflict": (0.5, 0, 0.5)}
FRAMES = ("good {}", "great {}", "decent {}", "the {}", "how is the {}", "{} quality", "nice {}", "best {}")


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
    def __init__(self, passages: Sequence[Passage], withheld: frozenset[str]) -> None:
        """Reviewers' own praise for a term ("attentive staff") is how readers word a wish for it."""
        self.withheld = withheld
        self.praise: dict[tuple[str, str], list[str]] = defaultdict(list)
        terms: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for passage in passages:
            for label in sorted(passage.labels, key=repr):
                if label.term and label.polarity == "positive" and 0 < len(label.words.split()) <= 2:
                    self.praise[passage.domain, label.term].append(label.words)
                    for name in domains()[passage.domain].meaning(frozenset([label.category])):
                        terms[passage.domain, name][label.term] += 1
        self.usual_terms = {
            key: [term for term, count in counts.most_common(4) if count > counts.total() / 12]
            for key, counts in terms.items()
        }

    def batches(self, examples: Sequence[Example], rng: random.Random) -> list[list[Example]]:
        """Passages of about one length go together, which halves the padding."""
        groups = defaultdict(list)
        for example in sorted(examples, key=lambda e: len(e.text) * rng.uniform(0.93, 1.07)):
            groups[example.domain].append(example)
        found = [group[i : i + SIZE] for group in groups.values() for i in range(0, len(group), SIZE)]
        rng.shuffle(found)
        return found

    def build(self, examples: Sequence[Example], rng: random.Random) -> Batch:
        domain = examples[0].domain
        topics = domains()[domain]
        known = [name for name in topics if f"{domain}.{name}" not in self.withheld]
        counts = Counter(name for example in examples for name in example.topics)
        # Frequent topics are asked twice, in two wordings; absent ones fill what room is left.
        names = sorted(known, key=lambda name: -min(counts[name], 2) - 1.2 * rng.random())[:TOPICS]
        names += [name for name in names if counts[name] >= 5]
        terms = sorted({term for example in examples for term in example.terms if len(term) < 40})
        terms = rng.sample(terms, min(TERMS, len(terms)))
        columns = [[_on_topic(example, name) for example in examples] for name in names]
        columns += [_on_term(examples, term, topics) for term in terms]

        mention = np.full((len(examples), len(columns)), np.nan, np.float32)
        polarity = np.zeros((*mention.shape, 3), np.float32)
        for j, column in enumerate(columns):
            for i, answer in enumerate(column):
                if answer is not None:
                    mention[i, j] = answer is not False
                if isinstance(answer, list) and answer:
                    polarity[i, j] = np.mean([SHARES[p] for p in answer], axis=0)
        queries = [self._wish(domain, name, rng) for name in names]
        queries += [self._praised(domain, term, rng) if rng.random() < 0.2 else term for term in terms]
        return Batch([e.text for e in examples], queries, mention, polarity, np.array([e.stars or 0 for e in examples]))

    def _wish(self, domain: str, name: str, rng: random.Random) -> str:
        wishes, usual, draw = domains()[domain][name].wishes, self.usual_terms.get((domain, name)), rng.random()
        if draw < 0.15 and usual and name != "overall":
            return self._praised(domain, rng.choice(usual), rng)
        if draw < 0.22:
            return rng.choice(FRAMES).format(wishes[0])
        return wishes[0] if draw < 0.34 else rng.choice(wishes)

    def _praised(self, domain: str, term: str, rng: random.Random) -> str:
        return f"{rng.choice(self.praise.get((domain, term)) or ['good'])} {term}"


Answer = list[str] | bool | None
"""The polarities of a mention, False for no mention, None for unknown."""


def _on_topic(example: Example, name: str) -> Answer:
    return example.topics.get(name, None if name in example.unsure else False)


def _on_term(examples: Sequence[Example], term: str, topics: Topics) -> list[Answer]:
    """A passage on the same topic, or with one of the same words, may well speak of the term."""
    related = topics.cued(term) | topics.named(term)
    related = related or {name for example in examples if term in example.terms for name in example.topics}
    stems = [word[:4] for word in term.split() if len(word) > 2]

    def answer(example: Example) -> Answer:
        if term in example.terms:
            return example.terms[term]
        text = example.text.lower()
        maybe = "overall" in related or any(name in example.topics or name in example.unsure for name in related)
        return None if maybe or any(stem in text for stem in stems) else False

    return [answer(example) for example in examples]
