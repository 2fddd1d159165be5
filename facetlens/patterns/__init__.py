"""Sentences, and the opinion patterns in them: "The staff wasn't nice" gives "not nice staff"."""

from facetlens.patterns.parser import Pattern
from facetlens.patterns.phrases import find_patterns
from facetlens.patterns.sentences import sentence_spans

__all__ = ["Pattern", "find_patterns", "sentence_spans"]
