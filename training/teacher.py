"""A far larger model learns the corpora's term polarities, and labels new sentences for the encoder to learn from."""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from more_itertools import chunked
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from torch import nn
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from facetlens.opinions.passages import passage_spans
from facetlens.opinions.reading import POLARITIES
from training.batches import shares_of
from training.corpora import Passage, rated_reviews, use_of
from training.examples import Example
from training.topics import domains

BASE, FROZEN_LAYERS, EPOCHS, RATE, SIZE = "FacebookAI/roberta-base", 2, 3, 4e-5, 24
# Only these corpora mark neutral terms often enough to learn them from.
DOMAINS = ("restaurant", "laptop")
# For each source of reviews: its domain, whose terms to look for, and how many sentences to take.
SOURCES = {
    "zomato-restaurants": ("restaurant", "restaurant", 7000),
    "hotels": ("hotel", "restaurant", 14_000),
    "amazon-tablets": ("electronics", "laptop", 12_000),
    "flipkart-laptops": ("laptop", "laptop", 3000),
}
SPLICED = {"restaurant": 14_000, "laptop": 3000}
FAST_BFLOAT16 = torch.cuda.is_available() or torch.cpu.get_capabilities().get("avx512_bf16", False)
CLAUSE_END = re.compile(r"(?<=[,;]) | (?=(?:but|and|although|though|while) )")


class Teacher(nn.Module):  # type: ignore[misc, unused-ignore]
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer, self.bert = AutoTokenizer.from_pretrained(BASE), AutoModel.from_pretrained(BASE)
        self.polarity = nn.Linear(self.bert.config.hidden_size, 3)
        for part in (self.bert.embeddings, self.bert.encoder.layer[:FROZEN_LAYERS]):
            part.requires_grad_(False)

    def forward(self, examples: Sequence[Example]) -> torch.Tensor:
        """Polarity logits for each term of each example, read from the term's own tokens."""
        inputs = self.tokenizer([e.text for e in examples], padding=True, return_tensors="pt").to(self.bert.device)
        with torch.autocast(self.bert.device.type, torch.bfloat16, FAST_BFLOAT16):
            states = self.bert(**inputs).last_hidden_state
        logits, found = self.polarity(states.float()), []
        for row, example in enumerate(examples):
            starts, ends = np.transpose(inputs[row].offsets)
            for term in example.terms:
                start = _place(term, example.text)
                found.append(logits[row, (ends > start) & (starts < start + len(term))].mean(0))
        return torch.stack(found)


def taught(data: Path, passages: Sequence[Passage], kept: Path, seed: int) -> list[Example]:
    """Each term has ten polarities, in the proportion of the teacher's belief."""
    if not kept.exists():
        rng = random.Random(seed)
        torch.manual_seed(seed)
        known = [example for passage in passages if passage.domain in DOMAINS and (example := _known(passage)).terms]
        found = _labelled(fitted(known, rng), list(_unlabelled(data, passages, known, rng)), rng)
        kept.write_text(json.dumps([(e.text, e.domain, e.terms) for e in found]))
    return [
        Example(text, domain, {}, set(domains()[domain]), terms)
        for text, domain, terms in json.loads(kept.read_bytes())
    ]


def fitted(known: Sequence[Example], rng: random.Random) -> Teacher:
    teacher: Teacher = Teacher().to("cuda" if torch.cuda.is_available() else "cpu").train()
    batches = [batch for _ in range(EPOCHS) for batch in _batches(known, SIZE, rng)]
    optimiser = torch.optim.AdamW([p for p in teacher.parameters() if p.requires_grad], RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 80, 1 - step / len(batches)))
    for batch in tqdm(batches, "teacher", mininterval=5):
        logits = teacher(batch)
        truth = np.array([shares_of(said) for e in batch for said in e.terms.values()])
        optimiser.zero_grad()
        nn.functional.cross_entropy(logits, torch.from_numpy(truth).to(logits), reduction="sum").div(SIZE).backward()
        nn.utils.clip_grad_norm_(teacher.parameters(), 2.0)
        optimiser.step()
        schedule.step()
    teacher.eval()
    return teacher


def _labelled(teacher: Teacher, examples: Sequence[Example], rng: random.Random) -> Iterator[Example]:
    for batch in tqdm(_batches(examples, 64, rng), "labelling", mininterval=5):
        with torch.inference_mode():
            tenths = iter((10 * teacher(batch).softmax(-1)).round().int().tolist())
        for example in batch:
            example.terms = {term: np.repeat(POLARITIES, next(tenths)).tolist() for term in example.terms}
            yield example


def _known(passage: Passage) -> Example:
    example = Example(passage.text, passage.domain, {}, set())
    for label in sorted(passage.labels, key=repr):
        if label.term and _place(label.term, passage.text) >= 0:
            example.terms.setdefault(label.term, []).append(label.polarity)
    return example


def _unlabelled(
    data: Path, passages: Sequence[Passage], known: Sequence[Example], rng: random.Random
) -> Iterator[Example]:
    """Sentences that name several things, which is where a small model goes wrong."""
    uses = Counter((example.domain, term) for example in known for term in example.terms)
    finders = {}
    for domain in DOMAINS:
        terms = [t for (own, t), count in uses.items() if own == domain and count > 2 and t not in ENGLISH_STOP_WORDS]
        finders[domain] = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(terms, key=len, reverse=True)))})\b")

    def chosen(texts: Sequence[str], domain: str, finder: str, count: int, least: int = 2) -> list[Example]:
        named = ((text, finders[finder].findall(text.lower())) for text in dict.fromkeys(texts) if text.isascii())
        found = [Example(t, domain, {}, set(), {n: [] for n in names}) for t, names in named if len({*names}) >= least]
        return rng.sample(found, min(count, len(found)))

    reviews = [row for row in rated_reviews(data) if use_of(row) == "train"]
    rng.shuffle(reviews)
    for source, (domain, finder, count) in SOURCES.items():
        # Middling reviews mix their opinions most.
        own = sorted((r for r in reviews if r["source"] == source), key=lambda r: abs(r["ratings"]["overall"] - 3))
        texts = [r["text"][a:b] for r in own[:12_000] for a, b in passage_spans(r["text"]) if b - a < 200]
        yield from chosen(texts, domain, finder, count)
    seen = {example.text for example in known}
    for domain, count in SPLICED.items():
        texts = [passage.text for passage in passages if passage.domain == domain]
        yield from chosen([text for text in texts if text not in seen], domain, domain, len(texts), least=1)
        clauses = [parts for text in texts if len(parts := CLAUSE_END.split(text)) > 1 and len(text) < 220]
        pairs = (rng.sample(clauses, 2) for _ in range(3 * count))
        spliced = [" ".join(a[: rng.randrange(1, len(a))] + b[rng.randrange(1, len(b)) :]) for a, b in pairs]
        yield from chosen(spliced, domain, domain, count)


def _place(term: str, text: str) -> int:
    found = re.search(rf"(?<!\w){re.escape(term)}(?!\w)", text, re.IGNORECASE)
    return found.start() if found else -1


def _batches(examples: Sequence[Example], size: int, rng: random.Random) -> list[list[Example]]:
    batches = list(chunked(sorted(examples, key=lambda e: len(e.text) * rng.uniform(0.9, 1.1)), size))
    rng.shuffle(batches)
    return batches
