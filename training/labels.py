"""Model-labelled topics, polarities and terms of real sentences. The sentences themselves stay in the data folder."""

import hashlib
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "labelled"
SIGNS = {"+": "positive", "-": "negative", "=": "neutral", "~": "conflict"}
MARK = re.compile(r"(\w+)([-+=~])(?:(\d+):(\d+)|\((.+?)\))?")


@dataclass(frozen=True)
class Mark:
    topic: str
    polarity: str
    term: str


def marks(labels: str, text: str) -> list[Mark]:
    """`noise- bed+4:12` is a complaint about noise and praise for the bed, as `text[4:12]`. So is `bed+(mattress)`."""
    return [
        Mark(topic, SIGNS[sign], (term or text[int(start or 0) : int(end or 0)]).lower())
        for topic, sign, start, end, term in MARK.findall(labels)
    ]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


@cache
def labelled(domain: str) -> dict[str, str]:
    """Labels by place: `REVIEW-ID START END`, or the `digest` of a corpus's passage."""
    path = FOLDER / f"{domain}.tsv"
    return dict(re.findall(r"^([^#\t\n]+)\t(.+)$", path.read_text("utf-8") if path.exists() else "", re.M))
