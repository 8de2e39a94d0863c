"""Aligns words by EM: IBM Model 1 and then an HMM, in both directions at once.

A link is counted by the product of its two posteriors, which makes the directions agree (Liang, Taskar and Klein 2006).
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, kernel, routine
from wenzi.learning.em import climb

_NULL = 0.15  # the chance that a word has no source
_JUMP = 7  # longer jumps are alike
_ROUNDS = 4
THRESHOLD = 0.4  # of the mean posterior, for a link


class Side(NamedTuple):
    words: Array
    bounds: Array  # of each sentence's

    @classmethod
    def of(cls, sentences: Sequence[Sequence[int]]) -> Side:
        return cls(np.array([word for words in sentences for word in words]), np.cumsum([0, *map(len, sentences)]))


class Direction(NamedTuple):
    """How one side's words come from the other's: as probabilities, or as expected counts."""

    pairs: Array
    nulls: Array  # of each word
    jumps: Array  # from -_JUMP to _JUMP


def align(english: Sequence[Sequence[int]], chinese: Sequence[Sequence[int]]) -> list[Array]:
    """For each pair of sentences, whether each English word is linked to each Chinese one."""
    sides = Side.of(english), Side.of(chinese)
    keys = [
        np.add.outer(np.left_shift(ours, 32), theirs).ravel() for ours, theirs in zip(english, chinese, strict=True)
    ]
    pairs, cells = np.unique(np.concatenate(keys), return_inverse=True)
    sources, posteriors = (pairs & 0xFFFFFFFF, pairs >> 32), np.empty(len(cells), np.float32)

    def step(models: tuple[Direction, ...], is_hmm: bool) -> tuple[tuple[Direction, ...], float]:
        counts = tuple(Direction(*(np.full(len(part), 1e-9) for part in model)) for model in models)
        log = _expect(sides, cells, models, counts, posteriors)
        return tuple(_maximise(*each, is_hmm) for each in zip(counts, sources, strict=True)), log

    sizes = [side.words.max() + 1 for side in sides]
    models = tuple(
        Direction(np.full(len(pairs), 1 / size), np.full(size, 1 / size), np.ones(2 * _JUMP + 1)) for size in sizes
    )
    models, _ = climb(lambda each: step(each, False), models, _ROUNDS, 0)
    climb(lambda each: step(each, True), models, _ROUNDS + 2, 0)
    links = np.split(posteriors > THRESHOLD, np.cumsum(list(map(len, keys)))[:-1])
    return [own.reshape(len(words), -1) for own, words in zip(links, english, strict=True)]


def _maximise(counts: Direction, sources: Array, is_hmm: bool) -> Direction:
    """A source word's total gets a little more, so that a rare word does not collect all the links of its sentence."""
    jumps = counts.jumps + 1 if is_hmm else np.ones(len(counts.jumps))
    pairs = counts.pairs / (np.bincount(sources, counts.pairs)[sources] + 0.1)
    return Direction(pairs, counts.nulls / counts.nulls.sum(), jumps / jumps.sum())


@kernel
def _expect(
    sides: tuple[Side, Side],
    cells: Array,
    models: tuple[Direction, ...],
    counts: tuple[Direction, ...],
    posteriors: Array,
) -> float:
    """Adds to the counts, notes each cell's mean posterior, and gives the log likelihood of both directions."""
    first, log = 0, 0.0
    for number in range(len(sides[0].bounds) - 1):
        english = sides[0].words[sides[0].bounds[number] : sides[0].bounds[number + 1]]
        chinese = sides[1].words[sides[1].bounds[number] : sides[1].bounds[number + 1]]
        own = cells[first : first + len(english) * len(chinese)].reshape(len(english), len(chinese))
        forward, ours = _posteriors(own, english, models[0], counts[0])
        backward, theirs = _posteriors(own.T, chinese, models[1], counts[1])
        for i, j in np.ndindex(own.shape):
            posteriors[first + i * len(chinese) + j] = (forward[i, j] + backward[j, i]) / 2
            for direction in counts:
                direction.pairs[own[i, j]] += forward[i, j] * backward[j, i]
        first, log = first + own.size, log + ours + theirs
    return log


@routine
def _posteriors(cells: Array, words: Array, model: Direction, counts: Direction) -> tuple[Array, float]:
    """Of each word's source, by forward-backward. A state is the last source, from 1, or 0 for none."""
    size, states = len(words), cells.shape[1] + 1
    steps, forward, log = np.zeros((states, states)), np.zeros((size + 1, states)), 0.0
    for old in range(states):
        for new in range(1, states):
            steps[old, new] = model.jumps[min(max(new - old, -_JUMP), _JUMP) + _JUMP]
        steps[old] *= (1 - _NULL) / steps[old].sum()
    forward[0, 0], scales = 1, np.empty(size)
    for place in range(size):
        forward[place + 1] = forward[place] * _NULL * model.nulls[words[place]]
        for old, new in np.ndindex(states, states - 1):
            forward[place + 1, new + 1] += forward[place, old] * steps[old, new + 1] * model.pairs[cells[place, new]]
        scales[place] = forward[place + 1].sum()
        forward[place + 1] /= scales[place]
        log += np.log10(scales[place])
    posteriors, backward = np.zeros((size, states - 1)), np.ones(states)
    for place in range(size - 1, -1, -1):
        earlier = backward * _NULL * model.nulls[words[place]] / scales[place]
        counts.nulls[words[place]] += (earlier * forward[place]).sum()
        for old, new in np.ndindex(states, states - 1):
            onward = steps[old, new + 1] * model.pairs[cells[place, new]] * backward[new + 1] / scales[place]
            earlier[old] += onward
            posteriors[place, new] += forward[place, old] * onward
            counts.jumps[min(max(new + 1 - old, -_JUMP), _JUMP) + _JUMP] += forward[place, old] * onward
        backward = earlier
    return posteriors, log
