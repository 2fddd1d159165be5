"""Find reports that a reader should be warned of."""

import re
import tomllib
from pathlib import Path

from facetlens.opinions.encoder import Encoded
from facetlens.records import Review

RULES = Path(__file__).with_suffix(".toml")
HAZARDS: dict[str, dict[str, str]] = tomllib.loads(RULES.read_text("utf-8"))
REPORT = re.compile(r"\b(?:" + "|".join(f"(?P<{name}>{hazard['words']})" for name, hazard in HAZARDS.items()) + r")\b")
# Denied, feared or imagined earlier in the same clause.
DENIED = re.compile(
    r"(?:\b(?:no|not|never|none|nothing|nobody|neither|without|zero|free of|if|in case|fear\w*|afraid|worr\w+"
    r"|concern\w*|prevent\w*|avoid\w*|(?:check|look)\w* (?:\w+ ){0,2}for|would|could|might|almost|nearly)\b"
    r"|n't\b|\b(?:did|does|do|was)nt\b)"
    r"(?:(?!\b(?:but|and|because|until|only|believe)\b)[^.,;:!?()]){0,45}$"
)
# Second-hand, unless the reviewer goes on to vouch for it.
HEARSAY = re.compile(
    r"\b(?:(?:have|had|'ve|i|we) (?:heard|read)|reading|reviewers?|(?:other|previous|some|the|another|a) reviews?"
    r"|warned (?:about|of))\b(?!.*\b(?:but|too|also|sure enough|true|right)\b)"
)
LEAST_NEGATIVE = 0.4


def hazards_in(review: Review, encoded: Encoded) -> dict[str, int]:
    """The first passage that reports each hazard."""
    found: dict[str, int] = {}
    for index, (in_title, start, end, _) in enumerate(encoded.reading.passages.tolist()):
        text = (review.title if in_title else review.text)[start:end].lower().replace("’", "'")
        origin = start if in_title else start + len(review.title) + 1
        for match in REPORT.finditer(text):
            name = str(match.lastgroup)
            innocent = DENIED.search(text, 0, match.start()) or HEARSAY.search(text)
            innocent = innocent or re.search(HAZARDS[name]["unless"], text)
            if not innocent and encoded.polarity(origin + match.start(), origin + match.end())[0] >= LEAST_NEGATIVE:
                found.setdefault(name, index)
    return found
