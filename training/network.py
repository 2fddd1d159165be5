"""The encoder in torch."""

from collections.abc import Sequence

import torch
from tokenizers import Regex, Tokenizer, normalizers
from torch import nn
from torch.nn import functional
from transformers import AutoModel

from facetlens.opinions.reading import BIAS, FOCUS, KEY_SIZE, SHARPNESS

MOST_TOKENS = 128


def tokenizer_for(base: str) -> Tokenizer:
    """Articles and final full stops are a sixth of a review's tokens and carry no opinion, so they go."""
    tokenizer: Tokenizer = Tokenizer.from_pretrained(base)
    tokenizer.normalizer = normalizers.Sequence(
        [
            normalizers.BertNormalizer(),
            normalizers.Replace(Regex("[’‘`´]"), "'"),
            normalizers.Replace(Regex(r"(?<!\S)(the|an?(?! few| little)) |\.(?=\.)|!(?=!)|\.$"), ""),
        ]
    )
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    return tokenizer


def _mean(states: torch.Tensor, ids: torch.Tensor) -> torch.Tensor:
    real = (ids != 0)[..., None].float()
    return (states * real).sum(1) / real.sum(1)


class Network(nn.Module):  # type: ignore[misc, unused-ignore]
    def __init__(self, base: str, layers: Sequence[int]) -> None:
        super().__init__()
        bert = AutoModel.from_pretrained(base)
        self.tokenizer = tokenizer_for(base)
        self.heads, width = bert.config.num_attention_heads, bert.config.hidden_size
        self.embeddings = bert.embeddings
        self.embeddings.word_embeddings.sparse = True
        self.layers = nn.ModuleList(bert.encoder.layer[i] for i in layers)
        self.key, self.query = nn.Linear(width, KEY_SIZE), nn.Linear(width, KEY_SIZE)
        self.polarity, self.stars = nn.Linear(width, 3), nn.Linear(width, 5)

    def states(self, ids: torch.Tensor) -> torch.Tensor:
        """BERT's layers, spelled out so that only attention sees the padding, which is a quarter of a batch."""
        (texts, length), table = ids.shape, self.embeddings
        real = (ids != 0).flatten()
        tokens, slots = real.nonzero()[:, 0], real.long().cumsum(0) - 1
        padding = -1e4 * (ids == 0)[:, None, None, :].float()
        x = table.word_embeddings(ids.flatten()[tokens]) + table.position_embeddings(tokens % length)
        x = table.dropout(table.LayerNorm(x + table.token_type_embeddings.weight[0]))
        for layer in self.layers:
            own, size = layer.attention.self, layer.attention.self.attention_head_size
            q, k, v = (
                project(x).index_select(0, slots).reshape(texts, length, self.heads, size).transpose(1, 2)
                for project in (own.query, own.key, own.value)
            )
            mixed = (q @ k.transpose(2, 3) * size**-0.5 + padding).softmax(-1) @ v
            x = layer.attention.output(mixed.transpose(1, 2).reshape(-1, self.heads * size).index_select(0, tokens), x)
            x = layer.output(layer.intermediate(x), x)
        return x.index_select(0, slots).reshape(texts, length, -1)

    def forward(self, ids: torch.Tensor) -> tuple[torch.Tensor, ...]:
        x = self.states(ids)
        mean = _mean(x, ids)
        keys, query = functional.normalize(self.key(x), dim=-1), functional.normalize(self.query(mean), dim=-1)
        return keys, self.polarity(x), query, self.stars(mean)

    def ids(self, texts: Sequence[str]) -> torch.Tensor:
        rows = [torch.tensor(encoding.ids) for encoding in self.tokenizer.encode_batch_fast(list(texts))]
        return nn.utils.rnn.pad_sequence(rows, batch_first=True).to(self.stars.weight.device)

    def queries(self, texts: Sequence[str]) -> torch.Tensor:
        return self.forward(self.ids(texts))[2]

    def answer(self, texts: Sequence[str], queries: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """Mention logits, polarity logits and star logits: `Shelf.ask`, with gradients."""
        ids = self.ids(texts)
        keys, polarity, _, stars = self(ids)
        match = SHARPNESS * torch.einsum("ptk,qk->pqt", keys, queries) + BIAS
        # The first token only marks the start, and the last one the end; neither is stored.
        inner = functional.pad((ids != 0)[:, 2:], (1, 1))
        match = match.masked_fill(~inner[:, None, :], -1e4)
        return match.logsumexp(-1), (FOCUS * match).softmax(-1) @ polarity, stars

    @torch.no_grad()  # type: ignore[untyped-decorator, unused-ignore]
    def align(self, texts: Sequence[str]) -> None:
        """Start both projections on the main axes of these texts, keeping the base model's sense of similarity."""
        ids = self.ids(texts)
        means = _mean(self.eval().states(ids), ids)
        _, spread, axes = torch.linalg.svd(means - means.mean(0), full_matrices=False)
        weight = axes[:KEY_SIZE] * (spread[KEY_SIZE] / spread[:KEY_SIZE, None]).sqrt()
        for projection in (self.key, self.query):
            projection.weight.copy_(weight)
            projection.bias.copy_(-weight @ means.mean(0))

    @torch.no_grad()  # type: ignore[untyped-decorator, unused-ignore]
    def narrow(self, texts: Sequence[str], size: int) -> None:
        """Keep the feed-forward units that matter most on these texts, refitted to stand in for the rest."""
        seen: list[torch.Tensor] = []
        for layer in self.eval().layers:
            up, down = layer.intermediate.dense, layer.output.dense
            with layer.intermediate.register_forward_hook(lambda _module, _inputs, output: seen.append(output)):
                self.states(self.ids(texts))
            units = seen.pop()
            kept = (units.std(0) * down.weight.norm(dim=0)).topk(size).indices
            wanted, centre = down(units), units[:, kept].mean(0)
            x = units[:, kept] - centre
            error = wanted - wanted.mean(0) - x @ down.weight[:, kept].T
            weight = down.weight[:, kept] + torch.linalg.solve(x.T @ x + 5 * torch.eye(size).to(x), x.T @ error).T
            up.weight, up.bias = nn.Parameter(up.weight[kept]), nn.Parameter(up.bias[kept])
            down.weight, down.bias = nn.Parameter(weight), nn.Parameter(wanted.mean(0) - weight @ centre)
