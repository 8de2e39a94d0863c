"""Parsing: a grammar learned from trees finds the N best, and context and heads rank them."""

from wenzi.analysis.parsing.parser import Parse, Parser, Scores
from wenzi.analysis.parsing.training import train
from wenzi.analysis.parsing.treebank import brackets, compare, read_treebank

__all__ = ["Parse", "Parser", "Scores", "brackets", "compare", "read_treebank", "train"]
