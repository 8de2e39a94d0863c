"""The words whose reading begins with the input, best first."""

import numpy as np

from wenzi.core.compiled import Array, kernel, widen
from wenzi.lexicon.index import Index, stored_at
from wenzi.lexicon.match import row_of
from wenzi.lm.trie import Trie
from wenzi.pipeline.first_words import FIRST_WORD, keep_best
from wenzi.pipeline.kernel import Workspace

_MOST_WORD_COST = 6.5  # A rarer word is not worth suggesting.
_LEAST_SOUNDS = 2
_MOST_CHANNEL_COST = 2.5  # This allows an unfinished last mora, and no slip.


@kernel
def completions(trie: Trie, index: Index, workspace: Workspace, spans: Array, arcs: Array, n: int) -> Array:
    """Nodes are numbered breadth first, so those below a node lie in one stretch for each depth."""
    best, size = np.empty(n, FIRST_WORD), 0
    readings, keys = index.readings, widen(arcs[-1].keys)
    row = row_of(workspace.walks, arcs[-1].end - 1)
    for walk in workspace.walks.rows[row, : workspace.walks.sizes[row]]:
        is_stored = walk.node < len(readings.sounds)
        if not is_stored or walk.start > 0 or walk.depth < _LEAST_SOUNDS or walk.channel_cost > _MOST_CHANNEL_COST:
            continue
        cost = np.float64(walk.channel_cost)
        found = cost, keys, -cost, 0.0
        low, high = widen(readings.child_bounds[walk.node]), widen(readings.child_bounds[walk.node + 1])
        while low < high:
            for node in range(low, high):
                if index.node_costs[node] < _MOST_WORD_COST:
                    size = keep_best(trie, index.entries, workspace.trellis, best, size, stored_at(index, node), found)
            low, high = widen(readings.child_bounds[low]), widen(readings.child_bounds[high])
    return best[:size]
