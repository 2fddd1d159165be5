"""What a page reviews: its name and kind."""

import re
from urllib.parse import SplitResult

from facetlens.extraction.document import Document, Element, text_of
from facetlens.extraction.listing import listing_key
from facetlens.extraction.rules import Rule
from facetlens.extraction.schema import Item, Schema, text_in, types_of
from facetlens.extraction.wording import WORD
from facetlens.records import Entity, Kind

KINDS: dict[Kind, str] = {
    "hotel": "Hotel|Motel|Hostel|Resort|LodgingBusiness|BedAndBreakfast|Campground|VacationRental|Accommodation",
    "restaurant": "Restaurant|FastFoodRestaurant|FoodEstablishment|CafeOrCoffeeShop|BarOrPub|Bakery|Brewery",
    "product": "Product|ProductGroup|ProductModel|IndividualProduct|Vehicle|Car",
    "other": (
        "Book|Movie|TVSeries|Recipe|Course|Event|VideoGame|SoftwareApplication|MobileApplication|TouristAttraction"
    ),
}
LONGEST_NAME = 300
AROUND_NAME = re.compile(
    r"^(?:(?:customer |user |guest )?reviews(?: for| of|:) )|[ :–-]*\b(?:customer |user |guest )?reviews\b[ \d,.()]*$",
    re.IGNORECASE,
)
TITLE_BREAK = re.compile(r" [|–—·•-] | Reviews\b")


def entity_of(document: Document, schema: Schema, url: SplitResult, site: Rule | None) -> Entity:
    title = document.value("//meta[@property='og:title']/@content") or document.value("//head/title")
    headings = [text for heading in document.select("h1")[:10] if (text := _name_in(heading, title))]
    subject = _subject(schema, " ".join([title[:LONGEST_NAME], *headings]))
    ruled = [e.get("aria-label") or text_of(e) for e in document.select(site.name)[:3]] if site else []
    names = (*ruled, text_in(subject, "name"), _heading(headings, title), TITLE_BREAK.split(title)[0], url.hostname)
    name = next(filter(None, (AROUND_NAME.sub("", (n or "")[:LONGEST_NAME]).strip() for n in names)), "Untitled page")
    key = site.listing_id(url) if site else None
    if key is None:
        key = listing_key(url, document)
        # A search page or an app's only address shows one listing after another.
        if (site and site.listing) or not re.search(r"[/?#]", key) or url.scheme not in ("http", "https"):
            key += f" {name}"
    sold = document.value("//meta[@property='og:type']/@content").startswith("product")
    kind = (site and site.kind(url)) or _kind(subject) or ("product" if sold else None)
    return Entity(key, " ".join(name.split()), kind, url.geturl() or None)


def _name_in(heading: Element, title: str) -> str:
    """A heading may hold badges and tooltips after the name."""
    whole = text_of(heading)[:LONGEST_NAME]
    first = next(filter(str.strip, heading.itertext()), "").strip()
    return first if _agreement(whole, title) <= 0.5 < _agreement(first, title) else whole


def _kind(item: Item) -> Kind | None:
    types = types_of(item)
    return next((kind for kind, names in KINDS.items() if not types.isdisjoint(names.split("|"))), None)


def _subject(schema: Schema, heading: str) -> Item:
    """The item that the page is about, and not the shop itself or a related product."""
    reviewed = [item["itemReviewed"] for item in schema.items if isinstance(item.get("itemReviewed"), dict)]
    rated = [item for item in schema.items if _kind(item) or not item.keys().isdisjoint(("review", "aggregateRating"))]
    fitting = [
        item for item in (*rated, *reviewed) if not heading.strip() or _agreement(text_in(item, "name"), heading) > 0.5
    ]
    reviewing = [item for item in rated if "review" in item and text_in(item, "name")]
    return max(fitting or reviewing, key=lambda item: (_kind(item) is not None, "review" in item), default={})


def _heading(headings: list[str], title: str) -> str:
    """Of several top headings, the one that says most of what the title does."""
    named = [name for heading in headings if (name := AROUND_NAME.sub("", heading))]
    fitting = [name for name in named if not title or _agreement(name, title) > 0.5]
    return max(fitting, key=lambda name: _agreement(title, name), default=named[0] if len(named) == 1 else "")


def _agreement(text: str, other: str) -> float:
    """The share of a text's words that the other has too."""
    words, others = (set(WORD.findall(t[: 10 * LONGEST_NAME].lower())) or {t} for t in (text, other))
    return len(words & others) / len(words)
