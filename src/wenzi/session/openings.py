"""The words with which the input may start, best first."""

import numpy as np

from wenzi.compiled import Array, kernel
from wenzi.decoder import Search
from wenzi.lm.query import advance
from wenzi.lm.trie import Trie, logprob_of
from wenzi.search.lattice import Entries, word_at
from wenzi.search.viterbi import make_room

OPENING = np.dtype([("cost", "f8"), ("keys", "i8"), ("entry", "i8")])
_KEY_COST = 0.4  # what a key that is left over will cost, beyond the channel's rough estimate
_WHOLE_BONUS = 2.0
_CORRECTION_WEIGHT = 2.5  # so that even a rare word, typed exactly, comes before a slip
_MOST_GAIN = 3.5  # that context is expected to bring


@kernel
def openings(trie: Trie, entries: Entries, search: Search, spans: Array, arcs: Array, n: int) -> Array:
    """The best `n`, by their own cost in context and an estimate for the keys after them."""
    best, size, last, trellis = np.empty(n, OPENING), 0, arcs[-1].end - 1, search.trellis
    for number in range(len(arcs) - 1, -1, -1):
        arc = arcs[number]
        if arc.end > last or arcs[number + 1].end == arc.end:
            continue
        rest = arc.slack - arc.past - _KEY_COST * arc.keys
        for span in spans[search.bounds[arc.end] : search.bounds[arc.end + 1]]:
            cost = rest + span.cost * (1 if span.exact else _CORRECTION_WEIGHT) - _WHOLE_BONUS * (arc.end == last)
            for entry in range(span.first, span.stop if span.start == 0 else 0):
                word, own = word_at(entries, entry), cost + entries.costs[entry]
                if size == n and own - logprob_of(trie, 0, word) - _MOST_GAIN > best[-1].cost:
                    continue
                own -= advance(trie, trellis.states[0, 0], word, trellis.spare_states[0])
                if size < n or own < best[-1].cost:
                    size = min(size + 1, n)
                    kept = make_room(best, size - 1, own)
                    kept.keys, kept.entry = arc.keys, entry
    return best[:size]
