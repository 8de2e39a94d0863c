"""The scoring interface: a state and a word in, a log10 probability and a state out.

A state is a row of `state_size` integers. Element n is the n-gram of the last n + 1 words, or `MISSING` if the model
lacks it or it has no bearing on what follows. So histories that the model cannot tell apart have the same state.
"""

import numpy as np

from wenzi.core.compiled import Array, inline
from wenzi.lm.trie import MISSING, Trie, aim, backoff_of, find, first_continuation, logprob_of, narrow
from wenzi.lm.vocabulary import BOS, EOS


@inline
def state_size(trie: Trie) -> int:
    """One less than the model's order. Even a unigram model keeps the last word."""
    return max(len(trie.layout) - 1, 1)


@inline
def state_key(state: Array) -> int:
    """One number that is equal only for equal states."""
    # The longest n-gram of a state decides the shorter ones, so it and its level are enough.
    n = len(state) - 1
    while n > 0 and state[n] == MISSING:
        n -= 1
    return state[n] * len(state) + n  # type: ignore[no-any-return]


@inline
def advance(trie: Trie, state: Array, word: int, after: Array) -> float:
    """Score `word`, and write the state that follows it to `after`. A new sentence starts after </s>."""
    bigram = MISSING
    if state[0] != MISSING and len(trie.layout) > 1:
        bigram = find(trie, 1, state[0], word)
    return advance_by(trie, state, word, bigram, after)


@inline
def advance_by(trie: Trie, state: Array, word: int, bigram: int, after: Array) -> float:
    """`advance`, for a caller that has already found the bigram, or found it `MISSING`."""
    score = np.float64(logprob_of(trie, 0, word))
    ngram = bigram
    after[0] = BOS if word == EOS else word
    for n in range(1, len(trie.layout)):
        context = state[n - 1]
        if n > 1 and ngram != MISSING:  # A model that lacks an n-gram lacks every longer one that ends in it.
            ngram = MISSING if context == MISSING else find(trie, n, context, word)
        if ngram != MISSING:
            score = np.float64(logprob_of(trie, n, ngram))
        elif context != MISSING:
            score += backoff_of(trie, n - 1, context)
        if n < len(after):
            affects_next_word = ngram != MISSING and word != EOS and backoff_of(trie, n, ngram) != 0
            after[n] = ngram if affects_next_word else MISSING
    return score


@inline
def total_backoff(trie: Trie, state: Array) -> float:
    """What the state adds to the unigram score of any word that forms no bigram with it."""
    total = 0.0
    for n in range(len(state)):
        if state[n] != MISSING:
            total += backoff_of(trie, n, state[n])
    return total


@inline
def bigrams_after(trie: Trie, state: Array) -> tuple[int, int]:
    """The first of the bigrams that continue a state's last word, and where they stop."""
    if state[0] == MISSING or len(trie.layout) == 1:
        return 0, 0
    return first_continuation(trie, 0, state[0]), first_continuation(trie, 0, state[0] + 1)


@inline
def seek_bigrams(trie: Trie, states: Array, word: int, searches: Array) -> None:
    """For each state, set its search's low:high to the bigrams that continue it with `word` or a later word."""
    for row in range(len(searches)):
        aim(trie, 1, searches[row], states[row, 0], word)
    narrow(trie, 1, searches)


@inline
def matched_length(trie: Trie, state: Array, word: int) -> int:
    """The length of the longest n-gram that ends in `word`."""
    n = 1
    while n < len(trie.layout) and state[n - 1] != MISSING and find(trie, n, state[n - 1], word) != MISSING:
        n += 1
    return n
