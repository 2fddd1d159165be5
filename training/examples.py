"""The one kind of training example, and how a corpus's labels and model labels become one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import mode

from training.corpora import Passage
from training.labels import Mark, digest, labelled, marks
from training.topics import domains


@dataclass
class Example:
    """A topic that is neither in `topics` nor `unsure` is not spoken of. One without polarities is only mentioned."""

    text: str
    domain: str
    topics: dict[str, list[str]]
    unsure: set[str]
    terms: dict[str, list[str]] = field(default_factory=dict)
    stars: int | None = None
    meanings: dict[str, set[str]] = field(default_factory=dict)
    """The topics of each term, where they are known."""


def from_corpus(passage: Passage) -> Example:
    """The corpus's labellers decide on their terms and the topics that they covered; model labels on the rest."""
    own = _from_labels(passage)
    if (labels := labelled(passage.domain).get(digest(passage.text))) is None:
        return own
    given = [_overruled(mark, own.terms) for mark in marks(labels, passage.text)]
    example = from_marks(passage.text, passage.domain, given)
    topics = domains()[passage.domain]
    for name in topics.meaning(passage.categories):
        said = example.topics.pop(name, None)
        example.unsure.discard(name)
        if name in own.topics:
            example.topics[name] = own.topics[name]
        elif said:
            example.unsure.add(name)
    example.terms |= own.terms
    return example


def _overruled(mark: Mark, terms: dict[str, list[str]]) -> Mark:
    same = [term for term in terms if mark.term and (term in mark.term or mark.term in term)]
    term = mark.term if mark.term in terms else next(iter(same), None)
    return Mark(mark.topic, mode(terms[term]), term) if term else mark


def _from_labels(passage: Passage) -> Example:
    """Cue words stand in for the topics that the labellers' categories do not cover."""
    topics = domains()[passage.domain]
    decided = topics.meaning(passage.categories)
    found: dict[str, list[str]] = defaultdict(list)
    terms: dict[str, list[str]] = defaultdict(list)
    unsure = {"overall"} - decided
    for label in sorted(passage.labels, key=repr):
        chosen = topics.and_broader(topics.meaning(frozenset([label.category])))
        cued = topics.and_broader(topics.cued(f"{label.term}, {label.words}"))
        for name in chosen | (cued - decided):
            found[name].append(label.polarity)
        if label.term and label.term in passage.text.lower():
            terms[label.term].append(label.polarity)
        unsure |= cued
        if not label.term and not cued:
            unsure |= topics.narrower(chosen)
        if not chosen and not cued:
            unsure |= {name for name, topic in topics.items() if not topic.within} - decided
    cued = topics.cued(passage.text)
    for name in cued - decided - {"overall"}:
        found.setdefault(name, [])
    unsure |= topics.and_broader(cued - decided) | (topics.near(set(found)) - decided)
    return Example(passage.text, passage.domain, dict(found), unsure, dict(terms))


def from_marks(text: str, domain: str, given: Sequence[Mark], stars: int | None = None) -> Example:
    topics, example = domains()[domain], Example(text, domain, {}, set(), stars=stars)
    for mark in given:
        for name in topics.and_broader([mark.topic]):
            example.topics.setdefault(name, []).append(mark.polarity)
        if mark.term:
            # "We waited ages for dessert" is against the speed, and says nothing against the dessert.
            cued = topics.and_broader(topics.cued(mark.term))
            own = not cued or mark.polarity == "neutral" or cued & topics.and_broader([mark.topic])
            example.terms.setdefault(mark.term, []).extend([mark.polarity] if own else [])
            example.meanings.setdefault(mark.term, set()).add(mark.topic)
    # A passing mention does not water down an opinion on the same topic.
    example.topics = {name: [p for p in said if p != "neutral"] or said for name, said in example.topics.items()}
    return example
