"""Cutting unspaced text into words, and finding the words to cut it into."""

from wenzi.analysis.segmenting.discovery import discover
from wenzi.analysis.segmenting.optimising import optimise, read_counts
from wenzi.analysis.segmenting.segmenter import Segmenter

__all__ = ["Segmenter", "discover", "optimise", "read_counts"]
