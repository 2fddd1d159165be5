"""Name a review's language: py3langid's character n-grams, with a prior that favours English words."""

import json
import re
import unicodedata
from collections import Counter
from functools import cache
from importlib.resources import files
from typing import Any

WORD = re.compile(r"[^\W\d_]+")
ADDRESS = re.compile(r"https?://\S+|www\.\S+")
SAMPLE_CHARACTERS = 600
# py3langid names a language for any text, even in a script that it has never seen.
SCRIPTS = re.compile(
    "LATIN|CYRILLIC|GREEK|ARABIC|HEBREW|CJK|HIRAGANA|KATAKANA|HANGUL|THAI|LAO|KHMER|MYANMAR|TIBETAN|DEVANAGARI|BENGALI"
    "|GURMUKHI|GUJARATI|ORIYA|TAMIL|TELUGU|KANNADA|MALAYALAM|SINHALA|GEORGIAN|ARMENIAN|ETHIOPIC"
)
# Log priors, by how often reviews are written in a language. They matter only where the text is short.
PRIORS = {
    **dict.fromkeys(["en", "es", "fr", "de", "it", "pt", "nl", "ru", "ja", "zh", "ko", "ar", "hi"], 0.0),
    **dict.fromkeys(["tr", "pl", "sv", "da", "no", "fi", "cs", "el", "he", "th", "vi", "id", "hu", "ro", "uk"], -4.0),
    **dict.fromkeys(["sk", "hr", "sr", "sl", "bg", "ca", "et", "lv", "lt", "is", "fa", "ms", "tl", "sw"], -8.0),
}
RARE_PRIOR = -16.0
SURELY_ENGLISH = 0.7
ENGLISH_PRIOR, ENGLISH_WORD, OTHER_WORD = 10.0, 10.0, -4.0


def identify(text: str) -> str | None:
    """The ISO 639-1 code, or None where the text has no letters or is in no known language."""
    sample = _sample(text)
    words = WORD.findall(sample)
    if not words:
        return None
    script = "LATIN" if sample.isascii() else _script(words)
    if not SCRIPTS.match(script):
        return None
    bonus = float("-inf")
    if script == "LATIN":
        english, shared = _vocabulary()
        known = sum(word in english for word in words)
        others = len(words) - known - sum(word in shared for word in words)
        if known >= SURELY_ENGLISH * len(words) or not (others or len(words) > 2):
            return "en"
        bonus = ENGLISH_PRIOR + ENGLISH_WORD * known + OTHER_WORD * others
    scores: dict[str, float] = {
        language: score + PRIORS.get(language, RARE_PRIOR)
        for language, score in _identifier().rank(f" {sample} ")
        if len(language) == 2
    }
    scores["en"] += bonus
    return max(scores, key=scores.__getitem__)


def _sample(text: str) -> str:
    """The start, middle and end of a long text, since a review may open in one language and go on in another."""
    if len(text) > SAMPLE_CHARACTERS:
        text = ADDRESS.sub(" ", text)
        letters = WORD.search(text)
        text = text[letters.start() :] if letters else ""
    if len(text) > SAMPLE_CHARACTERS:
        size = SAMPLE_CHARACTERS // 3
        middle = (len(text) - size) // 2
        text = " ".join([text[:size], text[middle : middle + size], text[-size:]])
    return ADDRESS.sub(" ", unicodedata.normalize("NFKC", text).lower())


def _script(words: list[str]) -> str:
    """The script of most of the text. Brand names are in Latin letters everywhere, so those count for less."""
    scripts: Counter[str] = Counter()
    for letter, count in Counter("".join(words)).items():
        script = unicodedata.name(letter, "").partition(" ")[0]
        scripts[script] += count if script == "LATIN" else 3 * count
    return scripts.most_common(1)[0][0]


@cache
def _vocabulary() -> tuple[frozenset[str], frozenset[str]]:
    """Words that point to English, and words such as "hotel" that English shares with other languages."""
    model = json.loads((files("facetlens") / "models/english.json").read_bytes())
    return frozenset(model["english"]), frozenset(model["shared"])


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
