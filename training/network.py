"""The encoder in torch."""

from collections.abc import Sequence

import torch
from tokenizers import Regex, Tokenizer, normalizers, processors
from torch import nn
from torch.nn import functional
from transformers import AutoModel

from facetlens.opinions.reading import BIAS, FOCUS, KEY_SIZE, SHARPNESS

MOST_TOKENS = 128
# Two tokens in five. Once the first layers have let their neighbours read them, they are dropped.
FUNCTION_WORDS = """
    , . ' - ( ) " : ; / and or to of in on at for from with by as about into up i we you he she it they me us him her
    them my our your his its their this that these those there here which who what when where is was are were be been
    being am s m re ve d ll has have had do does did will can also so very really get got just all some any one
"""


def tokenizer_for(base: str) -> Tokenizer:
    """Articles, final full stops and end marks are a fifth of a review's tokens and carry no opinion, so they go."""
    tokenizer: Tokenizer = Tokenizer.from_pretrained(base)
    tokenizer.normalizer = normalizers.Sequence(
        [
            normalizers.BertNormalizer(),
            normalizers.Replace(Regex("[’‘`´]"), "'"),
            normalizers.Replace(Regex(r"(?<!\S)(the|an?(?! few| little)) |\.(?=\.)|!(?=!)|\.$"), ""),
        ]
    )
    start = ("[CLS]", tokenizer.token_to_id("[CLS]"))
    tokenizer.post_processor = processors.TemplateProcessing("[CLS] $A", special_tokens=[start])
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    return tokenizer


class Rows:
    """Tokens lie end to end, so that only attention pays for padding. This lays them out by text, and back."""

    def __init__(self, chosen: torch.Tensor) -> None:
        counts = chosen.long().sum(1, keepdim=True)
        columns = torch.arange(counts.max(), device=chosen.device)
        self.real = columns < counts
        self._slots = (counts.cumsum(0) - counts + columns) * self.real
        self._places = self.real.flatten().nonzero()[:, 0]

    def padded(self, x: torch.Tensor, *shape: int) -> torch.Tensor:
        return x.index_select(0, self._slots.flatten()).reshape(*self._slots.shape, *shape)

    def packed(self, x: torch.Tensor, width: int) -> torch.Tensor:
        return x.reshape(-1, width).index_select(0, self._places)


class Network(nn.Module):  # type: ignore[misc, unused-ignore]
    def __init__(self, base: str, layers: Sequence[int], whole_layers: int) -> None:
        super().__init__()
        bert = AutoModel.from_pretrained(base)
        self.tokenizer, self.whole_layers = tokenizer_for(base), whole_layers
        self.heads, self.width = bert.config.num_attention_heads, bert.config.hidden_size
        self.embeddings = bert.embeddings
        self.embeddings.word_embeddings.sparse = True
        self.layers = nn.ModuleList(bert.encoder.layer[i] for i in layers)
        self.key, self.query = nn.Linear(self.width, KEY_SIZE), nn.Linear(self.width, KEY_SIZE)
        self.polarity, self.stars = nn.Linear(self.width, 3), nn.Linear(self.width, 5)
        keeps = torch.ones(bert.config.vocab_size, dtype=torch.bool)
        keeps[[0, *map(self.tokenizer.token_to_id, FUNCTION_WORDS.split())]] = False
        self.keeps = nn.Buffer(keeps)

    def states(self, ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, Rows]:
        """BERT's layers, spelled out: the state of each kept token, the mean state of each text, and their layout."""
        table, rows = self.embeddings, Rows(ids != 0)
        tokens = rows.packed(ids, 1)[:, 0]
        places = rows.packed((ids != 0).long().cumsum(1) - 1, 1)[:, 0]
        x = table.word_embeddings(tokens) + table.position_embeddings(places) + table.token_type_embeddings.weight[0]
        x = table.dropout(table.LayerNorm(x))
        for depth, layer in enumerate(self.layers):
            seen, seen_rows = x, rows
            if depth == self.whole_layers:
                x, rows = x.index_select(0, self.keeps[tokens].nonzero()[:, 0]), Rows(self.keeps[ids])
            x = layer.attention.output(self._attend(layer.attention.self, x, rows, seen, seen_rows), x)
            x = layer.output(layer.intermediate(x), x)
        real = rows.real[..., None].float()
        return x, (rows.padded(x, self.width) * real).sum(1) / real.sum(1), rows

    def _attend(self, own: nn.Module, x: torch.Tensor, rows: Rows, seen: torch.Tensor, seen_rows: Rows) -> torch.Tensor:
        size = self.width // self.heads
        q = rows.padded(own.query(x), self.heads, size).transpose(1, 2)
        k, v = (seen_rows.padded(part(seen), self.heads, size).transpose(1, 2) for part in (own.key, own.value))
        padding = -1e4 * (~seen_rows.real)[:, None, None, :].float()
        return rows.packed(((q @ k.transpose(2, 3) * size**-0.5 + padding).softmax(-1) @ v).transpose(1, 2), self.width)

    def forward(self, ids: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """Which tokens are kept; their keys and polarities, end to end; and each text's query and stars."""
        x, mean, _ = self.states(ids)
        keys, query = functional.normalize(self.key(x), dim=-1), functional.normalize(self.query(mean), dim=-1)
        return self.keeps[ids], keys, self.polarity(x), query, self.stars(mean)

    def ids(self, texts: Sequence[str]) -> torch.Tensor:
        rows = [torch.tensor(encoding.ids) for encoding in self.tokenizer.encode_batch_fast(list(texts))]
        return nn.utils.rnn.pad_sequence(rows, batch_first=True).to(self.stars.weight.device)

    def queries(self, texts: Sequence[str]) -> torch.Tensor:
        return self.forward(self.ids(texts))[3]

    def answer(self, texts: Sequence[str], queries: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """Mention logits, polarity logits and star logits: `Shelf.ask`, with gradients."""
        kept, keys, polarity, _, stars = self(self.ids(texts))
        rows = Rows(kept)
        match = SHARPNESS * torch.einsum("ptk,qk->pqt", rows.padded(keys, KEY_SIZE), queries) + BIAS
        # The first token only marks the start, and is not stored.
        match = match.masked_fill(~functional.pad(rows.real[:, None, 1:], (1, 0)), -1e4)
        return match.logsumexp(-1), (FOCUS * match).softmax(-1) @ rows.padded(polarity, 3), stars

    @torch.no_grad()  # type: ignore[untyped-decorator, unused-ignore]
    def align(self, texts: Sequence[str]) -> None:
        """Start both projections on the main axes of these texts, keeping the base model's sense of similarity."""
        means = self.eval().states(self.ids(texts))[1]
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
