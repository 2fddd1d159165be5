"""Fine-tune the encoder on mentions, polarities and stars at once."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional
from tqdm import tqdm

from training import examples, templates
from training.batches import Batch, Batcher
from training.corpora import Passage, fingerprint, labelled_passages, tenth
from training.examples import Example
from training.network import Network
from training.topics import domains

# These corpora are large and narrow, so an epoch takes a share of them.
SHARE = {"course": 0.2, "food": 0.25, "book": 0.4, "clothing": 0.5, "electronics": 0.6, "home": 0.6, "hotel": 0.8}


@dataclass(frozen=True)
class Recipe:
    base: str = "sentence-transformers/all-MiniLM-L6-v2"
    layers: tuple[int, ...] = (0, 1, 2, 3)
    inner: int = 1024
    """Feed-forward units in a layer, of the base model's 1,536."""
    epochs: float = 5
    rate: float = 1.5e-4
    seed: int = 0
    withheld: frozenset[str] = frozenset()
    """Domains (`book`) and topics (`hotel.pool`) to leave out of training, to see how the model generalises."""


def held_out(text: str) -> bool:
    key = fingerprint(text)
    return tenth(key) == 0 and tenth(key[::-1]) < 4


def plan(data: Path, passages: Sequence[Passage], batcher: Batcher, recipe: Recipe) -> list[list[Example]]:
    """Every batch of the whole run. It depends on the seed alone, so that a run can resume at any step."""
    rng, epochs = random.Random(recipe.seed), int(np.ceil(recipe.epochs))
    corpus = [examples.from_corpus(passage) for passage in passages]
    own = [example for example in examples.written() if not held_out(example.text)]
    reviews = examples.from_reviews(data, rng, per_star=350 * epochs)
    rng.shuffle(reviews)
    batches = []
    for epoch in range(epochs):
        chosen = [example for example in corpus if rng.random() < SHARE.get(example.domain, 1)]
        chosen += own + own + reviews[epoch::epochs]
        chosen += map(examples.from_corpus, templates.filled(passages, rng, 1500))
        chosen += [*examples.contrasted(corpus, rng, 2000), *examples.contrasted(own, rng, 1200)]
        batches += batcher.batches([example for example in chosen if example.domain not in recipe.withheld], rng)
    return batches[: round(len(batches) * recipe.epochs / epochs)]


def loss_of(network: Network, batch: Batch) -> torch.Tensor:
    mention, polarity, stars = network.answer(batch.texts, network.queries(batch.queries))
    truth, shares, given = (
        torch.from_numpy(a).to(mention.device) for a in (batch.mention, batch.polarity, batch.stars)
    )
    # Absences outnumber mentions twenty to one; halving their weight puts the best F1 near even odds.
    weights = torch.where(truth == 1, 1.0, 0.5) * ~truth.isnan()
    found = functional.binary_cross_entropy_with_logits(mention, truth.nan_to_num(), weights, reduction="sum")
    felt = -(shares * polarity.log_softmax(-1)).sum()
    rated = functional.cross_entropy(stars, given - 1, ignore_index=-1, reduction="sum")
    return (0.5 * found + felt + 0.7 * rated) / 64


def train(data: Path, work: Path, recipe: Recipe) -> Network:
    torch.manual_seed(recipe.seed)
    passages = [passage for passage in labelled_passages(data) if not held_out(passage.text)]
    batcher = Batcher(passages, recipe.withheld)
    batches = plan(data, passages, batcher, recipe)
    network: Network = Network(recipe.base, recipe.layers).to("cuda" if torch.cuda.is_available() else "cpu")
    wishes = [wish for topics in domains().values() for topic in topics.values() for wish in topic.wishes]
    network.narrow([batch[0].text for batch in batches[:600]] + wishes[::20], recipe.inner)
    network.align(wishes[::5])

    words = network.embeddings.word_embeddings.weight
    dense = [parameter for parameter in network.parameters() if parameter is not words]
    heads = [*network.polarity.parameters(), *network.stars.parameters()]
    body = [parameter for parameter in dense if all(parameter is not head for head in heads)]
    optimisers = [
        torch.optim.AdamW([{"params": body}, {"params": heads, "lr": 1e-3}], recipe.rate, fused=True),
        torch.optim.SparseAdam([words], recipe.rate),
    ]
    warm = min(200, len(batches) // 10)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(o, lambda step: min((step + 1) / warm, 1.4 * (1 - step / len(batches)), 1))
        for o in optimisers
    ]
    state, checkpoint, done = [network, *optimisers, *schedules], work / "encoder.pt", 0
    if checkpoint.exists():
        done, *saved = torch.load(checkpoint)
        for part, values in zip(state, saved, strict=True):
            part.load_state_dict(values)

    network.train()
    steps, losses = tqdm(range(done, len(batches)), "encoder", len(batches), initial=done, mininterval=5), []
    for step in steps:
        torch.manual_seed(recipe.seed + step)
        loss = loss_of(network, batcher.build(batches[step], random.Random(recipe.seed + step)))
        network.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(dense, 2.0)
        for part in (*optimisers, *schedules):
            part.step()
        losses.append(loss.item())
        steps.set_postfix(loss=np.mean(losses[-200:]), refresh=False)
        if (step + 1) % 250 == 0 or step + 1 == len(batches):
            torch.save([step + 1, *(part.state_dict() for part in state)], work / "encoder.new")
            (work / "encoder.new").replace(checkpoint)
    network.eval()
    return network
