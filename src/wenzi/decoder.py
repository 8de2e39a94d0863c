"""The compiled path from a channel's arcs to the best paths, for a batch of lines in one call."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wenzi.compiled import Array, enlarged, kernel, widen
from wenzi.lexicon.match import Walks, add_spans, new_walks, walk_on, width_at
from wenzi.lexicon.words import Words
from wenzi.lm.trie import Trie
from wenzi.search.astar import Step, Wanted, best_paths
from wenzi.search.lattice import SPAN, Lattice
from wenzi.search.viterbi import Beam, Trellis, begin, extend, new_trellis


class Batch(NamedTuple):
    arcs: Array  # each line's are sorted by their end, and some end at every position
    bounds: Array  # of each line's arcs
    histories: Array  # for each line
    open_costs: Array  # for each line, of stopping before the last position, whose arcs close the clause


class Search(NamedTuple):
    """The state of a search of one line. `bounds` and `keys` are those of its lattice."""

    walks: Walks
    bounds: Array
    keys: Array
    trellis: Trellis
    width: float


def new_search(trie: Trie, positions: int, beam: Beam) -> Search:
    bounds, keys = np.zeros((2, positions + 1), np.int64)
    return Search(
        new_walks(positions, 2 * beam.size + 32), bounds, keys, new_trellis(trie, positions, beam), beam.width
    )


def no_spans() -> Array:
    return np.empty(256, SPAN)


def cut(paths: list[tuple[int, float, int]], steps: list[Step]) -> Iterator[tuple[int, float, list[Step]]]:
    """The line, cost and steps of each path that `decode` gave."""
    start = 0
    for line, cost, stop in paths:
        yield line, cost, steps[start:stop]
        start = stop


@kernel
def decode(
    trie: Trie, words: Words, batch: Batch, search: Search, spans: Array, known: int, wanted: Wanted
) -> tuple[list[tuple[int, float, int]], list[Step], Array]:
    """Each line's best paths, as (line, cost, the number of steps up to its last); all their steps; and the spans.

    If `search` and `spans` are those of a line that had the same first `known` arcs, the work on those is kept.
    """
    paths, steps, trellis = [(0, 0.0, 0)][:0], [(0, 0, 0, 0)][:0], search.trellis
    for line in range(len(batch.histories)):
        arcs, stop = batch.arcs[batch.bounds[line] : batch.bounds[line + 1]], known
        if known == 0:
            trellis.widths[0], search.walks.sizes[0] = search.width, 0
            begin(trie, trellis, batch.histories[line])
        while stop < len(arcs):
            first, position = stop, widen(arcs[stop].end)
            while stop < len(arcs) and arcs[stop].end == position:
                stop += 1
            search.keys[position], trellis.widths[position] = arcs[first].keys, width_at(arcs[first], search.width)
            needed = walk_on(words, arcs[first:stop], search.walks, trellis, trellis.widths[position])
            if search.bounds[position] + needed > len(spans):
                spans = enlarged(spans, 2 * len(spans) + needed)
            lattice = Lattice(words.entries, spans, search.bounds, search.keys)
            add_spans(words, search.walks, lattice, trellis, position, position + 1 == arcs[-1].end)
            extend(trie, lattice, trellis, position)
        lattice = Lattice(words.entries, spans, search.bounds, search.keys)
        end = widen(arcs[-1].end)
        for cost, size in best_paths(
            trie, lattice, trellis, ((end, 0.0), (end - 1, batch.open_costs[line])), wanted, steps
        ):
            paths.append((line, cost, size))
    return paths, steps, spans
