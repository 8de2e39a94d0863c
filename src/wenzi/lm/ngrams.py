"""N-grams while they are trained: a trie of sorted arrays, with one `Level` for each order.

Counts, probabilities and back-off weights are plain arrays beside a level, one element for each n-gram. A trie is
closed: with an n-gram it holds its context (all words but the last) and its suffix (all but the first).
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wenzi.compiled import Array, kernel
from wenzi.lm.vocabulary import Vocabulary
from wenzi.parallel import in_threads, slices


class Level(NamedTuple):
    """The n-grams of one order, sorted by context and then by last word."""

    words: Array  # the last word of each
    bounds: Array  # those with context c, an n-gram of the level below, are bounds[c]:bounds[c + 1]
    suffixes: Array  # each one's suffix, an n-gram of the level below

    def spread(self, values: Array) -> Array:
        """For each n-gram, the value of its context."""
        return np.repeat(values, np.diff(self.bounds))


@dataclass(frozen=True)
class BackoffModel:
    """P(w | h) is the probability of the n-gram h w if there is one, and else backoff(h) P(w | suffix of h)."""

    vocabulary: Vocabulary
    levels: list[Level]
    logprobs: list[Array]  # log10, for each level
    backoffs: list[Array]  # log10, for each level but the last

    @property
    def sizes(self) -> list[int]:
        return [len(level.words) for level in self.levels]


def unigrams(size: int) -> Level:
    """The lowest level: every word, after the one empty context."""
    return Level(np.arange(size, dtype=np.int32), np.array([0, size], np.int32), np.zeros(size, np.int32))


def above(below: Level, words: Array, fanout: Array) -> Level:
    """The level in which `fanout[c]` of `words` follow each n-gram c of `below`."""
    bounds = np.zeros(len(fanout) + 1, np.int32)
    np.cumsum(fanout, out=bounds[1:])
    if len(below.bounds) == 2:  # a bigram's suffix is its last word
        return Level(words, bounds, words)
    level = Level(words, bounds, np.empty(len(words), np.int32))
    list(in_threads(lambda part: _link(below, level, part.start, part.stop), slices(len(fanout), 1 << 16)))
    return level


@kernel
def _link(below: Level, level: Level, first: int, stop: int) -> None:
    """Find each suffix among the n-grams that follow the suffix of the context."""
    for context in range(first, stop):
        low, end = below.bounds[below.suffixes[context]], below.bounds[below.suffixes[context] + 1]
        for ngram in range(level.bounds[context], level.bounds[context + 1]):
            width = end - low
            while width > 1:
                half = width >> 1
                low += half * (below.words[low + half] <= level.words[ngram])
                width -= half
            level.suffixes[ngram] = low
