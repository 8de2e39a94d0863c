"""Scores a whole sentence in one call of compiled code, for callers in Python that would be slow word by word."""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.tuple import tuple_setitem

from wenzi.core.compiled import Array, inline, kernel, prefetch
from wenzi.core.compiled.held import Held
from wenzi.core.hashtable import ABSENT, home_of, look_up
from wenzi.lm.batch import lengthen, queries_of
from wenzi.lm.query import advance, matched_length
from wenzi.lm.tokens import is_space, scan_word
from wenzi.lm.trie import MISSING, Trie, logprob_of
from wenzi.lm.vocabulary import BOS, EOS, UNK


class Scorer(NamedTuple):
    trie: Trie
    table: Array  # It numbers the words.
    characters: bool


@kernel
def total(held: Held[Scorer], sentence: bytes, bos: bool, eos: bool) -> float:
    """The log10 probability of a sentence in UTF-8. The flags add <s> and </s>.

    All words are scored an order at a time, as in `batch`, so that their searches wait for memory together.
    """
    trie, table, characters = held.value
    text = np.frombuffer(sentence, np.uint8)
    codes, count, start = np.empty(len(text), np.int64), 0, 0
    while start < len(text):
        if is_space(text[start]):
            start += 1
            continue
        codes[count], start = scan_word(text, start, characters)
        prefetch(table, 2 * home_of(table, codes[count]))
        count += 1

    capacity = 2 * count + 3  # An <s> may come first, and one follows each </s>.
    tokens, scores = np.full(capacity, BOS, np.int32), np.zeros(capacity, np.float32)
    size = 1 if bos else 0
    for number in range(count):
        word = look_up(table, codes[number])
        size = _append(trie, UNK if word == ABSENT else word, tokens, scores, size)
    if eos:
        size = _append(trie, EOS, tokens, scores, size)

    ngrams = tokens[:size].copy()
    for n in range(1, len(trie.layout)):
        lengthen(trie, n, queries_of(tokens[:size], ngrams), tokens, ngrams, scores)
    logprob = 0.0
    for position in range(size):
        logprob += scores[position]
    return logprob


@inline
def _append(trie: Trie, word: int, tokens: Array, scores: Array, size: int) -> int:
    """Add a word with its unigram score, and return the new size."""
    tokens[size] = word
    scores[size] = logprob_of(trie, 0, word)
    if word == EOS:
        return size + 2  # The next token is left as <s>, to start a new sentence.
    return size + 1


@kernel
def step(held: Held[Scorer], ngrams: tuple[int, ...], word: int) -> tuple[float, tuple[int, ...]]:
    """A word's score, and the state after it. A state that this model cannot have gives no number."""
    trie, states = held.value.trie, np.empty((2, len(ngrams)), np.int64)
    for n in range(len(ngrams)):
        if not MISSING <= ngrams[n] < trie.layout[n].size:
            return np.nan, ngrams
        states[0, n] = ngrams[n]
    score = advance(trie, states[0], word, states[1])
    for n in range(len(ngrams)):
        ngrams = tuple_setitem(ngrams, n, states[1, n])
    return score, ngrams


@kernel
def follow(trie: Trie, state: Array, words: Array) -> list[tuple[float, int]]:
    """Each word's score and the length of the n-gram that gave it. `state` moves on past them all."""
    steps = []
    for word in words:
        before = state.copy()
        score = advance(trie, before, word, state)
        steps.append((score, matched_length(trie, before, word)))
    return steps
