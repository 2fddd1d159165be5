"""What a page's own classes, ids and test ids call its elements. Developers name things alike on most sites."""

import re
from collections.abc import Mapping
from functools import lru_cache

_OWNER = "owner|merchant|store|shop|seller|admin|vendor|staff|manager|management|host|brand|business|company|official"
_REVIEW = (
    r"(?<!p)review(?!er)|testimonial|feedback|\bavis\b|bewertung|rezension|recensi|recenz|\bopini|resena|valoraci"
    r"|avaliac|beoordeling|otzyv|omdome|anmeldel|\brev\b|\brvw"
)
# Each is matched against lower-case words joined by hyphens, with a space between one class and the next.
PATTERNS = {
    "review": _REVIEW,
    "rating": r"stars?\b|(?<!ope)rating|\brated?\b|\bscore|bubble|\bgrade\b|\bnote\b|sterne|etoile|estrella|stelle",
    "date": r"\b(date|time|timestamp|datetime|ago|posted|published|created|datum|fecha)\b",
    "author": (
        r"author|reviewer|nickname|avatar|profile|byline|username|\bname\b|\blocation\b|\bcountry\b"
        r"|\b(user|customer|consumer|member|buyer|guest)(-(info|details?|data)\b|(?!\S))"
    ),
    "title": r"title|headline|heading|\bsubject\b|\btitre\b|\btitel\b|summary(?!\S)",
    "body": rf"({_REVIEW}|comment)\w*-(\w+-)?(text|body|content|description|message|comments?|copy)(?!\S)",
    "pros": r"\b(pros|advantages?|likes-text|vorteile|plus)\b|\b(pos|positives?|liked)(-text)?(?!\S)",
    "cons": (
        r"\b(cons|disadvantages?|dislikes-text|nachteile|minus)\b|\b(neg|contra"
        r"|negatives?|disliked)(-text)?(?!\S)"
    ),
    "reply": (
        r"(?<!has-)(?<!with-)(?<!no-)(reply|replies|response|reponse|antwort|respuesta|risposta|resposta)"
        rf"|\b({_OWNER})-(comment|answer|message|note)|(?<!\S)children(?!\S)"
    ),
    "aside": (
        r"helpful|useful|\bvot(e|es|ing)\b|\bshare\b|\breport\b|badge|verified|disclaimer|tooltip|\bactions\b|variant"
        r"|attribute|recommend|\btags?\b|\bmeta\b|incentiv|syndicat|\banswer\b|product-(name|title|link|info)"
    ),
    "spoken": r"sr-only|visually-?hidden|screen-?reader|off-?screen|a11y|\bclipped\b|assistive",
    "translation": r"translat",
    "detail": r"\bsub-?(rating|score)|secondary-rating|criteri",
    "price": r"\bprice|\bprix\b|\bpreis\b|add-to-(cart|bag|basket)",
    "owner": rf"(?<!\S)((by|from|is)-)?({_OWNER})(?!\S)",
    "comment": r"comment|disqus",
    "forum": r"\b(post|postbit|postbody|thread|topic|forum|message|tweet)\b",
    "question": r"question|\bfaqs?\b|\bqn?a\b",
}
_PATTERNS = {name: re.compile(pattern) for name, pattern in PATTERNS.items()}
# The properties of a schema.org review whose names alone would mislead.
PROPERTIES = {"name": "title", "description": "review-body", "text": "review-body", "itemReviewed": "meta"}
TAGS = {"time": "date", "cite": "author", "address": "author"}
NAMING = {"class", "id", "slot", "itemtype", "typeof"}
TEST_ID = re.compile(r"data-(test|e2e|qa|cy|hook|auto|role|component|selector|locator)[\w-]*")
STATES = re.compile(r"(is|has|js)-|.*\b(odd|even|alt|first|last|active|current|selected|hidden|hide|visible|show)\b")
HIDING_CLASS = re.compile(r"(?<!\S)((?!overflow|visually)[a-z]+-)?(hidden|hide|d-none)(?!\S)")
SHOWING_CLASS = re.compile(r"(:|\bd-\w\w-)(block|flex|grid|inline)")
HIDING_STYLE = re.compile(r"display:\s*none|visibility:\s*hidden")


@lru_cache(8192)
def words(name: str) -> str:
    """`ReviewCard__text x` becomes `review-card-text x`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[^a-zA-Z0-9\s]+", "-", name).lower()


@lru_cache(8192)
def _meanings(name: str) -> frozenset[str]:
    spelled = words(name)
    return frozenset(meaning for meaning, pattern in _PATTERNS.items() if pattern.search(spelled))


def names_of(tag: str, attributes: Mapping[str, str]) -> frozenset[str]:
    names = _meanings(TAGS.get(tag, tag)) if "-" in tag or tag in TAGS else frozenset()
    for key, value in attributes.items():
        if key in NAMING or _is_test_id(key):
            names |= _meanings(value[:300])
        elif key in ("itemprop", "property"):
            names |= _meanings(PROPERTIES.get(value.rpartition(":")[2], value[:300]))
        elif key.startswith("data-") and value in ("", "true") and not key.startswith(("data-is", "data-has")):
            names |= _meanings(key[:300])
    return names


def tested_as(attributes: Mapping[str, str]) -> str:
    return next((value for key, value in attributes.items() if _is_test_id(key)), "")


@lru_cache(1024)
def _is_test_id(key: str) -> bool:
    return TEST_ID.fullmatch(key) is not None


@lru_cache(8192)
def look_of(tag: str, classes: str) -> str:
    first = next((name for name in classes.split() if not STATES.match(words(name))), None)
    return tag if first is None else f"{tag}.{re.sub(r'[0-9]+', '', first)}"


def is_concealed(attributes: Mapping[str, str]) -> bool:
    if "data-fl-hidden" in attributes or "hidden" in attributes or _hides(attributes.get("class", "")[:300]):
        return True
    return "style" in attributes and HIDING_STYLE.search(attributes["style"]) is not None


@lru_cache(8192)
def _hides(classes: str) -> bool:
    return HIDING_CLASS.search(classes) is not None and SHOWING_CLASS.search(classes) is None
