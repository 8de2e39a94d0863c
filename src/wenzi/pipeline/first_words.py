"""Keeps the best few single words that may come first in a line."""

import numpy as np

from wenzi.core.compiled import Array, inline
from wenzi.lm.query import advance
from wenzi.lm.trie import Trie, logprob_of
from wenzi.search.lattice import Entries, word_at
from wenzi.search.viterbi import Trellis, make_room

FOUND = np.dtype([("cost", "f8"), ("keys", "i8"), ("entry", "i8")])
_MOST_GAIN = 3.5  # that context is expected to bring


@inline
def offer(trie: Trie, entries: Entries, trellis: Trellis, best: Array, size: int, found: tuple[float, int, int]) -> int:
    """Add the entry's cost in context to what was found, and keep it if it is among the best. Returns their number."""
    cost, keys, entry = found
    word, cost = word_at(entries, entry), cost + entries.costs[entry]
    if size == len(best) and cost - logprob_of(trie, 0, word) - _MOST_GAIN > best[-1].cost:
        return size
    cost -= advance(trie, trellis.states[0, 0], word, trellis.spare_states[0])
    if size < len(best) or cost < best[-1].cost:
        size = min(size + 1, len(best))
        kept = make_room(best, size - 1, cost)
        kept.keys, kept.entry = keys, entry
    return size
