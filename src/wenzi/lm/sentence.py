"""Scores a whole sentence in one call of compiled code, for callers in Python that would be slow word by word."""

import numpy as np

from wenzi.core.compiled import Array, inline, kernel
from wenzi.core.hashtable import ABSENT, look_up
from wenzi.lm.batch import lengthen, queries_of
from wenzi.lm.query import advance, matched_length
from wenzi.lm.tokens import is_space, scan_word
from wenzi.lm.trie import Trie, logprob_of
from wenzi.lm.vocabulary import BOS, EOS, UNK


@kernel
def total(trie: Trie, table: Array, sentence: bytes, characters: bool, bos: bool, eos: bool) -> float:
    """The log10 probability of a sentence in UTF-8. `table` numbers its words, and the flags add <s> and </s>.

    All words are scored an order at a time, as in `batch`, so that their searches wait for memory together.
    """
    text = np.frombuffer(sentence, np.uint8)
    capacity = len(text) + 3  # There may be an <s> before the text, and a </s> and an <s> after it.
    tokens = np.full(capacity, BOS, np.int32)
    scores = np.zeros(capacity, np.float32)
    size = 1 if bos else 0
    start = 0
    while start < len(text):
        if is_space(text[start]):
            start += 1
            continue
        code, start = scan_word(text, start, characters)
        word = look_up(table, code)
        size = _append(trie, UNK if word == ABSENT else word, tokens, scores, size)
    if eos:
        size = _append(trie, EOS, tokens, scores, size)

    ngrams = tokens[:size].copy()
    for n in range(1, len(trie.layout)):
        lengthen(trie, n, queries_of(tokens[:size], ngrams), tokens, ngrams, scores)
    return scores[:size].astype(np.float64).sum()


@inline
def _append(trie: Trie, word: int, tokens: Array, scores: Array, size: int) -> int:
    """Add a word with its unigram score, and return the new size."""
    tokens[size] = word
    scores[size] = logprob_of(trie, 0, word)
    if word == EOS:
        return size + 2  # The next token is left as <s>, to start a new sentence.
    return size + 1


@kernel
def follow(trie: Trie, state: Array, words: Array) -> list[tuple[float, int]]:
    """Each word's score and the length of the n-gram that gave it. `state` moves on past them all."""
    steps = []
    for word in words:
        before = state.copy()
        score = advance(trie, before, word, state)
        steps.append((score, matched_length(trie, before, word)))
    return steps
