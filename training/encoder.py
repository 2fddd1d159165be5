"""Fine-tune the encoder on mentions, polarities and stars at once."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional
from tqdm import tqdm

from training import examples, sources, teacher, templates
from training.batches import Batch, Batcher
from training.corpora import fingerprint, labelled_passages, tenth
from training.examples import Example
from training.network import Network
from training.topics import domains

# These corpora are large and narrow, so an epoch takes a share of them.
SHARE = {"course": 0.15, "food": 0.25, "book": 0.6, "clothing": 0.5, "electronics": 0.6, "home": 0.7, "hotel": 0.5}
# A mean of both rounds' weights does better on held-out sentences than either.
FIRST_ROUND_SHARE = 0.4

Batches = list[list[Example]]


@dataclass(frozen=True)
class Recipe:
    base: str = "sentence-transformers/all-MiniLM-L6-v2"
    layers: tuple[int, ...] = (0, 1, 2, 3, 4, 5)
    whole_layers: int = 0
    """How many of them work on function words too."""
    inner: int = 896
    """Feed-forward units in a layer, of the base model's 1,536."""
    epochs: int = 6
    taught_epochs: int = 2
    """A second round, with the teacher's sentences too."""
    rate: float = 1.5e-4
    seed: int = 0
    withheld: frozenset[str] = frozenset()
    """Domains (`book`) and topics (`hotel.pool`) to leave out of training, to see how the model generalises."""


def held_out(text: str) -> bool:
    key = fingerprint(text)
    return tenth(key) == 0 and tenth(key[::-1]) < 4


def plan(data: Path, work: Path, recipe: Recipe) -> tuple[Batcher, Batches, Batches]:
    """Every batch of both rounds. They depend on the seed alone, so that a run can resume at any step."""
    rng = random.Random(recipe.seed)
    passages = [passage for passage in labelled_passages(data) if not held_out(passage.text)]
    corpus = [examples.from_corpus(passage) for passage in passages]
    own, marked = ([e for e in pool if not held_out(e.text)] for pool in (sources.written(), sources.marked(data)))
    verdicts = list(sources.starred(data, rng, per_star=350 * recipe.epochs))
    rng.shuffle(verdicts)
    batcher = Batcher(passages, corpus + marked, recipe.withheld)

    def epoch(number: int, extra: Sequence[Example] = ()) -> Batches:
        chosen = [example for example in corpus if rng.random() < SHARE.get(example.domain, 1)]
        chosen += own + marked + verdicts[number :: recipe.epochs]
        chosen += map(examples.from_corpus, templates.filled(passages, rng, 1500))
        chosen += [*sources.contrasted(corpus + marked, rng, 3000), *sources.contrasted(own, rng, 3000), *extra]
        return batcher.batches([example for example in chosen if example.domain not in recipe.withheld], rng)

    first = [batch for number in range(recipe.epochs) for batch in epoch(number)]
    known = [passage for passage in passages if passage.domain not in recipe.withheld]
    taught = teacher.taught(data, known, work / "taught.json", recipe.seed) if recipe.taught_epochs else []
    return batcher, first, [batch for number in range(recipe.taught_epochs) for batch in epoch(number, taught)]


def loss_of(network: Network, batch: Batch) -> torch.Tensor:
    mention, polarity, stars = network.answer(batch.texts, network.queries(batch.queries or [""])[: len(batch.queries)])
    truth, shares, given = (
        torch.from_numpy(a).to(mention.device) for a in (batch.mention, batch.polarity, batch.stars)
    )
    # Absences outnumber mentions twenty to one, so they get half the weight.
    weights = torch.where(truth == 1, 1.0, 0.5) * ~truth.isnan()
    found = functional.binary_cross_entropy_with_logits(mention, truth.nan_to_num(), weights, reduction="sum")
    felt = -(shares * polarity.log_softmax(-1)).sum()
    rated = functional.cross_entropy(stars, given - 1, ignore_index=-1, reduction="sum")
    return (0.5 * found + felt + 0.7 * rated) / 64


def train(data: Path, work: Path, recipe: Recipe) -> Network:
    batcher, first, second = plan(data, work, recipe)
    torch.manual_seed(recipe.seed)
    network: Network = Network(recipe.base, recipe.layers, recipe.whole_layers)
    network.to("cuda" if torch.cuda.is_available() else "cpu")
    wishes = [wish for topics in domains().values() for topic in topics.values() for wish in topic.wishes]
    network.narrow([batch[0].text for batch in first[:600]] + wishes[::30], recipe.inner)
    network.align(wishes[::8])
    _fit(network, batcher, first, work / "encoder.pt", recipe)
    if second:
        before = [parameter.detach().clone() for parameter in network.parameters()]
        _fit(network, batcher, second, work / "taught.pt", recipe)
        for parameter, earlier in zip(network.parameters(), before, strict=True):
            parameter.data.lerp_(earlier, FIRST_ROUND_SHARE)
    return network


def _fit(network: Network, batcher: Batcher, batches: Batches, checkpoint: Path, recipe: Recipe) -> None:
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
    state, draft, done = [network, *optimisers, *schedules], checkpoint.with_suffix(".new"), 0
    if checkpoint.exists():
        done, *saved = torch.load(checkpoint)
        for part, values in zip(state, saved, strict=True):
            part.load_state_dict(values)

    network.train()
    torch.set_float32_matmul_precision("medium")  # A fifth faster where the processor has bfloat16.
    steps, losses = tqdm(range(done, len(batches)), checkpoint.stem, len(batches), initial=done, mininterval=5), []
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
            torch.save([step + 1, *(part.state_dict() for part in state)], draft)
            draft.replace(checkpoint)
    torch.set_float32_matmul_precision("highest")
    network.eval()
