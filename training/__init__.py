"""Rebuilds the shipped models. The only part of the project that needs torch."""
