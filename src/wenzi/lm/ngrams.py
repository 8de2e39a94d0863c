"""N-grams while they are trained: a trie of sorted arrays, with one `Level` for each order.

Counts, probabilities and back-off weights are plain arrays beside a level, one element for each n-gram. A trie is
closed: with an n-gram it holds its context (all words but the last) and its suffix (all but the first).
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, is_less, kernel
from wenzi.core.parallel import in_threads, slices
from wenzi.lm.trie import IMPOSSIBLE, MISSING
from wenzi.lm.vocabulary import Vocabulary

_TOGETHER = 64


class Level(NamedTuple):
    """The n-grams of one order, sorted by context and then by last word."""

    words: Array  # the last word of each
    bounds: Array  # those with context c, an n-gram of the level below, are bounds[c]:bounds[c + 1]
    suffixes: Array  # each one's suffix, an n-gram of the level below

    def spread(self, values: Array) -> Array:
        """For each n-gram, the value of its context."""
        return np.repeat(values, np.diff(self.bounds), axis=0)

    def total(self, values: Array) -> Array:
        """For each context, the sum of the values of its n-grams."""
        return _sums(self.bounds, values)


@dataclass(frozen=True)
class BackoffModel:
    """P(w | h) is the probability of the n-gram h w if there is one, and else backoff(h) P(w | suffix of h)."""

    vocabulary: Vocabulary
    levels: list[Level]
    logprobs: list[Array]  # log10, for each level
    backoffs: list[Array]  # log10, for each level but the last
    normalised: bool = True  # whether its scores are probabilities
    quantised: bool = False  # so that its sums are only near one

    @property
    def sizes(self) -> list[int]:
        return [len(level.words) for level in self.levels]


class Listed(NamedTuple):
    """Consecutive n-grams of one level, as rows of words. At the top level the last two are empty."""

    rows: Array
    logprobs: Array
    backoffs: Array = np.empty(0, np.float32)
    fanout: Array = np.empty(0, np.int32)  # how many n-grams continue each


class Listing(NamedTuple):
    """A model that is read a piece at a time."""

    vocabulary: Vocabulary
    sizes: list[int]
    level: Callable[[int], Iterable[Listed]]
    normalised: bool = True


def unigrams(size: int) -> Level:
    """The lowest level: every word, after the one empty context."""
    return Level(np.arange(size, dtype=np.int32), np.array([0, size], np.int32), np.zeros(size, np.int32))


def above(below: Level, words: Array, fanout: Array) -> Level:
    """The level in which `fanout[c]` of `words` follow each n-gram c of `below`."""
    bounds = np.zeros(len(fanout) + 1, np.int32)
    np.cumsum(fanout, out=bounds[1:])
    if len(below.bounds) == 2:  # a bigram's suffix is its last word
        return Level(words, bounds, words)
    suffixes = np.repeat(below.suffixes, fanout)
    return Level(words, bounds, locate(below, suffixes, words, out=suffixes))


def locate(level: Level, contexts: Array, words: Array, out: Array | None = None) -> Array:
    """The n-gram that adds each word to each context, or `MISSING`. A context may be `MISSING` too."""
    found = np.empty(len(words), np.int32) if out is None else out
    parts = slices(len(words), 1 << 18)
    list(in_threads(lambda part: _locate(level, contexts[part], words[part], found[part]), parts))
    return found


def log10(probabilities: Array) -> Array:
    """Single precision values are overwritten."""
    logs = probabilities if probabilities.dtype == np.float32 else np.empty(len(probabilities), np.float32)
    with np.errstate(divide="ignore"):
        np.log10(probabilities, out=logs)
    return np.maximum(logs, IMPOSSIBLE, out=logs)


@kernel
def _locate(level: Level, contexts: Array, words: Array, found: Array) -> None:
    """Binary searches that advance in step, so that the processor waits for many reads at once."""
    lows, sizes = np.empty(_TOGETHER, np.int64), np.empty(_TOGETHER, np.int64)
    for first in range(0, len(words) if len(level.words) else 0, _TOGETHER):
        count, widest = min(_TOGETHER, len(words) - first), 0
        for row in range(count):
            context = contexts[first + row]
            lows[row] = 0 if context == MISSING else level.bounds[context]
            sizes[row] = 0 if context == MISSING else level.bounds[context + 1] - lows[row]
            widest = max(widest, sizes[row])
        while widest > 1:
            widest -= widest >> 1
            for row in range(count):
                half = sizes[row] >> 1
                probe = level.words[np.uint64(min(lows[row] + half, len(level.words) - 1))]
                lows[row] += half * (1 - is_less(words[np.uint64(first + row)], probe))
                sizes[row] -= half
        for row in range(count):
            found[first + row] = lows[row] if sizes[row] and level.words[lows[row]] == words[first + row] else MISSING
    if not len(level.words):
        found[:] = MISSING


@kernel
def _sums(bounds: Array, values: Array) -> Array:
    sums = np.zeros(len(bounds) - 1)
    for group in range(len(sums)):
        for member in range(bounds[group], bounds[group + 1]):
            sums[group] += values[member]
    return sums
