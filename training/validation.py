"""How the encoder does on text, topics and domains that it was not trained on."""

from collections import Counter, defaultdict
from pathlib import Path

import torch

from facetlens.opinions.reading import LEAST_ODDS, POLARITIES
from training import examples, sources
from training.corpora import labelled_passages
from training.encoder import Recipe, held_out
from training.network import Network
from training.topics import domains


def validate(network: Network, data: Path, recipe: Recipe) -> dict[str, float]:
    """Mention F1 and polarity accuracy for each group of held-out cases."""
    corpus = [examples.from_corpus(p) for p in labelled_passages(data) if held_out(p.text)]
    pools = {"corpus": corpus, "marked": list(sources.marked(data)), "written": list(sources.written())}
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for domain, topics in domains().items():
        asked = [(name, wish) for name, topic in topics.items() for wish in topic.wishes[:9:4] if name != "overall"]
        with torch.inference_mode():
            vectors = network.queries([wish for _, wish in asked])
        for source, pool in pools.items():
            for example in (e for e in pool if e.domain == domain):
                unseen = domain in recipe.withheld or any(f"{domain}.{n}" in recipe.withheld for n in example.topics)
                if not (unseen or held_out(example.text)):
                    continue
                with torch.inference_mode():
                    queries = torch.cat([vectors, network.queries(list(example.terms))]) if example.terms else vectors
                    mention, polarity, _ = network.answer([example.text], queries)
                found = mention[0].exp() > LEAST_ODDS
                answers = zip(found.tolist(), polarity[0].argmax(-1).tolist(), strict=True)
                for name, (said, felt) in zip([*(name for name, _ in asked), *example.terms], answers, strict=True):
                    truth = example.terms.get(name) if name not in topics else example.topics.get(name)
                    if domain in recipe.withheld:
                        group = "unseen domains"
                    elif f"{domain}.{name}" in recipe.withheld:
                        group = "unseen topics"
                    elif held_out(example.text):
                        group = f"{source} {'topics' if name in topics else 'terms'}"
                    else:
                        continue
                    if truth is not None or name not in example.unsure:
                        tallies[group].update(said=said, true=truth is not None, both=said and truth is not None)
                    if truth and len(set(truth)) == 1:
                        tallies[group].update(polar=1, right=POLARITIES[felt] == truth[0])
    figures = {}
    for group, tally in sorted(tallies.items()):
        figures[f"{group} mention F1"] = 2 * tally["both"] / (tally["said"] + tally["true"])
        figures[f"{group} polarity"] = tally["right"] / tally["polar"]
    return figures
