"""Turn corpora, model-written sentences and rated reviews into one kind of training example."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from facetlens.opinions.passages import passage_spans
from training.corpora import Passage, rated_reviews, use_of
from training.topics import TEXT, domains

SIGNS = {"+": "positive", "-": "negative", "=": "neutral"}
REVIEW_DOMAINS = {"hotels": "hotel", "zomato-restaurants": "restaurant", "flipkart-laptops": "laptop"}


@dataclass
class Example:
    """A topic that is neither in `topics` nor `unsure` is not spoken of. One without polarities is only mentioned."""

    text: str
    domain: str
    topics: dict[str, list[str]]
    unsure: set[str]
    terms: dict[str, list[str]] = field(default_factory=dict)
    stars: int | None = None


def from_corpus(passage: Passage) -> Example:
    """Labellers decide on the topics that their categories cover; cue words decide on the rest."""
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


def written() -> Iterator[Example]:
    for domain, topics in domains().items():
        path = TEXT / f"{domain}.tsv"
        for labels, text in re.findall(r"^([^#\t\n]+)\t(.+)$", path.read_text("utf-8") if path.exists() else "", re.M):
            found: dict[str, list[str]] = defaultdict(list)
            stated = dict(re.findall(r"(\S+)([-+=])(?!\S)", labels))
            for name, sign in stated.items():
                for broader in topics.and_broader([name]):
                    found[broader].append(SIGNS[sign])
            unsure = topics.near(set(stated)) | topics.narrower(set(stated))
            if stated:
                unsure |= topics.and_broader(topics.cued(text))
            yield Example(text, domain, dict(found), unsure)


def from_reviews(data: Path, rng: random.Random, per_star: int) -> list[Example]:
    """Passages that carry their review's stars, evenly over stars and sources, and leaning to rare topics."""
    groups = defaultdict(list)
    for row in rated_reviews(data):
        if use_of(row) == "train" and row["text"].isascii():
            groups[row["source"], row["ratings"]["overall"]].append(row)
    seen: Counter[str] = Counter()
    examples = []
    for (source, stars), group in sorted(groups.items()):
        domain = REVIEW_DOMAINS.get(source, "electronics")
        topics = domains()[domain]
        broad = {name for name, topic in topics.items() if topic.categories and not topic.within} | {"overall"}
        for row in rng.sample(group, min(len(group), per_star * (2 if source == "hotels" else 1))):
            parts = [row["text"][start:end] for start, end in passage_spans(row["text"])] or [row["text"]]
            rarest = min(parts, key=lambda part: min((seen[domain + n] for n in topics.cued(part)), default=1e9))
            whole = f"{row.get('title') or ''}. {row['text']}".lstrip(". ")
            options = [whole] if len(whole.split()) < 36 else [row.get("title") or parts[0], parts[-1], rarest, rarest]
            text = rng.choice(options)
            cued = topics.cued(text) - {"overall"}
            seen.update(domain + name for name in cued)
            found: dict[str, list[str]] = {name: [] for name in cued - broad}
            unsure = broad | topics.and_broader(cued) | topics.near(cued)
            examples.append(Example(text, domain, found, unsure, stars=int(stars)))
    return examples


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
        yield Example(
            first.text.rstrip(".! ") + joint + second.text, bad.domain, topics, unsure, good.terms | bad.terms
        )
