"""Training examples from outside the aspect corpora: model-written, model-labelled, starred and run together."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from facetlens.opinions.passages import passage_spans
from training.corpora import rated_reviews, use_of
from training.examples import Example, from_marks
from training.labels import labelled, marks
from training.topics import TEXT, domains


def written() -> Iterator[Example]:
    for domain, topics in domains().items():
        path = TEXT / f"{domain}.tsv"
        for labels, text in re.findall(r"^([^#\t\n]+)\t(.+)$", path.read_text("utf-8") if path.exists() else "", re.M):
            example = from_marks(text, domain, given := marks(labels, text))
            # A writer lists what a sentence was written for, and may overlook the rest.
            if stated := {mark.topic for mark in given}:
                example.unsure = topics.near(stated) | topics.narrower(stated) | topics.and_broader(topics.cued(text))
            yield example


def marked(data: Path) -> Iterator[Example]:
    reviews = {row["id"]: row for row in rated_reviews(data)}
    for domain in domains():
        for place, labels in labelled(domain).items():
            name, *span = place.split()
            if name in reviews:
                text = reviews[name]["text"][slice(*map(int, span))]
                yield from_marks(text, domain, marks(labels, text), int(reviews[name]["ratings"]["overall"]))


def starred(data: Path, rng: random.Random, per_star: int) -> Iterator[Example]:
    """Verdicts that carry nothing but their review's stars, evenly over stars and sources. They have no domain."""
    groups = defaultdict(list)
    for row in rated_reviews(data):
        if use_of(row) == "train" and row["text"].isascii():
            groups[row["source"], row["ratings"]["overall"]].append(row)
    for (source, stars), group in sorted(groups.items()):
        for row in rng.sample(group, min(len(group), per_star * (2 if source == "hotels" else 1))):
            parts = [row["text"][start:end] for start, end in passage_spans(row["text"])] or [row["text"]]
            whole = f"{row.get('title') or ''}. {row['text']}".lstrip(". ")
            options = [whole] if len(whole.split()) < 44 else [row.get("title") or parts[0], parts[0], parts[-1]]
            yield Example(rng.choice(options), "", {}, set(), stars=int(stars))


def contrasted(examples: Sequence[Example], rng: random.Random, count: int) -> Iterator[Example]:
    """A good and a bad sentence run together, so that polarity must be read near the topic."""
    pools = defaultdict(list)
    for example in examples:
        polarities = {p for labels in (*example.topics.values(), *example.terms.values()) for p in labels}
        if len(polarities) == 1 and len(example.text.split()) <= 13:
            pools[example.domain, polarities.pop()].append(example)
    complaints = [e for (_, polarity), pool in pools.items() if polarity != "positive" for e in pool]
    for bad in rng.choices(complaints, k=count):
        good = rng.choice(pools[bad.domain, "positive"])
        if (good.topics.keys() & bad.topics.keys()) or (good.terms.keys() & bad.terms.keys()):
            continue
        first, second = rng.sample([good, bad], 2)
        joint = rng.choice([", but ", " but ", ", ", " ", ", although ", "; ", " and "])
        unsure = good.unsure | bad.unsure
        # What either half may speak of, the whole may speak of with any polarity.
        topics = {
            name: [] if name in other.unsure else labels
            for one, other in ((good, bad), (bad, good))
            for name, labels in one.topics.items()
        }
        text = first.text.rstrip(".! ") + joint + second.text
        yield Example(text, bad.domain, topics, unsure, good.terms | bad.terms, None, good.meanings | bad.meanings)
