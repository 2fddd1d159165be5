"""Review files and saved pages, read and written one review at a time."""

from facetlens.files.layout import Layout, Row
from facetlens.files.reader import ReviewFile, read_reviews

__all__ = ["Layout", "ReviewFile", "Row", "read_reviews"]
