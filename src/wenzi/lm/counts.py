"""Counting n-grams, by sorting the text's positions one word deeper for each order.

The positions at which an n-gram starts lie side by side. Sorting each such run by the word that comes next gives the
next order. Runs are sorted in batches that fit a processor's cache, on all cores, by NumPy's vectorised sort.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, kernel
from wenzi.core.errors import WenziError
from wenzi.core.parallel import in_threads
from wenzi.lm.ngrams import Level, above, unigrams
from wenzi.lm.vocabulary import BOS, EOS, Vocabulary

MAX_TOKENS = 2**31 - 1
_BATCH_BITS = 14


class Source(NamedTuple):
    """Sentences, each between `BOS` and `EOS`, and what one occurrence in them is worth."""

    tokens: Array
    weight: float = 1.0


class Tally(NamedTuple):
    """The occurrences of each n-gram of one level."""

    count: Array  # type: ignore[assignment]
    weight: Array  # their summed weight
    heaviest: Array  # the weight of the heaviest

    @classmethod
    def even(cls, count: Array) -> Tally:
        """Of occurrences that each weigh 1. It takes no more memory than the counts."""
        return cls(count, count, np.broadcast_to(np.float32(1), len(count)))


@dataclass(frozen=True)
class Counts:
    """What every smoother starts from."""

    vocabulary: Vocabulary
    levels: list[Level]
    tallies: list[Tally]
    closed: bool = False  # whether <unk> is impossible

    @property
    def outcomes(self) -> int:
        """How many words can be predicted. <s> never is."""
        return len(self.levels[0].words) - 1 - self.closed

    @property
    def plain(self) -> list[Array]:
        """How often each n-gram's last word was predicted from the others, whatever the weights."""
        words = self.tallies[0].count.copy()
        words[BOS] = 0
        return [words, *(tally.count for tally in self.tallies[1:])]

    @property
    def openings(self) -> list[slice]:
        """For each level, the n-grams that start with <s>."""
        openings = [slice(BOS, BOS + 1)]
        for level in self.levels[1:]:
            openings.append(slice(level.bounds[openings[-1].start], level.bounds[openings[-1].stop]))
        return openings

    @property
    def frequencies(self) -> list[Array]:
        """For each level but the last, each n-gram's share of the text."""
        total = self.tallies[0].weight.sum(dtype=np.float64)
        return [tally.weight / total for tally in self.tallies[:-1]]


class _Text(NamedTuple):
    tokens: Array
    positions: Array  # of all tokens, sorted by the n-gram that starts there
    ends: Array  # where each source ends
    weights: Array  # of each source


class _Runs(NamedTuple):
    """For each n-gram, its last word and its stretch of `_Text.positions`."""

    words: Array
    starts: Array
    counts: Array


def count(vocabulary: Vocabulary, sources: Sequence[Source], order: int) -> Counts:
    """Count all n-grams up to `order` words long."""
    ends = np.cumsum([len(source.tokens) for source in sources])
    if ends[-1] > MAX_TOKENS:
        raise WenziError(f"{ends[-1]:,} words are past the limit of {MAX_TOKENS:,}; train on part of the text")
    tokens = np.concatenate([source.tokens for source in sources]) if len(sources) > 1 else sources[0].tokens
    levels = [unigrams(len(vocabulary))]
    positions, starts, counts = _group_by_word(tokens, len(vocabulary))
    text = _Text(tokens, positions, ends, np.array([source.weight for source in sources], np.float32))
    runs, branches = _Runs(levels[0].words, starts, counts), []
    tallies = [_tally(text, runs)]
    for depth in range(1, order):
        runs, fanout = _deepen(text, runs, depth)
        branches.append((runs.words, fanout))
        tallies.append(_tally(text, runs))
    text = runs = positions = fanout = None  # type: ignore[assignment]  # their memory is needed for the suffixes
    while branches:
        levels.append(above(levels[-1], *branches.pop(0)))
    return Counts(vocabulary, levels, tallies)


def count_of_counts(counts: Array, highest: int) -> Array:
    """n(r) for r from 0 to `highest`."""
    return np.array([np.count_nonzero(counts == r) for r in range(highest + 1)])


