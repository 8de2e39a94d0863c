"""Both passes in one call, for the tagger and the segmenter. They search many sentences as one, and rescore nothing."""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, kernel, routine
from wenzi.lm.trie import MISSING, Trie
from wenzi.lm.vocabulary import BOS
from wenzi.search.astar import NBestOptions, best_paths, keys_of_step
from wenzi.search.lattice import Lattice
from wenzi.search.viterbi import Beam, Trellis, begin, extend, new_trellis, pass_through


class Labelling(NamedTuple):
    """A path, as the entry of each step and the place in the input where that step ends."""

    cost: float
    ends: Array
    entries: Array


def search(trie: Trie, lattice: Lattice, beam: Beam, n: int = 1) -> list[Labelling]:
    """The best paths from the start of a sentence to the last position. </s> may part many sentences."""
    trellis = new_trellis(trie, len(lattice.keys), beam)
    trellis.widths[:] = beam.width
    found = _search(trie, lattice, trellis, np.array([[BOS]]), NBestOptions(n))
    return [Labelling(cost, *steps) for cost, steps in found]


@routine
def best_path(trie: Trie, lattice: Lattice, beam: Beam) -> tuple[Array, Array]:
    """The ends and entries of the best path alone. It needs no second pass, and scores only where it has rivals."""
    size = len(lattice.keys)
    trellis, steps = new_trellis(trie, size, beam), np.empty((2, size), np.int32)
    _fill(trie, lattice, trellis, beam, np.zeros(size, np.bool_), np.full((1, 1), BOS))
    first = _trace_back(lattice, trellis, steps)
    return steps[0, first:], steps[1, first:]


@inline
def _fill(trie: Trie, lattice: Lattice, trellis: Trellis, beam: Beam, is_crossed: Array, histories: Array) -> None:
    for position in range(len(is_crossed)):
        trellis.widths[position] = beam.width
        for number in range(lattice.bounds[position], lattice.bounds[position + 1]):
            for inside in range(lattice.spans[number].start + 1, position):
                is_crossed[inside] = True
    begin(trie, trellis, histories)
    for position in range(1, len(is_crossed)):
        is_reached = lattice.bounds[position] < lattice.bounds[position + 1]
        if is_reached and (is_crossed[position] or not pass_through(trie, lattice, trellis, position)):
            extend(trie, lattice, trellis, position)


@inline
def _trace_back(lattice: Lattice, trellis: Trellis, steps: Array) -> int:
    """Write the ends and the entries at the back of two rows, and return where they start."""
    first, position, rank = len(lattice.keys), len(lattice.keys) - 1, 0
    while position:
        hypothesis = trellis.hypotheses[position, rank]
        first -= 1
        steps[0, first], steps[1, first] = position, hypothesis.entry
        position, rank = lattice.spans[hypothesis.span].start, hypothesis.back
    return first


@kernel
def _search(
    trie: Trie, lattice: Lattice, trellis: Trellis, histories: Array, options: NBestOptions
) -> list[tuple[float, Array]]:
    begin(trie, trellis, histories)
    for position in range(1, len(lattice.keys)):
        extend(trie, lattice, trellis, position)
    end = len(lattice.keys) - 1
    paths, partials = best_paths(trie, lattice, trellis, ((end, 0.0),), options)
    found = []
    for path in paths:
        steps, size, step = np.empty((2, end), np.int32), 0, path.first
        while partials[step].rest != MISSING:
            start, stop = keys_of_step(lattice, partials, step)
            if start < stop:
                steps[0, size], steps[1, size] = stop, partials[step].entry
                size += 1
            step = partials[step].rest
        found.append((path.cost, steps[:, :size]))
    return found
