"""The built-in facets of each kind of entity."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from facetlens.records import Kind


@dataclass(frozen=True, slots=True)
class Facet:
    label: str
    wordings: list[str]

    @classmethod
    def named(cls, name: str) -> "Facet":
        """A facet of a user's own model, which has only a column name to go by."""
        words = name.replace("_", " ")
        return cls(words[:1].upper() + words[1:], [words])


DATA = Path(__file__).with_suffix(".toml")
_data = tomllib.loads(DATA.read_text("utf-8"))
FACETS: dict[Kind, dict[str, Facet]] = {
    kind: {name: Facet(**facet) for group in about["groups"] for name, facet in _data["groups"][group].items()}
    for kind, about in _data["kinds"].items()
}
SIGNS: dict[Kind, list[str]] = {kind: about["signs"] for kind, about in _data["kinds"].items()}
