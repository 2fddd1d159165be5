"""Rebuild the sentence splitter, the tagger, the phrase lexicon and the English vocabulary."""

import json
import re
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path
from typing import Any

import py3langid
from nltk.tag import BigramTagger, RegexpTagger, TrigramTagger, UnigramTagger
from nltk.tokenize.punkt import PunktTrainer

from facetlens import language
from facetlens.patterns import collocations
from facetlens.patterns.tagger import ENDINGS, SPELLINGS, Tagged, Tagger, tokenise
from training.corpora import rows

Json = dict[str, Any]
REVIEWS_FROM_FILE = 8_000
WORD = r"([a-z]+(?:-[a-z]+)*)"
# The treebank is small and has few reviews, so frames like these tell which of their words are adjectives and nouns.
GRADED = r"\b(?:very|extremely|quite|fairly|incredibly|somewhat|a bit|way too) " + WORD
PREDICATED = r"\b(?:was|were|is|are) (?:so |really |just |absolutely )?" + WORD + r"(?= ?[.,!]| and | but )"
NAMED = r"\b(?:the|our|my|their) " + WORD + r"(?= ?[.,!]| (?:was|were|is|are|of) )"
# Punkt finds only the abbreviations that nearly always have a full stop, and reviewers often leave it out.
ABBREVIATIONS = [
    "approx",
    "ave",
    "blvd",
    "esp",
    "etc",
    "ft",
    "hr",
    "hrs",
    "incl",
    "min",
    "mins",
    "mt",
    "rs",
    "sq",
    "st",
]
# Counts cannot tell "hot tub" from "big room", so the pairs that start with a gradable adjective are listed.
IDIOMS = (
    "angry birds, big apple, central london, central park, central station, cold cuts, common area, common areas, "
    "dim sum, dry cleaning, extended warranty, fast food, fine dining, flat screen, fried chicken, fried rice, "
    "full hd, grand canal, grand central, happy hour, hard disk, hard drive, hard drives, high school, high season, "
    "high speed, hot chocolate, hot dog, hot dogs, hot sauce, hot tub, hot tubs, hot water, long term, low season, "
    "new orleans, new year, new york, old town, smart phone, smart tv, soft drink, soft drinks, solid state"
)


def train(data: Path, models: Path) -> None:
    reviews = [
        row.get("text") or f"{row.get('pros') or ''}\n{row.get('cons') or ''}"
        for path in sorted((data / "reviews").glob("*.jsonl.gz"))
        for row in islice(rows(path), REVIEWS_FROM_FILE)
    ]
    labelled = [row for path in sorted((data / "aspects").glob("*.jsonl.gz")) for row in rows(path)]
    texts = reviews + sorted({row["text"] for row in labelled})
    usage = Usage(texts, labelled)
    tagger = train_tagger([row["tokens"] for row in rows(data / "tagged-sentences.jsonl.gz")], usage)
    for name, model in {
        "punkt": train_punkt(reviews[::8], usage),
        "tagger": tagger,
        "phrases": train_phrases(tagger, texts[::2], labelled, usage),
        "english": train_vocabulary(texts),
    }.items():
        (models / f"{name}.json").write_text(json.dumps(model, separators=(",", ":"), sort_keys=True) + "\n")


class Usage:
    """How often each word occurs, and the share of those times that it fills each frame."""

    def __init__(self, texts: list[str], labelled: list[Json]) -> None:
        text = "\n".join(texts).lower()
        self.counts = Counter(re.findall(WORD, text))
        self.graded, self.predicated, self.named = (
            _shares(Counter(re.findall(frame, text)), self.counts) for frame in (GRADED, PREDICATED, NAMED)
        )
        seen: Counter[str] = Counter()
        opinions: Counter[str] = Counter()
        for row in labelled:
            if spans := [opinion["opinion"].lower().split() for opinion in row["opinions"] if opinion.get("opinion")]:
                seen.update(set(re.findall(WORD, row["text"].lower())))
                opinions.update({span[-1] for span in spans if 0 < len(span) <= 2})
        self.opinion = _shares(opinions, seen)

    def is_adjective(self, word: str, tag: str | None) -> bool:
        """`tag` is the word's usual tag in the treebank, if it is there."""
        graded, predicated = self.graded[word], self.predicated[word]
        if tag in ("JJR", "RBR") or word == "well" or (tag is None and word.endswith("er") and graded < 0.05):
            return False
        if tag is None and not word.endswith(("ed", "ing", "s")):
            judged = graded > 0 or self.opinion[word] > 0  # "the soap was Bulgari" is not enough
            return judged and graded + predicated > 0.05 and self.named[word] < 0.05
        return predicated > 0.03 and (graded > 0.035 or (predicated > 0.15 and self.opinion[word] > 0.2))


