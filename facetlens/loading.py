"""Load the shipped models, and a user's own rater beside them."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from facetlens import rating
from facetlens.errors import InputError
from facetlens.opinions import facets, hazards
from facetlens.opinions.encoder import Encoder
from facetlens.opinions.facets import FACETS, Facet
from facetlens.opinions.reading import Query
from facetlens.rating import OVERALL, Document, Rater, encoder_features
from facetlens.records import Review

SHIPPED = Path(__file__).parent / "models"
# Raise this when a change of code changes what is stored of a review: stored reviews are then analysed again.
ANALYSIS_FORMAT = 1


class Models:
    def __init__(self, folder: Path, own: Path | None) -> None:
        self.folder = folder
        self.encoder = Encoder(folder)
        self.rater = rating.load(folder / "rater.npz")
        self.own = self._checked(rating.load(own), own) if own else None
        self.opinion_words = frozenset(json.loads((folder / "opinion-words.json").read_bytes()))
        digest = hashlib.sha256(bytes([ANALYSIS_FORMAT]))
        for path in (*sorted(folder.glob("*.*")), facets.DATA, hazards.RULES, *filter(None, [own])):
            digest.update(path.read_bytes())
        self.version = digest.hexdigest()

    def _checked(self, rater: Rater, path: Path) -> Rater:
        """Try the rater once, so that a damaged file is refused now and does not fail every job."""
        review = Review("A short trial.")
        (features,) = encoder_features(self.encoder.read([review]), facet_queries(self.encoder, rater.levels_))
        try:
            rater.given_stars(rater.predict_proba([Document(review, (), features)]), np.ones(1))
        except (ValueError, LookupError) as error:
            raise InputError(f"{path} is damaged. Train it again with `facetlens train`.") from error
        return rater


def facet_named(name: str) -> Facet:
    return FACETS["hotel"].get(name) or Facet.named(name)


def facet_queries(encoder: Encoder, names: Iterable[str]) -> list[Query]:
    """The queries whose answers a rater of these facets reads."""
    return [encoder.query(*facet_named(name).wordings) for name in sorted(names) if name != OVERALL]
