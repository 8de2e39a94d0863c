"""The words with which the input may start, best first."""

import numpy as np

from wenzi.core.compiled import Array, kernel, widen
from wenzi.lexicon.index import Words
from wenzi.lm.trie import Trie
from wenzi.pipeline.decoder import Search
from wenzi.pipeline.first_words import FOUND, offer

_KEY_COST = 0.4  # what a key that is left over will cost, beyond the channel's rough estimate
_WHOLE_BONUS = 2.0
_CORRECTION_WEIGHT = 1.5  # so that even a rare word, typed exactly, comes before a slip


@kernel
def openings(trie: Trie, words: Words, search: Search, spans: Array, arcs: Array, n: int) -> Array:
    """The best `n`, by their own cost in context and an estimate for the keys after them."""
    best, size, last = np.empty(n, FOUND), 0, arcs[-1].end - 1
    for number in range(len(arcs) - 1, -1, -1):
        arc = arcs[number]
        if arc.end > last or arcs[number + 1].end == arc.end:
            continue
        rest = arc.slack - arc.past - _KEY_COST * arc.keys - _WHOLE_BONUS * (arc.end == last)
        for span in spans[search.bounds[arc.end] : search.bounds[arc.end + 1]]:
            cost = rest + span.cost + (0 if span.exact else _CORRECTION_WEIGHT * (span.cost + arc.slack))
            for entry in range(span.first, span.stop if span.start == 0 else 0):
                size = offer(trie, words.entries, search.trellis, best, size, (cost, widen(arc.keys), entry))
    return best[:size]
