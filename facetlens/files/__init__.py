"""Review files and saved pages, read and written one review at a time."""

from facetlens.files.layout import Layout, Row
from facetlens.files.reader import ReviewFile, read_reviews
from facetlens.files.writer import write_reviews

__all__ = ["Layout", "ReviewFile", "Row", "read_reviews", "write_reviews"]
