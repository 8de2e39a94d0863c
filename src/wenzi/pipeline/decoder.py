"""The compiled path from a channel's arcs to the best paths, for a batch of lines in one call."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, enlarged, kernel, widen
from wenzi.lexicon.index import Words
from wenzi.lexicon.match import REACH, Walks, add_spans, new_walks, walk_on, width_at
from wenzi.lm.trie import Trie
from wenzi.lm.vectors.model import Vectors
from wenzi.search.astar import Step, Wanted, best_paths
from wenzi.search.lattice import SPAN, Lattice
from wenzi.search.reorder import costs_of, take_cheapest
from wenzi.search.viterbi import Beam, Trellis, begin, extend, new_trellis

Found = tuple[int, float, float, int]  # a path's line, its cost, the typing's part of that, and where its steps stop


class Batch(NamedTuple):
    arcs: Array  # each line's are sorted by their end, and some end at every position
    bounds: Array  # of each line's arcs
    histories: Array  # for each line
    topics: Array  # for each line, the words before it
    open_costs: Array  # for each line, of stopping before the last position, whose arcs close the clause


class Search(NamedTuple):
    """The state of a search of one line. `bounds` and `keys` are those of its lattice."""

    walks: Walks
    bounds: Array
    keys: Array
    trellis: Trellis
    width: float


def new_search(trie: Trie, positions: int, beam: Beam, reach: int = REACH) -> Search:
    """No arc is as long as `reach` positions."""
    bounds, keys = np.zeros((2, positions + 1), np.int64)
    return Search(
        new_walks(min(positions, reach), 2 * beam.size + 32),
        bounds,
        keys,
        new_trellis(trie, positions, beam),
        beam.width,
    )


def no_spans() -> Array:
    return np.empty(256, SPAN)


def cut(paths: list[Found], steps: list[Step]) -> Iterator[tuple[int, float, float, list[Step]]]:
    """Each path that `decode` gave, with its own steps."""
    start = 0
    for line, cost, typing, stop in paths:
        yield line, cost, typing, steps[start:stop]
        start = stop


class Models(NamedTuple):
    trie: Trie
    words: Words
    vectors: Vectors


@kernel
def decode(
    models: Models, batch: Batch, search: Search, spans: Array, known: int, wanted: Wanted
) -> tuple[list[Found], list[Step], Array]:
    """Each line's best paths, all their steps, and the spans.

    If `search` and `spans` are those of a line that had the same first `known` arcs, the work on those is kept.
    """
    (trie, words, vectors), trellis = models, search.trellis
    paths, steps = [(0, 0.0, 0.0, 0)][:0], [(0, 0, 0, 0)][:0]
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
        ends, listed = ((end, 0.0), (end - 1, batch.open_costs[line])), [(0, 0, 0, 0)][:0]
        found = best_paths(trie, lattice, trellis, ends, wanted, listed)
        costs = costs_of(vectors, lattice, batch.topics[line], found, listed, wanted)
        for _ in range(min(wanted.n, len(found))):
            (number, cost), typing = take_cheapest(costs), 0.0
            for step in range(found[number - 1][1] if number else 0, found[number][1]):
                steps.append(listed[step])
                typing += spans[listed[step][3]].cost
            paths.append((line, cost, typing, len(steps)))
    return paths, steps, spans
