"""Words and their Penn Treebank tags, by NLTK's cascade of trigram, bigram, unigram and regular-expression taggers."""

import json
import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

# Contractions split as in the Treebank: "wasn't" is "was" and "n't". People also leave the apostrophe out.
TOKEN = re.compile(
    r"""(?:is|was|are|were|do|does|did|has|have|had|could|would|should)(?=nt\b) | ca(?=n'?t\b|nnot\b) | wo(?=n'?t\b)
    | n'?t\b | (?<=ca)nnot\b | '(?:s|re|ve|ll|d|m)\b | [^\W_]+(?=n't\b) | \d+(?:[.,:]\d+)+ | [^\W_]+(?:-[^\W_]+)* | \S
    """,
    re.VERBOSE,
)
SPELLINGS = {"n't": "not", "nt": "not", "nnot": "not", "ca": "can", "wo": "will", "&": "and"}
# Baccianella's figure 3.3 in Penn tags, with punctuation and more endings of adjectives.
ENDINGS = [
    (r"\W", "SYM"),
    (r"\d[\d.,:]*$", "CD"),
    (r".*(?:able|ible|ful|less|ous|ish)$", "JJ"),
    (r".*ness$", "NN"),
    (r".*ly$", "RB"),
    (r".*s$", "NNS"),
    (r".*ing$", "VBG"),
    (r".*ed$", "VBD"),
    (r".", "NN"),
]
LONGEST_WORD = 30


class Tagged(NamedTuple):
    """A sentence as parallel lists. Words are in lower case, and spans are their offsets."""

    words: list[str]
    tags: list[str]
    spans: list[tuple[int, int]]


class Tagger:
    def __init__(self, model: dict[str, Any]) -> None:
        """`model` maps "unigrams", "bigrams" and "trigrams" to tags, by keys such as "DT JJ stay"."""
        from nltk.tag import BigramTagger, RegexpTagger, TrigramTagger, UnigramTagger

        tables: dict[str, dict[tuple[tuple[str, ...], str], str]] = {"bigrams": {}, "trigrams": {}}
        for name, table in tables.items():
            for context, tag in model[name].items():
                *history, word = context.split(" ")
                table[tuple(history), word] = tag
        endings = RegexpTagger(ENDINGS)
        unigram = UnigramTagger(model=model["unigrams"], backoff=endings)
        self._cascade = TrigramTagger(
            model=tables["trigrams"], backoff=BigramTagger(model=tables["bigrams"], backoff=unigram)
        )
        # Most words have one tag in every context, and can skip the cascade's first steps.
        self._ambiguous = {word for table in tables.values() for _, word in table}
        self._alone = lru_cache(20_000)(lambda word: unigram.tag_one([word], 0, []))

    def tag(self, words: list[str]) -> list[str]:
        tags: list[str] = []
        for index, word in enumerate(words):
            if word in self._ambiguous:
                tags.append(self._cascade.tag_one(words, index, tags))
            else:
                tags.append(self._alone(word) if len(word) <= LONGEST_WORD else "SYM")
        return tags


def tokenise(sentence: str) -> tuple[list[str], list[tuple[int, int]]]:
    # "İ" is the one letter whose lower case is longer, which would shift the offsets.
    lower = sentence.replace("İ", "I").lower().replace("’", "'").replace("`", "'").replace("´", "'")
    tokens = list(TOKEN.finditer(lower))
    return [SPELLINGS.get(token[0], token[0]) for token in tokens], [token.span() for token in tokens]


def tag(sentence: str) -> Tagged:
    words, spans = tokenise(sentence)
    return Tagged(words, _tagger().tag(words), spans)


@cache
def _tagger() -> Tagger:
    return Tagger(json.loads((files("facetlens") / "models/tagger.json").read_bytes()))
