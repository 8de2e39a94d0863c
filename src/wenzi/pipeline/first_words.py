"""Single words with which a line may begin. A language's kernel chooses among them, and these keep its best few."""

import numpy as np

from wenzi.core.compiled import Array, inline
from wenzi.lm.query import advance_by, bigrams_after
from wenzi.lm.trie import MISSING, Trie, logprob_of, seek_near, word_of
from wenzi.search.lattice import Entries, seek_entry, word_at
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

Homophones = tuple[int, int]  # These are the entries first:stop, which are sorted by word and then by cost.
Found = tuple[float, int, float, float]  # These are the cost, keys, channel and user fields that they share.


@inline
def keep_best(
    trie: Trie, entries: Entries, trellis: Trellis, best: Array, size: int, homophones: Homophones, found: Found
) -> int:
    """Add each word's cost in context, and keep those that are among the best. Returns how many are kept now."""
    (entry, stop), (shared_cost, keys, channel, user) = homophones, found
    state = trellis.states[0, 0]
    bigram, last_bigram = bigrams_after(trie, state)
    while entry < stop:
        word, cost = word_at(entries, entry), shared_cost + entries.costs[entry]
        limit = best[-1].cost if size == len(best) else np.inf
        ngram = -np.inf
        if cost - logprob_of(trie, 0, word) - _MOST_CONTEXT_GAIN <= limit:
            if bigram < last_bigram and word_of(trie, 1, bigram) < word:
                bigram = seek_near(trie, 1, bigram, last_bigram, word)
            is_bigram = bigram < last_bigram and word_of(trie, 1, bigram) == word
            ngram = advance_by(trie, state, word, bigram if is_bigram else MISSING, trellis.spare_states[0])
        if cost - ngram >= limit:  # Further entries of the same word cost still more.
            entry = seek_entry(entries, entry + 1, stop, word + 1)
            continue
        size = min(size + 1, len(best))
        kept = insert_by_cost(best, size - 1, cost - ngram)
        kept.keys, kept.entry = keys, entry
        kept.channel, kept.user, kept.lexicon, kept.ngram = channel, user, -entries.costs[entry], ngram
        entry += 1
    return size
