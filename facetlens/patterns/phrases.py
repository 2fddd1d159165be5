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
    **dict.fromkeys(lexicon.FILLERS | lexicon.DO | {"can", "much", "way"}, "r"),
    **dict.fromkeys(lexicon.NEGATIONS, "X"),
    **dict.fromkeys(lexicon.HAVE, "H"),
    **dict.fromkeys(lexicon.BE, "V"),
    **dict.fromkeys(lexicon.QUANTIFIERS, "D"),
    **dict.fromkeys(lexicon.SUBORDINATORS | set(".;:!?()-–—"), "."),
    **dict.fromkeys(lexicon.WISHES, "W"),
    **dict.fromkeys(["less", "least"], "W"),
    **{
        "or": "O",
        "nor": "O",
        "but": "C",
        "yet": "C",
        "'s": "G",
        ",": ",",
        "/": ",",
        "well": "l",
        "thanks": "_",
        '"': "r",
    },
}
PAIR_ROLES = {
    **dict.fromkeys([("not", "only"), ("not", "just"), ("at", "all"), ("of", "course"), ("pretty", "much")], "rr"),
    **dict.fromkeys(
        [(word, "of") for word in ("all", "most", "some", "many", "both", "one", "lot", "lots", "plenty")], "DD"
    ),
    **dict.fromkeys([("looking", "for"), ("search", "of"), ("will", "be"), ("must", "be")], "WW"),
    ("none", "of"): "WW",
    **dict.fromkeys([("as", "well"), ("so", "far"), ("long", "time"), ("big", "deal"), ("no", "time")], ".."),
}
# These count only before an adjective: "a little small", but not "a little hotel".
SHIFTER_ROLES = {
    **dict.fromkeys(lexicon.TWO_WORD_NEGATIONS, "XX"),
    **dict.fromkeys(lexicon.TWO_WORD_DIMINISHERS, "RR"),
    **dict.fromkeys([("not", "that"), ("not", "as")], "Xr"),
}
EFFORTS = {(adjective, "to") for adjective in ("easy", "simple", "hard", "difficult", "impossible")}  # "easy to use"
PARTICIPLE_ENDINGS = ("ed", "built", "kept", "made", "run", "lit")
ARTICLES = ("the", "a", "an", "my", "our", "its", "their")
VERB_OPENERS = ("TO", "MD", "PRP")
NOUN_BEFORE_NOUN = re.compile("N(?=N)")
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
    classifying, pairs = _lexicon()
    roles = [WORD_ROLES.get(word) or TAG_ROLES.get(tag, "_") for word, tag in zip(words, tags, strict=True)]
    for index, word in enumerate(words):
        if roles[index] == "J" and (word in classifying or word[0].isdigit()):
            roles[index] = "D" if word[0].isdigit() else "j"
        elif word in lexicon.LINKING_VERBS and roles[index] in "vp":
            roles[index] = "V"
        elif index and tags[index] in ("VB", "VBP") and roles[index] == "v" and words[index - 1] in ARTICLES:
            roles[index] = "N"  # the treebank has "boot" only as a verb
    for index, pair in enumerate(pairwise(words)):
        if pair in pairs:
            # A collocation is not one in "to check in" or "very hot water".
            if pairs[pair] != "NN" or not index or (tags[index - 1] not in VERB_OPENERS and roles[index - 1] != "d"):
                roles[index : index + 2] = pairs[pair]
        elif pair in SHIFTER_ROLES and roles[index + 2 : index + 3] in (["J"], ["d"]):
            roles[index : index + 2] = SHIFTER_ROLES[pair]
        elif pair in EFFORTS and roles[index + 2 : index + 3] in (["v"], ["N"], ["J"]):
            roles[index : index + 3] = "RRJ"
        elif pair[0] in lexicon.MANNERS and pair[1].endswith(PARTICIPLE_ENDINGS):
            roles[index : index + 2] = "RJ"
    text = "".join(roles)
    for context, replacement in REWRITES:
        text = context.sub(replacement, text)
    return NOUN_BEFORE_NOUN.sub(lambda noun: "M" if _joins(sentence, tagged, noun.start()) else "N", text)


def _joins(sentence: str, tagged: Tagged, index: int) -> bool:
    """Nouns in a row are one noun, unless a plural or a new capital shows that a full stop is missing."""
    first, second = (sentence[start] for start, _ in tagged.spans[index : index + 2])
    is_acronym = sentence[slice(*tagged.spans[index + 1])].isupper()
    may_modify = tagged.tags[index] != "NNS" or (tagged.words[index], tagged.words[index + 1]) in _lexicon()[1]
    return may_modify and (first.isupper() or not second.isupper() or is_acronym)


@cache
def _lexicon() -> tuple[frozenset[str], dict[tuple[str, str], str]]:
    """The classifying adjectives, and the roles of fixed pairs of words."""
    model = json.loads((files("facetlens") / "models/phrases.json").read_bytes())
    collocations = dict.fromkeys(map(tuple, model["collocations"]), "NN")
    return frozenset(model["classifying"]), collocations | PAIR_ROLES
