"""From the packed form back to plain arrays, for pruning, mixing and export."""

import numpy as np

from wenzi.core.compiled import Array, kernel
from wenzi.lm.ngrams import BackoffModel, above, unigrams
from wenzi.lm.stored import Stored
from wenzi.lm.trie import EXACT, Trie, backoff_of, first_continuation, logprob_of, word_of


def unpack(model: Stored) -> BackoffModel:
    levels, logprobs, backoffs, fanout = [unigrams(model.sizes[0])], [], [], np.empty(0, np.int32)
    for n in range(model.order):
        words, logprob, backoff, next_fanout = _columns(model.trie, n)
        if n:
            levels.append(above(levels[-1], words, fanout))
        logprobs.append(logprob)
        backoffs.append(backoff)
        fanout = next_fanout
    quantised = model.trie.layout["logprob_bits"][-1] != EXACT
    return BackoffModel(model.vocabulary, levels, logprobs, backoffs[:-1], model.normalised, quantised)


@kernel
def _columns(trie: Trie, n: int) -> tuple[Array, Array, Array, Array]:
    size = trie.layout[n].size
    contexts = size if n + 1 < len(trie.layout) else 0
    words, logprobs = np.empty(size, np.int32), np.empty(size, np.float32)
    backoffs, fanout = np.empty(contexts, np.float32), np.empty(contexts, np.int32)
    for ngram in range(size):
        words[ngram], logprobs[ngram] = word_of(trie, n, ngram), logprob_of(trie, n, ngram)
    for ngram in range(contexts):
        backoffs[ngram] = backoff_of(trie, n, ngram)
        fanout[ngram] = first_continuation(trie, n, ngram + 1) - first_continuation(trie, n, ngram)
    return words, logprobs, backoffs, fanout
