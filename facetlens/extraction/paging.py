"""The link to the next page of the same listing."""

import re
from urllib.parse import SplitResult

from facetlens.extraction import wording
from facetlens.extraction.document import Document, Element, text_of
from facetlens.extraction.listing import address_key, split
from facetlens.extraction.names import words
from facetlens.extraction.rules import Rule

CANDIDATES = (
    "//link[@rel='next'][@href] | //a[@href][string-length(normalize-space()) < 25]"
    "[not(starts-with(@href, '#') or @aria-disabled='true')]"
)
NEXT_NAME = re.compile(r"(?<![a-z])next(?![a-z])")
CURRENT = re.compile(r"\b(current|active|selected)\b")


def next_url(document: Document, url: SplitResult, site: Rule | None) -> str | None:
    """Only a page of the same listing counts, which rules out "next product" and "next article"."""

    def identify(address: SplitResult) -> str:
        return (site and site.listing_id(address)) or address_key(address)

    ruled = [(1, link) for link in document.select(site.next) if link.get("href")] if site else []
    here, listing, best = url._replace(fragment=""), identify(url), (0, "")
    for fit, link in [*ruled, *((_fit(link), link) for link in document.root.xpath(CANDIDATES))]:
        if fit > best[0]:
            target = split(link.get("href"), url.geturl())._replace(fragment="")
            same_site = target.scheme in ("http", "https") and target.hostname == url.hostname
            if same_site and target != here and identify(target) == listing:
                best = fit, target.geturl()
    return best[1] or None


def _fit(link: Element) -> int:
    text, parent = "".join(link.itertext()).strip(), link.getparent()
    if "next" in link.get("rel", "").split():
        return 4
    if any(wording.NEXT.match(label[:40]) for label in (text, link.get("aria-label", ""), link.get("title", ""))):
        # » may lead to the last page.
        return 1 if text == "»" else 3
    if text.isdecimal():
        return 2 * _follows_current(link, text)
    names = " ".join(
        (link.get("class", ""), link.get("name", ""), link.get("data-testid", ""), parent.get("class", ""))
    )
    return 3 if "ext" in names and NEXT_NAME.search(words(names[:300])) else 0


def _follows_current(link: Element, number: str) -> bool:
    """Whether the link comes straight after the number of the page being read."""
    item = link if len(link.getparent()) > 1 else link.getparent()
    before = item.getprevious()
    if before is None or len(before) > 2 or text_of(before) != str(int(number) - 1):
        return False
    marked = any(e.get("aria-current") or CURRENT.search(words(e.get("class", "")[:300])) for e in before.iter("*"))
    return marked or not any(anchor.get("href") for anchor in before.iter("a"))
