"""Classes of words, and a tree over them."""

from wenzi.analysis.clustering.classes import cluster
from wenzi.analysis.clustering.paths import Member, draw, read_paths, write_paths

__all__ = ["Member", "cluster", "draw", "read_paths", "write_paths"]
