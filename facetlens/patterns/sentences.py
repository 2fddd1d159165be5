"""Split a review into sentences. Punkt decides the doubtful full stops, and rules cover what Punkt does not see."""

import json
import re
from collections import Counter
from functools import cache
from importlib.resources import files
from typing import Any

ENDING = re.compile(r"""[.!?…。！？]+["'”’)\]]*|[\n\r\v\f\x85\u2028\u2029•]""")
LAST_WORD = re.compile(r"(?:[^\W_]|\.)*")
NEXT_WORD = re.compile(r"\s*(\S{0,30})")
DOMAIN = re.compile(r"(?:com|net|org|co|gov|edu|html?|pdf|jpg|exe|mp[34])\b", re.IGNORECASE)
TITLES = frozenset({"mr", "mrs", "ms", "dr", "prof", "vs", "e.g", "i.e"})


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, without the white space around it."""
    spans: list[tuple[int, int]] = []
    start = 0
    for end in [*(ending.end() for ending in ENDING.finditer(text) if _ends_sentence(text, ending)), len(text)]:
        piece = text[start:end].removesuffix("•")
        if sentence := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            spans.append((first, first + len(sentence)))
        start = end
    return spans


def _ends_sentence(text: str, ending: re.Match[str]) -> bool:
    mark, (start, end) = ending[0], ending.span()
    if mark[0] not in ".!?…":
        return True
    gap = NEXT_WORD.match(text, end)
    backwards = LAST_WORD.match(text[max(0, start - 30) : start][::-1])
    assert gap and backwards  # both match the empty string
    word, following = backwards[0][::-1], gap[1]
    if following.startswith((".", "!", "?", ",")) or text.startswith((";", ":"), end):
        return False
    if mark.startswith(("..", "…")):
        return not following[:1].islower()
    if mark[-1] in "\"'”’)]" and following[:1].islower():
        return False
    if mark[0] != ".":
        return True
    if word.lower() in TITLES:
        return False
    if gap.start(1) == end:
        # "great.The room", but not "4.5", "U.S.A" or "booking.com".
        is_initial = len(word.rpartition(".")[2]) == 1 and word[-1].isalpha()
        return following[:1].isalpha() and not (is_initial or word == "www" or DOMAIN.match(following))
    if word.isdigit() and len(word) < 3 and text[max(0, start - len(word) - 1) : start - len(word)] in ("", "\n"):
        return False  # the number of an item in a list
    punkt, abbreviations = _punkt()
    if word.lower() in abbreviations or (len(word) == 1 and word.isalpha()):
        return bool(punkt.text_contains_sentbreak(f"{word}. {following}"))
    return True


@cache
def _punkt() -> tuple[Any, set[str]]:
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    model = json.loads((files("facetlens") / "models/punkt.json").read_bytes())
    parameters = PunktParameters()
    parameters.abbrev_types = set(model["abbreviations"])
    parameters.sent_starters = set(model["starters"])
    # Punkt's own defaultdict would grow with every word that it is asked about.
    parameters.ortho_context = Counter(model["orthography"])
    return PunktSentenceTokenizer(parameters), parameters.abbrev_types