def _deepen(text: _Text, runs: _Runs, depth: int) -> tuple[_Runs, Array]:
    """Split each run by the word `depth` places on. Returns the new runs, and how many each old one gave."""

    def split(edges: tuple[int, int]) -> tuple[Array, ...]:
        batch = _Runs(*(column[slice(*edges)] for column in runs))
        shift = int(batch.counts.sum()).bit_length()
        keys, positions = _sort_keys(text, batch, depth, shift)
        keys.sort()
        return _split_runs(text, batch, keys, positions, shift)

    # A batch is one long run, or short runs that start close together. Either way, its keys fit 63 bits.
    cut = (np.diff(runs.starts >> _BATCH_BITS) > 0) | (runs.counts[1:] > 1 << _BATCH_BITS)
    edges = [0, *(np.flatnonzero(cut) + 1).tolist(), len(runs.words)]
    columns = [bytearray() for _ in range(4)]  # these grow in place
    for parts in in_threads(split, pairwise(edges)):
        for column, part in zip(columns, parts, strict=True):
            column += part.data
    words, starts, counts, fanout = (np.frombuffer(column, np.int32) for column in columns)
    return _Runs(words, starts, counts), fanout


def _tally(text: _Text, runs: _Runs) -> Tally:
    if (text.weights == 1).all():
        return Tally.even(runs.counts)
    tally = Tally(runs.counts, *np.zeros((2, len(runs.counts)), np.float32))
    _weigh(text, runs, tally)
    return tally


@kernel
def _group_by_word(tokens: Array, size: int) -> tuple[Array, Array, Array]:
    """A counting sort: the positions in order of their word, and each word's start and count."""
    counts, starts = np.zeros(size, np.int32), np.zeros(size, np.int32)
    for token in tokens:
        counts[token] += 1
    for word in range(1, size):
        starts[word] = starts[word - 1] + counts[word - 1]
    positions, free = np.empty(len(tokens), np.int32), starts.copy()
    for position, token in enumerate(tokens):
        positions[free[token]] = position
        free[token] += 1
    return positions, starts, counts


@kernel
def _sort_keys(text: _Text, runs: _Runs, depth: int, shift: int) -> tuple[Array, Array]:
    """The positions of runs that go on, and for each a key: its run, the next word, and its own index."""
    keys = np.empty(runs.counts.sum(), np.int64)
    positions, size = np.empty(len(keys), np.int32), 0
    for run in range(len(runs.words)):
        if runs.words[run] != EOS:
            group = size << 31
            for position in text.positions[runs.starts[run] : runs.starts[run] + runs.counts[run]]:
                keys[size], positions[size] = group, position
                size += 1
    for index in range(size):  # a loop of its own, so that many reads of the text are under way at once
        keys[index] = (keys[index] | text.tokens[positions[index] + depth]) << shift | index
    return keys[:size], positions


@kernel
def _split_runs(text: _Text, runs: _Runs, keys: Array, positions: Array, shift: int) -> tuple[Array, ...]:
    """Put the positions back in the order of the sorted keys, and start a new run at each new word."""
    words, starts = np.empty(len(keys), np.int32), np.empty(len(keys), np.int32)
    counts, fanout = np.zeros(len(keys), np.int32), np.zeros(len(runs.words), np.int32)
    taken, last, previous = 0, -1, -1
    for run in range(len(runs.words)):
        if runs.words[run] != EOS:
            for slot in range(runs.starts[run], runs.starts[run] + runs.counts[run]):
                key = keys[taken]
                taken += 1
                text.positions[slot] = positions[key & ((1 << shift) - 1)]
                if key >> shift != previous:
                    last, previous = last + 1, key >> shift
                    words[last], starts[last] = previous & MAX_TOKENS, slot
                    fanout[run] += 1
                counts[last] += 1
    return words[: last + 1].copy(), starts[: last + 1].copy(), counts[: last + 1].copy(), fanout


@kernel
def _weigh(text: _Text, runs: _Runs, tally: Tally) -> None:
    """Positions ascend within a run, so one walk along the sources finds the source of each."""
    for run in range(len(runs.words)):
        source, total = 0, 0.0
        for position in text.positions[runs.starts[run] : runs.starts[run] + runs.counts[run]]:
            while position >= text.ends[source]:
                source += 1
            total += text.weights[source]
            tally.heaviest[run] = max(tally.heaviest[run], text.weights[source])
        tally.weight[run] = total
