"""Obscene and violent words. They can always be typed, but are not volunteered."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from wenzi.text.script import Script

_COSTS = {"obscene": 1.2, "violent": 0.6}  # An ordinary reading comes first if it is within this of such a word.


class SensitiveWords:
    def __init__(self, costs: Mapping[str, float]) -> None:
        self.costs = costs

    def costs_in(self, script: Script) -> Mapping[str, float]:
        """Under their forms in the lexicon of a script."""
        return {script.write([word])[0]: cost for word, cost in self.costs.items()} if script.is_native else self.costs

    def is_withheld(self, prediction: str, last_word: str) -> bool:
        """Whether it is such a word, holds one of several characters, or completes one that the last word began."""
        starts, ends = range(len(prediction)), range(1, len(prediction) + 1)
        inside = (prediction[start:end] for start in starts for end in ends if end - start > 1)
        completed = (last_word + prediction[:end] for end in ends if last_word)
        return any(text in self.costs for text in (prediction, *inside, *completed))


@cache
def read_sensitive_words(path: Path) -> SensitiveWords:
    """A line is a kind, and then words of that kind. Other lines are comments."""
    rows = (line.split() for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#"))
    return SensitiveWords({word: _COSTS[kind] for kind, *words in rows for word in words})
