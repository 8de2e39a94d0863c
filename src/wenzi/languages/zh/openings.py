"""The words with which the input may start, best first."""

import numpy as np

from wenzi.core.compiled import Array, kernel, widen
from wenzi.lexicon.index import Index
from wenzi.lm.trie import Trie
from wenzi.pipeline.first_words import FIRST_WORD, keep_best
from wenzi.pipeline.kernel import Workspace

_KEY_COST = 0.4  # A key that is left over will cost this much more than the channel's rough estimate.
_WHOLE_BONUS = 2.0  # A word that leaves no key gains this.
_CORRECTION_WEIGHT = 1.5  # A slip is charged again by this, so that even a rare word comes before it.


@kernel
def openings(trie: Trie, index: Index, workspace: Workspace, spans: Array, arcs: Array, n: int) -> Array:
    """The best `n`, by their own cost in context and an estimate for the keys after them."""
    best, size = np.empty(n, FIRST_WORD), 0
    last_position = arcs[-1].end - 1  # The arcs after it only close the clause.
    for number in range(len(arcs) - 2, -1, -1):
        arc = arcs[number]
        if arcs[number + 1].end == arc.end:  # One arc stands for each position.
            continue
        rest_cost = arc.slack - arc.past - _KEY_COST * arc.keys
        if arc.end == last_position:
            rest_cost -= _WHOLE_BONUS
        for span in spans[workspace.bounds[arc.end] : workspace.bounds[arc.end + 1]]:
            if span.start > 0:
                continue
            typing_cost = span.channel_cost + span.tone_cost
            cost = rest_cost + span.cost
            if not span.exact:
                cost += _CORRECTION_WEIGHT * (typing_cost + arc.slack)
            homophones = widen(span.first), widen(span.stop)
            found = cost, widen(arc.keys), -typing_cost, span.user_bonus
            size = keep_best(trie, index.entries, workspace.trellis, best, size, homophones, found)
    return best[:size]
