"""The compiled path from a channel's arcs to the best paths, for a batch of lines in one call."""

from typing import NamedTuple

from wenzi.compiled import Array, kernel
from wenzi.lexicon.match import match
from wenzi.lexicon.table import Readings
from wenzi.lm.trie import Trie
from wenzi.search.astar import Step, best_paths
from wenzi.search.lattice import Entries, length
from wenzi.search.viterbi import Beam, begin, extend, new_trellis


class Batch(NamedTuple):
    arcs: Array
    bounds: Array  # of each line's arcs
    histories: Array  # for each line


@kernel
def decode(
    trie: Trie, readings: Readings, entries: Entries, batch: Batch, beam: Beam, n: int
) -> tuple[list[tuple[int, float, int]], list[Step]]:
    """Each line's `n` best paths, as (line, cost, the number of steps up to its last), and the steps of them all."""
    paths, steps = [(0, 0.0, 0)][:0], [(0, 0, 0)][:0]
    for line in range(len(batch.histories)):
        lattice = match(readings, entries, batch.arcs[batch.bounds[line] : batch.bounds[line + 1]])
        trellis = new_trellis(trie, length(lattice) + 1, beam)
        begin(trie, trellis, batch.histories[line])
        for position in range(1, length(lattice) + 1):
            extend(trie, lattice, trellis, position)
        for cost, stop in best_paths(trie, lattice, trellis, length(lattice), n, steps):
            paths.append((line, cost, stop))
    return paths, steps
