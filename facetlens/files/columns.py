"""Which column holds what."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from facetlens.errors import InputError
from facetlens.files.layout import Layout
from facetlens.files.text import quoted
from facetlens.records import Review

THINGS = "entity hotel product restaurant business listing item place property app company book movie course"


def _of_things(*endings: str) -> str:
    return " ".join(thing + ending for ending in endings for thing in THINGS.split())


# Each role's usual names, in lower case and letters alone, from the surest group to the least sure.
USUAL = {
    "text": (
        "text",
        "reviewtext reviewstext reviewbody reviewcontent fullreview",
        "review body content comment comments feedback reviewcomment customerreview",
        "reviews description message",
    ),
    "title": ("title reviewtitle reviewstitle", "headline reviewheadline heading subject summary reviewsummary"),
    "pros": ("pros pro liked positivereview reviewpositive positives", "positive"),
    "cons": ("cons con disliked negativereview reviewnegative negatives", "negative"),
    "stars": (
        "stars",
        "overall overallrating overallscore ratingoverall ratingsoverall starrating reviewrating reviewsrating "
        "reviewscore reviewstars reviewerscore reviewerrating userrating reviewratingratingvalue",
        "rating score",
        "ratings star rate grade ratingvalue productrating",
    ),
    "scale": ("scale outof maxrating bestrating maxscore ratingscale reviewratingbestrating",),
    "date": (
        "date reviewdate reviewsdate dateofreview datepublished publisheddate publishedat",
        "createdat created postedat posted reviewedat timestamp unixreviewtime reviewtime datetime time",
    ),
    "id": ("reviewid", "id"),
    "url": ("reviewurl url", "link"),
    "entity": ("entitykey entity", _of_things("id") + " asin sku"),
    "name": (_of_things("name", "title"), _of_things("").removeprefix("entity ")),
    "kind": ("kind entitykind",),
    "entity_url": (_of_things("url"),),
}
WORDS = ("text", "pros", "cons")

# "score10", "Rating (1-10)", "stars out of 5"
STATED_SCALE = re.compile(r"^(.*?[a-z])[\W_]*(?:[01] ?(?:-|–|to) ?|out[ _]of[ _]|/ ?)?([3-9]|10|20|100)[)\]]?$")
RATING_WORDS = {"rating", "ratings", "subratings", "score", "scores", "stars", "facet", "facets"}
# Small numbers under these names count or number things; they do not rate them.
COUNTING = """id no nr num number index row unnamed count counts total average avg mean helpful useful funny cool
    vote votes upvotes downvotes likes thumbs nights days guests adults children age year month day week page photos
    images version verified length quantity qty rank floor user reviewer author sentiment rated opinion"""
# The name that TripAdvisor, and so Baccianella's XML, gives to a built-in facet.
RENAMED = {"check_in_front_desk": "check_in"}


@dataclass(frozen=True, slots=True)
class FacetColumn:
    """A column that may hold a facet's ratings."""

    column: str
    facet: str
    marked: bool
    """Whether its name says that it holds ratings."""


@dataclass(frozen=True, slots=True)
class Columns:
    roles: dict[str, str]
    candidates: list[FacetColumn]


def _fold(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().lower()


def plain(name: str) -> str:
    """A name without the case, spacing and punctuation in which people differ."""
    return re.sub(r"[\W_]", "", _fold(name))


@lru_cache(4096)
def split_scale(column: str) -> tuple[str, float | None]:
    """A column's name, and the scale that the name states."""
    stated = STATED_SCALE.match(_fold(column))
    if stated and (not _fold(column)[-1].isdigit() or re.search(r"[-–/]|of|(score|rating|stars)_?\d", _fold(column))):
        return stated[1], float(stated[2])
    return column, None


@lru_cache(4096)
def _key(column: str) -> str:
    return plain(re.sub(r"\(.*\)", "", _fold(split_scale(column)[0])))


def _words(column: str) -> list[str]:
    return re.findall(r"[^\W_]+", _fold(split_scale(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column))[0]))


def facet_name(column: str) -> str:
    """One name for "Sleep Quality", "sleepQualityRating" and "ratings.sleep_quality"."""
    words = _words(column)
    name = "_".join([word for word in words if word not in RATING_WORDS] or words)
    return RENAMED.get(name, name)


def facet_ratings(review: Review) -> dict[str, float]:
    """A page gives sub-ratings under the site's own names."""
    return {facet_name(name) or "unnamed": value for name, value in review.ratings.items()}


def matches(names: Iterable[str], layout: Layout) -> dict[str, list[str]]:
    """Each role that some column may have, with the columns that have the best claim to it."""
    ignored = set(map(plain, layout.ignore))
    names = [name for name in names if plain(name) and plain(name) not in ignored]
    taken = set(map(plain, (*layout.columns.values(), *layout.facets)))
    free = [name for name in names if plain(name) not in taken]
    found = {}
    for role, groups in USUAL.items():
        if role in layout.columns:
            claims = [[name for name in names if plain(name) == plain(layout.columns[role])]]
        else:
            claims = [[name for usual in group.split() for name in free if _key(name) == usual] for group in groups]
        if best := next(filter(None, claims), None):
            found[role] = best
    return found


def assign(names: tuple[str, ...], layout: Layout) -> Columns:
    found = matches(names, layout)
    for role in ("text", "stars"):
        if len(found.get(role, ())) > 1:
            first, second = found[role][:2]
            raise InputError(
                f"both {quoted(first)} and {quoted(second)} could hold the {role}. "
                f'Choose one, as in --column "{role}={first}".'
            )
    roles = {role: columns[0] for role, columns in found.items()}
    named, ignored = set(map(facet_name, layout.facets)), set(map(plain, layout.ignore))
    candidates: dict[str, FacetColumn] = {}
    for name in names:
        words, facet = set(_words(name)), facet_name(name)
        if name in roles.values() or plain(name) in ignored or facet in ("", "overall"):
            continue
        nested = name.lower().startswith("ratings.")
        if facet in named or (
            not named and (nested or (words.isdisjoint(COUNTING.split()) and facet not in THINGS.split()))
        ):
            marked = facet in named or not words.isdisjoint(RATING_WORDS)
            # Beside "service_rating", a plain "service" is something else.
            if facet not in candidates or marked > candidates[facet].marked:
                candidates[facet] = FacetColumn(name, facet, marked)
    return Columns(roles, list(candidates.values()))
