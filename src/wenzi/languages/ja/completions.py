"""The words whose reading the input is the start of, best first."""

import numpy as np

from wenzi.core.compiled import Array, kernel, widen
from wenzi.lexicon.index import Words
from wenzi.lexicon.match import row_of
from wenzi.lm.trie import Trie
from wenzi.pipeline.decoder import Search
from wenzi.pipeline.first_words import FOUND, offer

_RAREST = 6.5  # the cost of the rarest word that is worth suggesting
_LEAST_SOUNDS = 2
_MOST_TYPED = 2.5  # allows an unfinished last mora, and no slip


@kernel
def completions(trie: Trie, words: Words, search: Search, spans: Array, arcs: Array, n: int) -> Array:
    """Nodes are numbered breadth first, so those below a node lie in one stretch for each depth."""
    best, size, last, readings = np.empty(n, FOUND), 0, arcs[-1].end - 1, words.readings
    for walk in search.walks.rows[row_of(search.walks, last), : search.walks.sizes[row_of(search.walks, last)]]:
        if walk.start or walk.depth < _LEAST_SOUNDS or walk.typed > _MOST_TYPED or walk.node >= len(readings.sounds):
            continue
        low, high = widen(readings.child_bounds[walk.node]), widen(readings.child_bounds[walk.node + 1])
        while low < high:
            for node in range(low, high):
                for entry in range(
                    readings.entry_bounds[node], readings.entry_bounds[node + 1] * (words.here[node] < _RAREST)
                ):
                    size = offer(
                        trie, words.entries, search.trellis, best, size, (walk.typed + 0.0, widen(arcs[-1].keys), entry)
                    )
            low, high = widen(readings.child_bounds[low]), widen(readings.child_bounds[high])
    return best[:size]
