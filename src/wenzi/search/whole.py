"""Both passes in one call, for the tagger and the segmenter. They search many sentences as one, and rescore nothing."""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, kernel
from wenzi.lm.trie import MISSING, Trie
from wenzi.lm.vocabulary import BOS
from wenzi.search.astar import NBestOptions, best_paths, keys_of_step
from wenzi.search.lattice import Lattice
from wenzi.search.viterbi import Beam, Trellis, begin, extend, new_trellis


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
