"""What may come next: the whole distribution after a state, and random draws from it."""

import numpy as np

from wenzi.compiled import Array, kernel
from wenzi.lm.sentence import follow
from wenzi.lm.trie import IMPOSSIBLE, MISSING, Trie, backoff_of, first_continuation, logprob_of, word_of
from wenzi.lm.vocabulary import BOS, EOS, UNK


def next_probabilities(trie: Trie, state: Array) -> Array:
    """Of each word. <s> and <unk> get none, as they cannot be written."""
    logprobs = _next_logprobs(trie, state)
    logprobs[[UNK, BOS]] = IMPOSSIBLE
    return np.where(logprobs > IMPOSSIBLE + 1, 10**logprobs, 0)


def sample(trie: Trie, state: Array, most: int, generator: np.random.Generator) -> list[int]:
    words: list[int] = []
    while len(words) < most:
        cumulative = np.cumsum(next_probabilities(trie, state))
        word = int(np.searchsorted(cumulative, generator.random() * cumulative[-1], "right"))
        if word in (EOS, len(cumulative)):  # or nothing but <unk> can follow
            break
        words.append(word)
        follow(trie, state, np.array([word]))
    return words


@kernel
def _next_logprobs(trie: Trie, state: Array) -> Array:
    logprobs = np.array([np.float64(logprob_of(trie, 0, word)) for word in range(trie.layout[0].size)])
    for n in range(1, len(trie.layout)):
        if state[n - 1] != MISSING:
            logprobs += backoff_of(trie, n - 1, state[n - 1])
            first, stop = (
                first_continuation(trie, n - 1, state[n - 1]),
                first_continuation(trie, n - 1, state[n - 1] + 1),
            )
            for ngram in range(first, stop):
                logprobs[word_of(trie, n, ngram)] = logprob_of(trie, n, ngram)
    return logprobs
