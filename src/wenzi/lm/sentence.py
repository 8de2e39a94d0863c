"""Scores one sentence in one call."""

import numpy as np

from wenzi.core.compiled import Array, kernel
from wenzi.core.hashtable import slot_of
from wenzi.lm.batch import lengthen, queries_of
from wenzi.lm.query import advance, matched_length
from wenzi.lm.tokens import is_space, scan_word
from wenzi.lm.trie import Trie, logprob_of
from wenzi.lm.vocabulary import BOS, EOS, UNK


@kernel
def total(trie: Trie, table: Array, sentence: bytes, characters: bool, bos: bool, eos: bool) -> float:
    """As a text is scored, so that the searches of all words wait for memory together."""
    text, start = np.frombuffer(sentence, np.uint8), 0
    tokens, scores, size = np.full(len(text) + 3, BOS, np.int32), np.zeros(len(text) + 3, np.float32), int(bos)
    while start < len(text) or eos:
        if start < len(text) and is_space(text[start]):
            start += 1
            continue
        if start < len(text):
            code, start = scan_word(text, start, characters)
            word = max(table[slot_of(table, code), 1], UNK)
        else:
            word, eos = EOS, False
        tokens[size], scores[size] = word, logprob_of(trie, 0, word)
        size += 1 + (word == EOS)  # a new sentence starts
    ngrams = tokens[:size].copy()
    for n in range(1, len(trie.layout)):
        lengthen(trie, n, queries_of(tokens[:size], ngrams), tokens, ngrams, scores)
    return scores[:size].astype(np.float64).sum()  # type: ignore[no-any-return]


@kernel
def follow(trie: Trie, state: Array, words: Array) -> list[tuple[float, int]]:
    """Each word's score and the length of the n-gram that gave it. `state` moves on past them all."""
    steps = []
    for word in words:
        before = state.copy()
        steps.append((advance(trie, before, word, state), matched_length(trie, before, word)))
    return steps
