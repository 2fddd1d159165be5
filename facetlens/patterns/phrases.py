"""The patterns that readers see: Baccianella's grammar, with roles chosen so that a phrase is true to its sentence."""

import json
import re
from functools import cache
from importlib.resources import files
from itertools import pairwise

from facetlens.patterns import words as lexicon
from facetlens.patterns.parser import Pattern, parse
from facetlens.patterns.tagger import Tagged, tag

# Besides the parser's roles: v other verb, p participle, l adverb of manner, j classifying adjective, G 's, d degree.
TAG_ROLES = {
    **dict.fromkeys(["NN", "NNS", "NNP", "NNPS"], "N"),
    **dict.fromkeys(["DT", "PDT", "PRP$", "CD"], "D"),
    **dict.fromkeys(["JJ", "JJS"], "J"),
    **dict.fromkeys(["VB", "VBP", "VBZ", "VBG"], "v"),
    **dict.fromkeys(["VBD", "VBN"], "p"),
    **dict.fromkeys([".", ":", "-LRB-", "-RRB-", "HYPH", "NFP", "SYM"], "."),
    **{"IN": "P", "TO": "P", "RB": "l", "CC": "C", ",": ","},
}
WORD_ROLES = {
    **dict.fromkeys(lexicon.INTENSIFIERS | lexicon.DIMINISHERS | {"too", "overly"}, "d"),
    **dict.fromkeys(lexicon.FILLERS | lexicon.DO | {"can"}, "r"),
    **dict.fromkeys(lexicon.NEGATIONS, "X"),
    **dict.fromkeys(lexicon.HAVE, "H"),
    **dict.fromkeys(lexicon.BE, "V"),
    **dict.fromkeys(lexicon.QUANTIFIERS, "D"),
    **dict.fromkeys(lexicon.SUBORDINATORS | set(".;:!?()-–—"), "."),
    **dict.fromkeys(lexicon.WISHES, "W"),
    **dict.fromkeys(["less", "least"], "W"),
    **{"or": "O", "nor": "O", "but": "C", "yet": "C", "'s": "G", ",": ",", "/": ",", "well": "l", '"': "r"},
}
PAIR_ROLES = {
    **dict.fromkeys([("not", "only"), ("not", "just"), ("at", "all"), ("of", "course"), ("so", "far")], "rr"),
    **dict.fromkeys([(word, "of") for word in ("all", "most", "some", "many", "both", "each", "lots", "plenty")], "DD"),
    **dict.fromkeys([("looking", "for"), ("search", "of"), ("will", "be"), ("must", "be")], "WW"),
    ("none", "of"): "WW",
    ("as", "well"): "..",
}
# These count only before an adjective: "a little small", but not "a little hotel".
SHIFTER_ROLES = {
    **dict.fromkeys(lexicon.TWO_WORD_NEGATIONS, "XX"),
    **dict.fromkeys(lexicon.TWO_WORD_DIMINISHERS, "RR"),
    **dict.fromkeys([("not", "that"), ("not", "as")], "Xr"),
}
# Each rule rewrites the roles that it matches, in this order.
REWRITES = [
    (re.compile(context), roles)
    for context, roles in [
        ("(?<=N)G(?=[dlrX]{0,3}J(?![JjN]))", "V"),  # "the room's clean"
        ("NG", "DD"),  # "the hotel's staff"
        ("j(?=[jN]{0,2}N)", "N"),  # "main street"
        ("d(?=[dRlJ])", "R"),
        ("[ld]", "r"),
        ("X(?=r{0,2}[vpW])", "W"),  # "do not expect a big room" says nothing of its size
        ("[jvpG]", "_"),
    ]
]


def find_patterns(sentence: str) -> list[Pattern]:
    """The opinion patterns in one sentence, without repeats."""
    tagged = tag(sentence)
    patterns = parse(tagged, _roles(sentence, tagged))
    return list({pattern.phrase: pattern for pattern in patterns if _is_telling(pattern)}.values())


def _is_telling(pattern: Pattern) -> bool:
    if pattern.noun.rpartition(" ")[2] in lexicon.EMPTY_NOUNS or len(pattern.noun) < 2:
        return False
    if pattern.adjective:
        return pattern.adjective not in lexicon.EMPTY_ADJECTIVES
    return pattern.negation == "no" or (pattern.kind == "C" and bool(pattern.negation))


def _roles(sentence: str, tagged: Tagged) -> str:
    words, tags, _ = tagged
    classifying, collocations = _lexicon()
    roles = [WORD_ROLES.get(word) or TAG_ROLES.get(tag, "_") for word, tag in zip(words, tags, strict=True)]
    for index, word in enumerate(words):
        if word in classifying and roles[index] == "J":
            roles[index] = "j"
        elif word in lexicon.LINKING_VERBS and roles[index] in "vp":
            roles[index] = "V"
    for index, pair in enumerate(pairwise(words)):
        if pair in PAIR_ROLES:
            roles[index : index + 2] = PAIR_ROLES[pair]
        elif pair in SHIFTER_ROLES and roles[index + 2 : index + 3] in (["J"], ["d"]):
            roles[index : index + 2] = SHIFTER_ROLES[pair]
        elif pair in collocations and not (
            index and (tags[index - 1] in ("TO", "MD", "PRP") or roles[index - 1] == "d")
        ):
            roles[index : index + 2] = "MN"
        elif pair[1].endswith(("ed", "built", "kept", "made", "run", "lit")) and pair[0] in lexicon.MANNERS:
            roles[index : index + 2] = "RJ"
    text = "".join(roles)
    for context, replacement in REWRITES:
        text = context.sub(replacement, text)
    return re.sub("N(?=[MN])", lambda noun: "M" if _joins(sentence, tagged, noun.start()) else "N", text)


def _joins(sentence: str, tagged: Tagged, index: int) -> bool:
    """Nouns in a row are one noun, unless a plural or a new capital shows that a full stop is missing."""
    first, second = (sentence[start] for start, _ in tagged.spans[index : index + 2])
    is_acronym = sentence[slice(*tagged.spans[index + 1])].isupper()
    return tagged.tags[index] != "NNS" and (first.isupper() or not second.isupper() or is_acronym)


@cache
def _lexicon() -> tuple[frozenset[str], frozenset[tuple[str, ...]]]:
    model = json.loads((files("facetlens") / "models/phrases.json").read_bytes())
    return frozenset(model["classifying"]), frozenset(tuple(pair.split()) for pair in model["collocations"])
