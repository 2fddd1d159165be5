"""Run the encoder: reviews become readings, and typed dimensions become queries."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from threadpoolctl import threadpool_limits
from tokenizers import Encoding, Tokenizer

from facetlens.opinions.passages import passage_spans
from facetlens.opinions.reading import PASSAGE, TOKEN, Floats, Query, Reading, softmax
from facetlens.records import Review

OUTPUTS = ["kept", "keys", "polarity", "query", "stars"]
BATCH_TOKENS = 640
# A bare word finds little but itself. As a wish, "sound" finds the speakers too.
FRAMES = ("good {}", "{} quality")
# What a site's "pros" heading adds to the polarity logits; "cons" takes it away. Plain words can outweigh it.
PROS = np.array([-1.5, 0, 1.5], np.float16)


@dataclass(frozen=True, slots=True)
class Encoded:
    """A reading, and the rest of the encoder's outputs, which are used at once and not stored."""

    reading: Reading
    offsets: NDArray[np.int64]
    """By token: where it starts, in `Review.words`."""
    stars: Floats
    """By passage: logits of one to five stars."""

    def polarity(self, start: int, end: int) -> Floats:
        """The probability of each polarity in a span of `Review.words`."""
        first, last = self.offsets.searchsorted((start, end))
        return softmax(self.reading.tokens["polarity"][first:last].sum(0, np.float32) / max(1, last - first))


@dataclass(frozen=True, slots=True)
class _Cut:
    in_title: bool
    start: int
    end: int
    encoding: Encoding


@dataclass(frozen=True, slots=True)
class _Passage:
    places: list[int]
    """Which of its tokens the encoder kept: it reads function words, and then drops them."""
    tokens: NDArray[np.void]
    query: Floats
    stars: Floats


class Encoder:
    def __init__(self, models: Path) -> None:
        # Whole batches side by side scale better than one batch across cores.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(models / "encoder.onnx", options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(models / "tokenizer.json"))
        self._pool = ThreadPoolExecutor(os.cpu_count(), "encoder")
        # The products around the encoder are small, and idle BLAS threads spin, which cost a sixth of the throughput.
        threadpool_limits(1, "blas")
        self.query = lru_cache(4096)(self._query)

    def read(self, reviews: Sequence[Review]) -> list[Encoded]:
        found = [list(self._cuts(review)) for review in reviews]
        outputs = iter(self._encode([cut.encoding for cuts in found for cut in cuts]))
        return [
            _assembled(review, cuts, [next(outputs) for _ in cuts]) for review, cuts in zip(reviews, found, strict=True)
        ]

    def word_ids(self, words: Sequence[str]) -> list[int | None]:
        return [self._tokenizer.token_to_id(word) for word in words]

    def _query(self, *wordings: str) -> Query:
        """Several wordings of one thing make one query, in the middle of them."""
        ids, word = self._spelling(wordings[0]) if len(wordings) == 1 else (), wordings[0].strip().lower()
        if ids and word.isalpha() and word not in ENGLISH_STOP_WORDS:
            wordings = tuple(frame.format(word) for frame in FRAMES)
        vector = np.sum([one.query for one in self._run([self._tokenize(wording) for wording in wordings])], axis=0)
        return Query(vector / np.linalg.norm(vector), ids)

    def _spelling(self, wording: str) -> tuple[int, ...]:
        """The kept tokens, where they stand for the whole wording: "check" does not spell "check in"."""
        (read,) = self._run([encoding := self._tokenize(wording)])
        whole = {1, len(encoding) - 1} <= set(read.places) and "[UNK]" not in encoding.tokens
        return tuple(read.tokens["id"].tolist()) if whole else ()

    def _tokenize(self, text: str) -> Encoding:
        # A lone surrogate, which the tokenizer refuses, becomes one question mark, so offsets stay true.
        return self._tokenizer.encode(text.encode(errors="replace").decode())

    def _cuts(self, review: Review) -> Iterator[_Cut]:
        for in_title, text in ((True, review.title), (False, review.text)):
            for start, end in passage_spans(text):
                yield _Cut(in_title, start, end, self._tokenize(text[start:end]))

    def _encode(self, encodings: Sequence[Encoding]) -> list[_Passage]:
        batches: list[list[int]] = []
        for index in sorted(range(len(encodings)), key=lambda i: len(encodings[i])):
            if not batches or len(batches[-1]) * len(encodings[index]) > BATCH_TOKENS:
                batches.append([])
            batches[-1].append(index)
        results = self._pool.map(lambda batch: self._run([encodings[i] for i in batch]), batches)
        found = {
            i: one for batch, result in zip(batches, results, strict=True) for i, one in zip(batch, result, strict=True)
        }
        return [found[index] for index in range(len(encodings))]

    def _run(self, encodings: Sequence[Encoding]) -> list[_Passage]:
        ids = np.zeros((len(encodings), max(map(len, encodings))), np.int64)
        for row, encoding in zip(ids, encodings, strict=True):
            row[: len(encoding)] = encoding.ids
        kept, keys, polarity, query, stars = self._session.run(OUTPUTS, {"ids": ids})
        tokens = np.empty(len(keys), TOKEN)
        tokens["id"], tokens["polarity"], tokens["key"] = ids[kept], polarity, np.rint(127 * keys)
        places, bounds = kept.nonzero()[1].tolist(), [0, *kept.sum(1).cumsum().tolist()]
        # The first token of each only marks the start. It stays, blank, where nothing else is kept, as of "So-so".
        tokens[bounds[:-1]] = 0
        parts = (slice(min(start + 1, end - 1), end) for start, end in pairwise(bounds))
        return [_Passage(places[part], tokens[part], query[i], stars[i]) for i, part in enumerate(parts)]


def _assembled(review: Review, cuts: Sequence[_Cut], outputs: Sequence[_Passage]) -> Encoded:
    pairs = list(zip(cuts, outputs, strict=True))
    passages = np.array([(cut.in_title, cut.start, cut.end, len(output.places)) for cut, output in pairs], PASSAGE)
    tokens = np.frombuffer(bytearray().join(output.tokens.data for _, output in pairs), TOKEN)
    body, starts = len(review.title) + 1, []
    for cut, output in pairs:
        origin, spans = cut.start + (0 if cut.in_title else body), cut.encoding.offsets
        starts += [origin + spans[place][0] for place in output.places]
    offsets = np.array(starts, np.int64)
    for part, sign in ((review.pros, 1), (review.cons, -1)):
        if part and (start := review.text.find(part)) >= 0:
            tokens["polarity"][(offsets >= body + start) & (offsets < body + start + len(part))] += sign * PROS
    return Encoded(Reading(passages, tokens), offsets, np.array([output.stars for _, output in pairs], np.float32))
