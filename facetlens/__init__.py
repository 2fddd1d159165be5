"""Facet ratings and evidence-backed rankings for reviews."""
