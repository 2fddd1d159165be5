"""Reads the rating that one element shows, whichever way it is written."""

import re
from functools import lru_cache
from itertools import islice

from facetlens.extraction.icons import ALIKE, count_glyphs, count_icons, has_star
from facetlens.extraction.names import words
from facetlens.extraction.node import Node, Rating

STATED, WORDED, CODED, BARE = 6, 5, 4, 3
LONGEST_LABEL = 70

NUMBER = r"(?<![\d/.,-])(\d{1,3}(?:[.,]\d{1,2})?)(?![.,]?\d)"
STAR = (
    r"stars?\b|étoiles?|stern|estrel+a|stell[ae]|ster(?:ren)?\b|stj[äe]rn|gwiazd|hvězd"
    r"|звезд|yıldız|bubbles|bulles|星|점|★"
)
RATED = (
    r"rat(?:ing|ed)|scored?|not[ée]e?\b|nota\b|bewert|valora|valuta|puntua|calific|avalia"
    r"|ocen|оценка|voto|betyg|評価|评分"
)
OUT_OF = re.compile(rf"{NUMBER} ?(?:[^\W\d]+ )?(?:/|(?:[^\W\d]+ ){{1,3}}) ?(5|10|100)(?:[.,]0)?(?![.,/]?\d)")
SCALE_FIRST = re.compile(rf"(5|10) ?(?:つ星のうち|段階中|üzerinden|점 만점에|개 중) ?{NUMBER}")
COUNTED = re.compile(
    rf"{NUMBER}[ -]?(?:颗|顆|つ)?(?:{STAR})|(?:{RATED})\w*(?: is| of| with)?:? ?{NUMBER}\W*$", re.IGNORECASE
)
RATING_WORD = re.compile(f"{STAR}|{RATED}", re.IGNORECASE)
PLAIN_FRACTION = re.compile(r"(?:[^\d:]{2,30}:)?\W*[\d.,]+ ?(/|out of|sur|von|su) ?(5|10)([.,]0)?\W*")
NOT_A_RATING = re.compile(r"helpful|useful|people|photo|image|slide|page\b|& up|utile|hilfreich", re.IGNORECASE)

SPELLED = ("one", "two", "three", "four", "five")
_SPELLED = "|".join(SPELLED)
IN_CLASS = re.compile(
    r"(?:stars?|rating|rated?|score|bubble|note|sterne)-?(?:(?:is|value|small|medium|large|mini|sm|md|lg)-)?"
    rf"(\d{{1,3}}|{_SPELLED})(?:-([05]|half))?\b|\b([1-5]|{_SPELLED})(?:-([05]|half))?-?stars?\b"
)
RATING_ATTRIBUTE = re.compile(r"(?:^|-)(?:rating|score|stars|rate|rateit|note)(?:-?value)?$")
WIDTH = re.compile(r"(?<![\w-])width:\s*(\d{1,3}(?:\.\d+)?)%")
PROPERTY = re.compile(rf"--[\w-]{{0,30}}(?:rating|score|stars|value):\s*{NUMBER}\s*(?:;|$)")


def rating_of(node: Node) -> Rating | None:
    starry = "rating" in node.names or (node.above is not None and "rating" in node.above.names)
    if node.attrs and (rating := _in_attributes(node, starry)):
        return rating
    if node.size > LONGEST_LABEL:
        return count_icons(node, False)
    written = _in_text(node, starry) if node.size else None
    if written and written.trust > ALIKE:
        return written
    row = written or count_icons(node, starry)
    if row and row.trust > ALIKE:
        return row
    # A full row of stars is often cut to the rating by its width.
    styled = starry or row or node.name == "img" or ("style" in node.attrs and _is_in_widget(node))
    return (_in_styling(node) if styled else None) or row


