"""Both passes in one call, for the tagger and the segmenter. They search many sentences as one, and rescore nothing."""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, kernel
from wenzi.lm.trie import Trie
from wenzi.lm.vocabulary import BOS
from wenzi.search.astar import NBestOptions, best_paths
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
    paths, steps = _search(trie, lattice, trellis, np.array([[BOS]]), NBestOptions(n))
    return [Labelling(cost, *steps[:, first:stop]) for cost, first, stop in paths]


@kernel
def _search(
    trie: Trie, lattice: Lattice, trellis: Trellis, histories: Array, options: NBestOptions
) -> tuple[list[tuple[float, int, int]], Array]:
    begin(trie, trellis, histories)
    for position in range(1, len(lattice.keys)):
        extend(trie, lattice, trellis, position)
    steps = [(0, 0, 0, 0)][:0]
    paths = best_paths(trie, lattice, trellis, ((len(lattice.keys) - 1, 0.0),), options, steps)
    columns = np.empty((2, len(steps)), np.int32)
    for number, (_, end, entry, _) in enumerate(steps):
        columns[0, number], columns[1, number] = end, entry
    return [(path.cost, path.first, path.stop) for path in paths], columns