def train_punkt(reviews: list[str], usage: Usage) -> Json:
    learned = PunktTrainer("\n\n".join(reviews)).get_params()
    dotted = {word for word in learned.abbrev_types if re.fullmatch(r"[a-z](?:\.[a-z])+", word)}
    return {
        "abbreviations": sorted({*ABBREVIATIONS, *dotted}),
        "starters": sorted(word for word in learned.sent_starters if usage.counts[word] >= 1000),
        "orthography": {word: flags for word, flags in learned.ortho_context.items() if usage.counts[word] >= 50},
    }


def train_tagger(treebank: list[list[list[str]]], usage: Usage) -> Json:
    sentences = [[(SPELLINGS.get(word.lower(), word.lower()), tag) for word, tag in tokens] for tokens in treebank]
    unigram = UnigramTagger(sentences, backoff=RegexpTagger(ENDINGS))
    bigram = BigramTagger(sentences, backoff=unigram, cutoff=1)
    trigram = TrigramTagger(sentences, backoff=bigram, cutoff=1)
    unigrams = dict(unigram._context_to_tag)
    bigrams, trigrams = (
        {" ".join([*history, word]): tag for (history, word), tag in tagger._context_to_tag.items()}
        for tagger in (bigram, trigram)
    )
    seen = {word for sentence in sentences for word, _ in sentence}
    for word in (word for word, count in usage.counts.items() if count >= 8):
        tag = unigram.tag([word])[0][1]
        if tag != "JJ" and usage.is_adjective(word, tag if word in seen else None):
            unigrams[word] = "JJ"
            if word in seen and tag.startswith("VB"):  # "we packed" is still a verb
                bigrams |= {f"{before} {word}": tag for before in ("PRP", "TO", "MD")}
        elif usage.named[word] > 0.03 and word.endswith("ing") and tag == "VBG":
            unigrams[word] = "NN"
        elif usage.named[word] > 0.01 and tag in ("VB", "VBP", "VBZ", "VBG"):
            noun = "NNS" if tag == "VBZ" else "NN"
            bigrams = {f"{before} {word}": noun for before in ("DT", "JJ", "JJS", "PRP$")} | bigrams
    return {"unigrams": unigrams, "bigrams": bigrams, "trigrams": trigrams}


def train_phrases(model: Json, texts: list[str], labelled: list[Json], usage: Usage) -> Json:
    """Adjectives that classify and do not judge ("main", "French"), and pairs that are one noun ("hot tub")."""
    tagger = Tagger(model)
    classifying = {
        word
        for word, count in usage.counts.items()
        if count >= 30
        and tagger.tag([word]) == ["JJ"]
        and usage.graded[word] + usage.predicated[word] < 0.04
        and usage.opinion[word] < 0.25
    }
    sentences = (Tagged(words, tagger.tag(words), spans) for words, spans in map(tokenise, texts))
    frequent = {pair for pair, count in collocations.by_frequency(sentences).items() if count >= 25}
    terms = Counter(tuple((opinion["term"] or "").lower().split()) for row in labelled for opinion in row["opinions"])
    named = {term for term, count in terms.items() if len(term) == 2 and count >= 5}
    pairs: set[tuple[str, ...]] = {
        pair
        for pair in frequent | named
        if all(word.isalpha() for word in pair)
        and usage.opinion[pair[0]] < 0.3
        and re.match("NN|VB[GP]?$", tagger.tag([pair[0]])[0])
        and re.match("NN|VB|IN|RP", tagger.tag([pair[1]])[0])
    }
    pairs |= {tuple(pair.split()) for pair in IDIOMS.split(", ")}
    return {"classifying": sorted(classifying), "collocations": sorted(pairs)}


def train_vocabulary(texts: list[str]) -> Json:
    """Words of English reviews, split by whether the corpus's reviews in other languages use them as often."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for line in (line for text in texts for line in text.lower().splitlines()):
        words = language.WORD.findall(line)
        marks = sum(word in ("the", "and", "this", "with", "very", "good", "it", "not", "for", "you") for word in words)
        if marks > len(words) / 15:
            counts["en"].update(words)
        elif not marks and len(words) >= 8 and (name := py3langid.classify(line)[0]) != "en":
            counts[name].update(words)
    english = counts.pop("en")
    others = [_shares(words, dict.fromkeys(words, words.total())) for words in counts.values() if words.total() > 1500]
    total = english.total()
    model: Json = {"english": [], "shared": []}
    for word, count in sorted(english.items()):
        if count >= 8 and word.isascii():
            if all(count / total > other[word] for other in others) and count >= {1: 100, 2: 100, 3: 20}.get(
                len(word), 0
            ):
                model["english"].append(word)
            elif count >= 100 and all(count / total > other[word] / 20 for other in others):
                model["shared"].append(word)
    return model


def _shares(part: Counter[str], whole: dict[str, int]) -> defaultdict[str, float]:
    return defaultdict(float, {word: count / (whole.get(word, 0) + 1) for word, count in part.items()})