@lru_cache(4096)
def read_rating(text: str, expected: bool = False) -> Rating | None:
    """Reads "4,5 von 5 Sternen", "8.7/10" or "3 stars". Where a rating is `expected`, any language will do."""
    if not any(map(str.isdigit, text)) or NOT_A_RATING.search(text):
        return None
    if match := SCALE_FIRST.search(text):
        return _checked(match[2], match[1], WORDED)
    if (match := OUT_OF.search(text)) and (expected or RATING_WORD.search(text) or PLAIN_FRACTION.fullmatch(text)):
        return _checked(match[1], match[2], WORDED)
    if (match := COUNTED.search(text)) and (expected or len(text) - len(match[0]) < 16 or "rated" in text):
        return _checked(match[1] or match[2], None, CODED)
    return None


def stated(value: object, best: object) -> Rating | None:
    """A schema.org rating."""
    text = str(value).strip()[:LONGEST_LABEL]
    return _checked(text, str(best).strip() if best else None, STATED) or read_rating(text, True)


def _in_attributes(node: Node, starry: bool) -> Rating | None:
    if "rating" in node.names and (node.attribute("itemprop") or node.attribute("property")).endswith("ratingValue"):
        scope = (node.above or node).source
        best = scope.xpath("string((../*|*)[contains(concat(@itemprop,@property),'bestRating')]/@content)")
        best = best or scope.xpath("string(*[contains(concat(@itemprop,@property),'bestRating')])")
        return stated(node.attribute("content") or node.label(), best)
    for key in ("aria-label", "title", "alt"):
        if key in node.attrs and node.size < 200 and len(text := node.attribute(key)) < 2 * LONGEST_LABEL:
            pictured = node.attrs.get("role") == "img" or (key == "title" and not node.size and node.name != "a")
            if rating := read_rating(" ".join(text.split()), starry or pictured):
                return rating
            if starry and (rating := _checked(text.strip(), None, BARE)):
                return rating
    for key, value in node.attrs.items():
        if _holds_rating(key) or (starry and key in ("value", "data-value", "aria-valuenow") and node.name != "li"):
            scale = node.attribute("max") or node.attribute("aria-valuemax") or node.attribute("data-max")
            if rating := _checked(str(value), scale, CODED):
                return rating
    return None


@lru_cache(4096)
def _holds_rating(attribute: str) -> bool:
    return RATING_ATTRIBUTE.search(attribute) is not None


def _in_text(node: Node, starry: bool) -> Rating | None:
    if not (node.own_text or starry or (node.size <= 8 and len(node.nodes) > 1)):
        return None
    text = node.label() if node.nodes else " ".join(node.own_text.split())
    if rating := read_rating(text, starry) or count_glyphs(node, text):
        return rating
    bare = node.size <= 4 and "aside" not in node.names and ("rating" in node.names or has_star(node))
    return _checked(text, None, BARE) if bare else None


def _is_in_widget(node: Node) -> bool:
    return not node.size and any("rating" in ancestor.names for ancestor in islice(node.lineage(), 4))


def _in_styling(node: Node) -> Rating | None:
    style, file = node.attribute("style"), node.attribute("src")[-100:].partition("?")[0].rpartition("/")[2]
    if match := PROPERTY.search(style):
        return _checked(match[1], None, CODED)
    if match := IN_CLASS.search(words(f"{node.attribute('class')[:300]} {file}")):
        whole, half = match[1] or match[3], (match[2] or match[4]) in ("5", "half")
        stars = (SPELLED.index(whole) + 1 if whole in SPELLED else int(whole)) + half / 2
        # 45 stands for 4.5 stars, and 80 for 80%.
        stars /= 20 if stars > 50 else 10 if stars >= 10 else 1
        if stars * 2 % 1 == 0 and (rating := _checked(str(stars), None, BARE)):
            return rating
    if node.name != "img" and (match := WIDTH.search(style)):
        return _checked(f"{float(match[1]) / 20:.1f}", "5", ALIKE if match[1] == "100" else ALIKE + 1)
    return None


def _checked(number: str, scale: str | None, trust: int) -> Rating | None:
    stars, most = (float(n.replace(",", ".")) if n and re.fullmatch(NUMBER, n) else None for n in (number, scale))
    # Sites write 0 for "not rated". A number past 10 with no scale is more often a count than a percentage.
    return Rating(stars, most, trust) if stars and stars <= (most or (100 if trust == STATED else 10)) else None
