"""Classification and regression trees, over a table of features or over the places where a sentence may end."""

from wenzi.analysis.trees.ends import Splitter
from wenzi.analysis.trees.growing import grow
from wenzi.analysis.trees.table import read_features
from wenzi.analysis.trees.tree import Tree

__all__ = ["Splitter", "Tree", "grow", "read_features"]
