"""Constructions that the corpora hold too few of, filled in with the corpora's own terms and opinion words."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence

from training.corpora import Label, Passage

INTRODUCTIONS = (
    "We tried the {term}.",
    "Then there is the {term}.",
    "A word about the {term}.",
    "I was curious about the {term}.",
    "I had read a lot about the {term} beforehand.",
    "Now for the {term}.",
    "I mainly chose it for the {term}.",
)
VERDICTS = ("It was {words}.", "It is {words}.", "It's really {words}.", "I found it {words}.", "They were {words}.")
FLIPPED = ("The {term} was not {words}.", "The {term} isn't {words} at all.", "I wouldn't call the {term} {words}.")
UNMET = (
    "I wish the {term} had been {words}.",
    "I expected {words} {term}, but no.",
    "The {term} should be more {words}.",
)
COMPARISONS = {
    "positive": (
        "The {term} is {better} than {other}.",
        "The {term} beats {other}.",
        "{Other} had {worse} {term}.",
        "The {term} of {other} was {worse}.",
        "{Other} can't match this {term}.",
    ),
    "negative": (
        "The {term} is {worse} than {other}.",
        "The {term} is not as good as {other}.",
        "{Other} had {better} {term}.",
        "The {term} of {other} was {better}.",
        "I preferred the {term} of {other}.",
        "You can get {better} {term} elsewhere.",
    ),
}
PLACES = (
    "the place next door",
    "the one we tried last year",
    "our usual place",
    "the other branch",
    "every other place",
)
THINGS = ("my previous one", "my last one", "the older model", "my sister's", "the cheaper brand", "the one I replaced")
OPPOSITE = {"positive": "negative", "negative": "positive"}


def filled(passages: Sequence[Passage], rng: random.Random, count: int) -> Iterator[Passage]:
    pools = defaultdict(list)
    for passage in passages:
        for label in sorted(passage.labels, key=repr):
            predicative = any(f"{label.term} {be} {label.words}" in passage.text.lower() for be in ("is", "was"))
            if label.term and label.words and label.polarity in OPPOSITE and predicative:
                pools[label.polarity].append((passage, label))
    for _ in range(count):
        passage, label = rng.choice(pools[rng.choice(list(OPPOSITE))])
        template, polarity = _template(label, rng)
        other = rng.choice(PLACES if passage.domain in ("hotel", "restaurant") else THINGS)
        text = template.format(
            term=label.term,
            words=label.words,
            other=other,
            Other=other.capitalize(),
            better=rng.choice(["better", "much better", "far nicer", "superior"]),
            worse=rng.choice(["worse", "much worse", "poorer", "inferior"]),
        )
        kept = Label(label.term, label.category, polarity, label.words if "{words}" in template else "")
        yield Passage(text, passage.domain, {kept})


def _template(label: Label, rng: random.Random) -> tuple[str, str]:
    draw, plain = rng.random(), " " not in label.words
    if draw < 0.3:
        polarity = rng.choice(list(COMPARISONS))
        return rng.choice(COMPARISONS[polarity]), polarity
    if draw < 0.55 and plain:
        return rng.choice(FLIPPED + UNMET * (label.polarity == "positive")), OPPOSITE[label.polarity]
    return f"{rng.choice(INTRODUCTIONS)} {rng.choice(VERDICTS)}", label.polarity
