"""Turns the lines of a reviewer's text into that text, once."""

from collections.abc import Sequence

from facetlens.extraction import wording
from facetlens.extraction.lines import Line

QUOTES = ("“”", '""', "«»", "„“")


def passage(lines: Sequence[Line], hidden: Sequence[Line] = ()) -> str:
    """The lines as paragraphs. Where they are cut short and the `hidden` lines hold the whole text, that is used."""
    text = _joined([line for line in lines if not line.concealed] or lines)
    for slot in dict.fromkeys(line.slot for line in (*lines, *hidden) if line.concealed):
        whole = _joined([line for line in (hidden or lines) if line.slot == slot])
        if continues(whole, text):
            return whole
    return text


def opening(text: str) -> str:
    """The same for a text however it is spaced, and wherever after its first words it is cut."""
    return "".join(filter(str.isalnum, text[:120])).lower()[:20]


def is_cut(text: str) -> bool:
    return text.endswith(("…", "..."))


def continues(whole: str, cut: str) -> bool:
    start = "".join(cut.rstrip(" .…").split())
    return len(start) >= 20 and len(whole) >= len(cut) - 3 and "".join(whole[: 2 * len(cut)].split()).startswith(start)


def _joined(lines: Sequence[Line]) -> str:
    paragraphs: list[str] = []
    for line in lines:
        if paragraphs and wording.ORIGINAL.match(line.text):
            break
        label = wording.TRANSLATED.match(line.text) or wording.NOTICE.match(line.text)
        text = wording.TRAILING_CONTROL.sub("", line.text[label.end() :] if label else line.text)
        if not text or line.version != lines[0].version:
            continue
        # The text cut short, followed by the whole of it.
        if paragraphs and is_cut(paragraphs[-1]) and continues(text, paragraphs[0]):
            paragraphs.clear()
        paragraphs.append(text)
    text = "\n".join(paragraphs)
    return "" if wording.NO_TEXT.fullmatch(text) else unquoted(text)


def unquoted(text: str) -> str:
    inner = text[1:-1]
    return inner.strip() if text[:1] + text[-1:] in QUOTES and inner and text[0] not in inner else text
