"""Cuts unspaced text into its likeliest sequence of words, under a unigram model."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise

import numpy as np

from wenzi.compiled import Array, kernel
from wenzi.lexicon.table import Entry, Lexicon, Readings, child, tabulate
from wenzi.parallel import Spread, in_threads

UNKNOWN = -1
_BATCH = 1 << 18


class Segmenter:
    """A lexicon in which each word is read as its own characters."""

    def __init__(self, words: Mapping[str, int]) -> None:
        lexicon = Lexicon.of(tabulate(Entry(tuple(word), number, 0.0, "") for word, number in words.items()))
        self._readings, self._words = lexicon.readings, lexicon.entries.words
        self._sounds = np.full(0x110000, UNKNOWN, np.int32)
        self._sounds[[ord(character) for character in lexicon.alphabet]] = np.arange(len(lexicon.alphabet))

    def cut(self, text: str, weights: Array, spread: Spread = in_threads) -> Array:
        """Word numbers, with `UNKNOWN` for each character that is in no word. `weights` go by word number."""
        edges = sorted({0, *(text.find("\n", start) + 1 for start in range(0, len(text), _BATCH)), len(text)})
        batches = (text[start:stop] for start, stop in pairwise(edges))
        cuts = spread(partial(self._cut_batch, -np.log(weights / weights.sum())), batches)
        return np.concatenate([np.empty(0, np.int32), *cuts])

    def _cut_batch(self, costs: Array, text: str) -> Array:
        sounds = self._sounds[np.frombuffer(text.encode("utf-32-le"), np.int32)]
        return _viterbi(self._readings, self._words, costs, sounds)


@kernel
def _viterbi(readings: Readings, words: Array, costs: Array, sounds: Array) -> Array:
    """Works from the end, so that the best path is then read from the start."""
    size = len(sounds)
    best, word_at, next_start = np.zeros(size + 1), np.empty(size, np.int32), np.empty(size, np.int32)
    for start in range(size - 1, -1, -1):
        best[start], word_at[start], next_start[start] = best[start + 1] + 100, UNKNOWN, start + 1
        node = 0
        for end in range(start + 1, size + 1):
            node = child(readings, node, sounds[end - 1])
            if node == 0:
                break
            for entry in range(readings.entry_bounds[node], readings.entry_bounds[node + 1]):
                if costs[words[entry]] + best[end] < best[start]:
                    best[start], word_at[start], next_start[start] = costs[words[entry]] + best[end], words[entry], end
    start = length = 0
    while start < size:
        word_at[length] = word_at[start]
        start, length = next_start[start], length + 1
    return word_at[:length].copy()
