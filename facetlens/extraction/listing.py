"""One key for all the pages of a listing, whatever their page number, order, tracking parameters or locale.

Taking two listings for one would mix their reviews, so a part of an address that is not understood stays in the key.
"""

import re
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urljoin, urlsplit

from facetlens.extraction.document import Document

_LANGUAGE = "ar|bg|cs|da|de|el|en|es|et|fi|fr|he|hi|hr|hu|it|ja|ko|lt|lv|nb|nl|no|pl|pt|ro|ru|sk|sl|sv|th|tr|uk|vi|zh"
_REGION = "us|gb|ca|au|nz|ie|at|ch|be|br|mx|jp|se|dk"
LOCALE = rf"(?:(?:{_LANGUAGE})(?:[-_][a-z]{{2,4}})?|(?:{_REGION})(?:[-_](?:{_LANGUAGE}))?)"
HOST_PREFIX = re.compile(rf"^(?:www\d?|m|mobile|{LOCALE})\.(?=[^.]+\.(?!uk$|au$|nz$|jp$|br$)[a-z])")
PATH_NOISE = re.compile(
    rf"^(?:/{LOCALE}){{1,2}}(?=/.)|\.{LOCALE}(?=\.html?$)|;jsessionid=[^/]*|/ref=[^/]*"
    r"|/(?:page|seite|pagina|comment-page|reviews?-page)[/-]\d{1,4}(?=/?$)",
    re.IGNORECASE,
)
REVIEWS_TAB = re.compile(r"(?<=[^/])/(?:customer-|user-)?(?:reviews|avis|bewertungen)$")
VIEW_PARAMETER = re.compile(
    r"(\w+[-_])?(page|pg|paged|offset|sort|order|filter|limit)([-_]?(number|num|no|index|size|by|order|type|dir))?"
    r"|(reviews?|c|current|per)page|filter\w+|start|skip|seite|pagina|cursor|after|before|dir|direction|view|tab|rating"
    r"|stars?|verified|lang(uages?)?|locale|hl|gl|currency|country|variant|check[-_]?(in|out)|adults|children|guests"
    r"|(utm|mc|pk|mtm|hsa|gad|aff|affiliate)_\w+|_\w+|\w*cli?c?k?id|[gw]braid|srsltid|igshid|ref_?|referr?er|source|src"
    r"|from|campaign|tag|aff|affiliate|spm|(php|j)?sess(ion)?_?(id)?",
    re.IGNORECASE,
)
ID_PARAMETER = re.compile(r"(?i:.*(id|sku|product|item|hotel|code|slug|name|asin|isbn|ean|no|nr|key)|p|q|s)")


def split(url: str, base: str = "") -> SplitResult:
    """An address that cannot be read is an empty one."""
    try:
        return urlsplit(urljoin(base, url.strip()))
    except ValueError:
        return urlsplit("")


def address_key(url: SplitResult) -> str:
    host = HOST_PREFIX.sub("", url.netloc.rpartition("@")[2].lower()).removesuffix(":443").removesuffix(":80")
    path = REVIEWS_TAB.sub("", PATH_NOISE.sub("", unquote(url.path)).rstrip("/"))
    query = urlencode(sorted(pair for pair in parse_qsl(url.query) if not _is_view(*pair, path)))
    # Single-page apps route on the fragment.
    route = (
        f"#{address_key(split(url.fragment.lstrip('!').replace('#', '')))}" if url.fragment[:1] in ("/", "!") else ""
    )
    return f"{host}{path}{'?' * bool(query)}{query}{route.rstrip('#')}"


def _is_view(name: str, value: str, path: str) -> bool:
    """Whether a parameter picks a view of a listing and not the listing."""
    if name == "p":
        # A post's id to WordPress, a page number to most shops.
        return _is_specific(path) and value.isdigit() and len(value) < 4
    if name.lower() == "page":
        return value.isdigit()
    if name == "sid":
        # A session's id is long, and a shop's is short.
        return len(value) >= 16
    if name in ("view", "tag", "source", "src", "from", "variant") and not _is_specific(path):
        return False
    return VIEW_PARAMETER.fullmatch(name[:40]) is not None and name not in ("_id", "page_id")


def _is_specific(path: str) -> bool:
    """Whether a path names a listing by itself, as `/product` and `/view.php` do not."""
    return not path.endswith((".php", ".asp", ".aspx", ".jsp")) and (
        path.count("/") > 1 or bool(re.search(r"\d|-", path))
    )


def listing_key(url: SplitResult, document: Document) -> str:
    key = address_key(url)
    if "#" in key:
        return key
    # Localised paths have nothing in common, but a page that lists its translations names one for all of them.
    links = document.root.xpath("//link[@hreflang and @href]")
    versions = {link.get("hreflang").lower(): address_key(split(link.get("href"), url.geturl())) for link in links}
    english = versions.get(min((code for code in versions if code.startswith("en")), default=""), key)
    # A page without a translation may list the home page in its place.
    if (
        key in versions.values()
        and english.split("/")[0] == key.split("/")[0]
        and english.count("/") == key.count("/") > 1
    ):
        key = english
    canonical = address_key(split(document.value("//link[@rel='canonical']/@href"), url.geturl()))
    return canonical if _is_shorter_form(split("//" + canonical), split("//" + key)) else key


def _is_shorter_form(canonical: SplitResult, url: SplitResult) -> bool:
    """A canonical link may be stale after in-page navigation, or the same on every page, so it must agree."""
    last = canonical.path.rpartition("/")[2]
    if canonical.netloc != url.netloc or not last or last != url.path.rpartition("/")[2]:
        return False
    kept, given = set(parse_qsl(canonical.query)), set(parse_qsl(url.query))
    specific = bool(kept) or _is_specific("/" + last)
    return specific and kept <= given and all(not ID_PARAMETER.fullmatch(name) for name, _ in given - kept)
