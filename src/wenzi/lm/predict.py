"""What may come next: the whole distribution after a state, and random draws from it."""

import numpy as np

from wenzi.core.compiled import Array, kernel
from wenzi.lm.query import state_size
from wenzi.lm.sentence import follow
from wenzi.lm.trie import IMPOSSIBLE, MISSING, Trie, backoff_of, first_continuation, logprob_of, word_of
from wenzi.lm.vocabulary import BOS, EOS, UNK


def unigram_logprobs(trie: Trie) -> Array:
    return continuations(trie, np.full(state_size(trie), MISSING), np.arange(trie.layout[0]["size"]))[1]


def next_probabilities(trie: Trie, state: Array) -> Array:
    """Of each word. <s> and <unk> get none, as they cannot be written."""
    words, listed = continuations(trie, state, np.arange(trie.layout[0]["size"]))
    logprobs = np.empty(trie.layout[0]["size"])
    logprobs[words] = listed  # the last of a word's is that of its longest n-gram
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
def continuations(trie: Trie, state: Array, unigrams: Array) -> tuple[Array, Array]:
    """Those words, then the last word of each n-gram that continues the state; and the log10 probability by each."""
    bounds = np.zeros((len(trie.layout), 2), np.int64)
    size = len(unigrams)
    for n in range(1, len(trie.layout)):
        for side in range(2 if state[n - 1] != MISSING else 0):
            bounds[n, side] = first_continuation(trie, n - 1, state[n - 1] + side)
        size += bounds[n, 1] - bounds[n, 0]
    words, logprobs, backoff = np.empty(size, np.int64), np.empty(size), 0.0
    for n in range(len(trie.layout) - 1, 0, -1):
        for ngram in range(bounds[n, 0], bounds[n, 1]):
            size -= 1
            words[size], logprobs[size] = word_of(trie, n, ngram), backoff + logprob_of(trie, n, ngram)
        backoff += backoff_of(trie, n - 1, state[n - 1]) if state[n - 1] != MISSING else 0.0
    for place in range(size):
        words[place], logprobs[place] = unigrams[place], backoff + logprob_of(trie, 0, unigrams[place])
    return words, logprobs
