"""Rank entities on typed dimensions."""
