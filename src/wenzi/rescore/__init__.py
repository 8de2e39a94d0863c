"""Rescorers. Each adds a score to the paths of an N-best list; `pipeline/rescoring.py` has the interface."""

from wenzi.pipeline.pipeline import RescorerFactory
from wenzi.rescore import neural, structured

# They are applied in this order. To add one, write a module with a function like theirs, and list that here.
RESCORERS: list[RescorerFactory] = [
    structured.load,
    neural.load,
]
