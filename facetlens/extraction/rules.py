"""What is known of particular sites and review widgets, loaded from the files in `sites/`."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from urllib.parse import SplitResult, unquote

from facetlens.records import Kind


@dataclass(frozen=True, slots=True)
class Rule:
    """Selectors are CSS. docs/sites.md describes each field."""

    site: str = ""
    host: str = ""
    marker: str = ""
    listing: list[str] = field(default_factory=list)
    name: str = ""
    kinds: dict[Kind, str] = field(default_factory=dict)
    next: str = ""
    cards: list[str] = field(default_factory=list)
    title: str = ""
    text: str = ""
    pros: str = ""
    cons: str = ""
    date: str = ""
    drop: str = ""
    sections: bool = False
    id: str = ""
    scale: float | None = None

    def applies(self, url: SplitResult, html: str) -> bool:
        if self.host:
            return re.search(rf"(?:^|\.)(?:{self.host})$", url.hostname or "") is not None
        return self.marker in html

    def listing_id(self, url: SplitResult) -> str | None:
        for pattern in self.listing:
            if match := re.search(pattern, unquote(f"{url.path}?{url.query}")):
                return f"{self.site}:{'/'.join(match.groups(''))}"
        return None

    def kind(self, url: SplitResult) -> Kind | None:
        return next((kind for kind, pattern in self.kinds.items() if re.search(pattern, url.path)), None)


@cache
def all_rules() -> list[Rule]:
    """Sites first, then the widgets, which any shop may embed."""
    paths = [path for path in (files(__package__) / "sites").iterdir() if path.name.endswith(".toml")]
    rules = [Rule(site=path.name.removesuffix(".toml"), **tomllib.loads(path.read_text("utf-8"))) for path in paths]
    return sorted(rules, key=lambda rule: (not rule.host, rule.site))
