"""Obscene and violent words. They can always be typed, but are not volunteered."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

_COSTS = {"obscene": 1.2, "violent": 0.6}  # An ordinary reading comes first if it is within this of such a word.


class SensitiveWords:
    def __init__(self, costs: Mapping[str, float]) -> None:
        self.costs = costs
        self._longest = max(map(len, costs), default=0)

    def is_withheld(self, prediction: str, context: str) -> bool:
        """Whether it is such a word, holds one of several characters, or completes one that the context began."""
        before = context[-self._longest :]
        text = before + prediction
        for end in range(len(before) + 1, len(text) + 1):
            if any(text[start:end] in self.costs for start in range(max(end - self._longest, 0), end - 1)):
                return True
        return prediction in self.costs


@cache
def read_sensitive_words(path: Path) -> SensitiveWords:
    """A line is a kind, and then words of that kind. Other lines are comments."""
    rows = (line.split() for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#"))
    return SensitiveWords({word: _COSTS[kind] for kind, *words in rows for word in words})
