"""Scores long texts, one order at a time.

Waiting for memory is nearly all the work. So the words are taken in the order of their contexts, which reads the model
from front to back, and many searches advance together.
"""

import numpy as np

from wenzi.core.compiled import Array, kernel, widen
from wenzi.lm.trie import MISSING, SEARCH, Trie, aim, backoff_of, logprob_of, narrow, word_of
from wenzi.lm.vocabulary import BOS, EOS

_TOGETHER = 128


def score_tokens(trie: Trie, tokens: Array) -> Array:
    """The log10 probability of each word of whole sentences, and 0 for each `BOS`."""
    scores, ngrams = _unigram_scores(trie, tokens), tokens.copy()  # the n-gram that ends at each position
    for n in range(1, len(trie.layout)):
        queries = queries_of(tokens, ngrams)
        queries.sort()
        lengthen(trie, n, queries, tokens, ngrams, scores)
    return scores


def sentence_totals(tokens: Array, scores: Array) -> Array:
    return np.add.reduceat(scores, np.flatnonzero(tokens == BOS), dtype=np.float64)


@kernel
def _unigram_scores(trie: Trie, tokens: Array) -> Array:
    scores = np.empty(len(tokens), np.float32)
    for position, word in enumerate(tokens):
        scores[position] = 0 if word == BOS else logprob_of(trie, 0, widen(word))
    return scores


@kernel
def queries_of(tokens: Array, ngrams: Array) -> Array:
    """Each position that has a context, in the low half of a number whose high half is the context."""
    queries, size = np.empty(len(tokens), np.int64), 0
    for position in range(1, len(tokens)):
        queries[size] = np.int64(ngrams[position - 1]) << 32 | position
        size += (ngrams[position - 1] != MISSING) & (tokens[position - 1] != EOS)
    return queries[:size]


@kernel
def lengthen(trie: Trie, n: int, queries: Array, tokens: Array, ngrams: Array, scores: Array) -> None:
    """Move `ngrams` and `scores` up to level n."""
    searches, shorter = np.empty(min(_TOGETHER, len(queries)), SEARCH), ngrams.copy()
    ngrams[:] = MISSING
    for first in range(0, len(queries), _TOGETHER):
        size = min(_TOGETHER, len(queries) - first)
        for number in range(size):
            context, position = queries[first + number] >> 32, queries[first + number] & 0xFFFFFFFF
            scores[position] += backoff_of(trie, n - 1, context)
            aim(trie, n, searches[number], context, widen(tokens[position]))
            searches[number].size *= shorter[position] != MISSING  # no n-gram lacks its suffix
        narrow(trie, n, searches[:size])
        for number in range(size):
            search, position = searches[number], queries[first + number] & 0xFFFFFFFF
            if search.low < search.high and word_of(trie, n, search.low) == search.word:
                ngrams[position], scores[position] = search.low, logprob_of(trie, n, search.low)
