"""Both passes in one call, for a lattice that is made beforehand."""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, kernel
from wenzi.lm.trie import Trie
from wenzi.lm.vocabulary import BOS
from wenzi.search.astar import Wanted, best_paths
from wenzi.search.lattice import Lattice
from wenzi.search.viterbi import Beam, Trellis, begin, extend, new_trellis


class Route(NamedTuple):
    cost: float
    ends: Array  # of each step, in keys
    entries: Array


def search(trie: Trie, lattice: Lattice, beam: Beam, n: int = 1, histories: Array | None = None) -> list[Route]:
    """The best paths to the last position, by default from the start of a sentence. </s> may part many sentences."""
    trellis = new_trellis(trie, len(lattice.keys), beam)
    trellis.widths[:] = beam.width
    paths, steps = _search(trie, lattice, trellis, np.array([[BOS]]) if histories is None else histories, Wanted(n))
    starts = [0, *(stop for _, stop in paths)]
    return [Route(cost, *steps[:, start:stop]) for start, (cost, stop) in zip(starts, paths, strict=False)]


@kernel
def _search(
    trie: Trie, lattice: Lattice, trellis: Trellis, histories: Array, wanted: Wanted
) -> tuple[list[tuple[float, int]], Array]:
    begin(trie, trellis, histories)
    for position in range(1, len(lattice.keys)):
        extend(trie, lattice, trellis, position)
    steps = [(0, 0, 0, 0)][:0]
    paths = best_paths(trie, lattice, trellis, ((len(lattice.keys) - 1, 0.0),), wanted, steps)
    columns = np.empty((2, len(steps)), np.int32)
    for number, (_, end, entry, _) in enumerate(steps):
        columns[0, number], columns[1, number] = end, entry
    return paths, columns
