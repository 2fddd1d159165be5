"""Learn to rate reviews on any facets and any ordinal scale."""

from facetlens.rating.features import Document, encoder_features, terms
from facetlens.rating.rater import OVERALL, Rater
from facetlens.rating.storage import load, save

__all__ = ["OVERALL", "Document", "Rater", "encoder_features", "load", "save", "terms"]
