"""What may come next: the whole distribution after a state, and random draws from it.

`query` scores one given word. These functions serve prediction and generation, where every word is a candidate.
"""

import numpy as np

from wenzi.core.compiled import Array, kernel
from wenzi.lm.query import state_size
from wenzi.lm.sentence import follow
from wenzi.lm.trie import IMPOSSIBLE, MISSING, Trie, backoff_of, first_continuation, logprob_of, word_of
from wenzi.lm.vocabulary import BOS, EOS, UNK


def unigram_logprobs(trie: Trie) -> Array:
    """The log10 probability of each word with no context."""
    no_context = np.full(state_size(trie), MISSING)
    _, logprobs = continuations(trie, no_context, _all_words(trie))
    return logprobs


def next_probabilities(trie: Trie, state: Array) -> Array:
    """The probability of each word after a state. <s> and <unk> get none, as they cannot be written."""
    all_words = _all_words(trie)
    words, listed = continuations(trie, state, all_words)
    logprobs = np.empty(len(all_words))
    logprobs[words] = listed  # Where a word is listed again, its longest n-gram comes last and so wins.
    logprobs[[UNK, BOS]] = IMPOSSIBLE
    return np.where(logprobs > IMPOSSIBLE + 1, 10**logprobs, 0)


def sample(trie: Trie, state: Array, most: int, generator: np.random.Generator) -> list[int]:
    """Draw words until the sentence ends or there are `most` of them. `state` moves on past them."""
    words: list[int] = []
    while len(words) < most:
        cumulative = np.cumsum(next_probabilities(trie, state))
        word = int(np.searchsorted(cumulative, generator.random() * cumulative[-1], "right"))
        nothing_can_follow = word == len(cumulative)
        if word == EOS or nothing_can_follow:
            break
        words.append(word)
        follow(trie, state, np.array([word]))
    return words


def _all_words(trie: Trie) -> Array:
    return np.arange(trie.layout[0]["size"])


@kernel
def continuations(trie: Trie, state: Array, unigrams: Array) -> tuple[Array, Array]:
    """Words that may follow a state, and the log10 probability of each by the n-gram that lists it.

    The given unigrams come first, and then the last word of each n-gram that continues the state, shortest first. So a
    word may be listed several times, and the last of its probabilities is the model's.
    """
    firsts = np.zeros(len(trie.layout), np.int64)
    stops = np.zeros(len(trie.layout), np.int64)
    size = len(unigrams)
    for n in range(1, len(trie.layout)):
        context = state[n - 1]
        if context != MISSING:
            firsts[n] = first_continuation(trie, n - 1, context)
            stops[n] = first_continuation(trie, n - 1, context + 1)
            size += stops[n] - firsts[n]

    # Back-off weights add up from the longest context down, so the lists are filled from their end.
    words = np.empty(size, np.int64)
    logprobs = np.empty(size)
    place = size
    backoff = 0.0
    for n in range(len(trie.layout) - 1, 0, -1):
        for ngram in range(firsts[n], stops[n]):
            place -= 1
            words[place] = word_of(trie, n, ngram)
            logprobs[place] = backoff + logprob_of(trie, n, ngram)
        if state[n - 1] != MISSING:
            backoff += backoff_of(trie, n - 1, state[n - 1])
    for place in range(len(unigrams)):
        words[place] = unigrams[place]
        logprobs[place] = backoff + logprob_of(trie, 0, unigrams[place])
    return words, logprobs
