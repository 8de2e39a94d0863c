"""Single words with which a line may begin. A language's kernel chooses among them, and these keep its best few."""

import numpy as np

from wenzi.core.compiled import Array, inline
from wenzi.lm.query import advance
from wenzi.lm.trie import Trie, logprob_of
from wenzi.search.lattice import Entries, word_at
from wenzi.search.viterbi import Trellis, insert_by_cost

FIRST_WORD = np.dtype(
    [
        ("cost", "f8"),  # The words are sorted by this, which also estimates the keys after them.
        ("keys", "i8"),
        ("entry", "i8"),
        ("channel", "f8"),  # This score and the next ones are those of the word alone.
        ("user", "f8"),
        ("lexicon", "f8"),
        ("ngram", "f8"),
    ]
)
_MOST_CONTEXT_GAIN = 3.5  # Context is not expected to take more than this off a word's unigram cost.

FirstWord = tuple[float, int, int, float, float]  # These are the first five fields, with the cost not yet the word's.


@inline
def keep_if_good(trie: Trie, entries: Entries, trellis: Trellis, best: Array, size: int, found: FirstWord) -> int:
    """Add the word's cost in context, and keep the word if it is among the best. Returns how many are kept now."""
    cost, keys, entry, channel, user = found
    word, is_full = word_at(entries, entry), size == len(best)
    cost += entries.costs[entry]
    if is_full and cost - logprob_of(trie, 0, word) - _MOST_CONTEXT_GAIN > best[-1].cost:
        return size
    ngram = advance(trie, trellis.states[0, 0], word, trellis.spare_states[0])
    if is_full and cost - ngram >= best[-1].cost:
        return size
    size = min(size + 1, len(best))
    kept = insert_by_cost(best, size - 1, cost - ngram)
    kept.keys, kept.entry = keys, entry
    kept.channel, kept.user, kept.lexicon, kept.ngram = channel, user, -entries.costs[entry], ngram
    return size
