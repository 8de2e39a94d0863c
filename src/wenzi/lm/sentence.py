"""Scores one sentence in one call."""

import numpy as np

from wenzi.compiled import Array, kernel
from wenzi.lm.query import advance, matched_length, state_size
from wenzi.lm.trie import MISSING, Trie
from wenzi.lm.vocabulary import BOS, EOS, UNK
from wenzi.lm.words import is_space, scan_word, slot_of


@kernel
def total(trie: Trie, table: Array, sentence: bytes, characters: bool, bos: bool, eos: bool) -> float:
    text, score, start = np.frombuffer(sentence, np.uint8), 0.0, 0
    state, after = np.full(state_size(trie), MISSING), np.full(state_size(trie), MISSING)
    state[0] = BOS if bos else MISSING
    while start < len(text):
        if is_space(text[start]):
            start += 1
        else:
            code, start = scan_word(text, start, characters)
            score += advance(trie, state, max(table[slot_of(table, code), 1], UNK), after)
            state, after = after, state
    return score + advance(trie, state, EOS, after) if eos else score


@kernel
def follow(trie: Trie, state: Array, words: Array) -> list[tuple[float, int]]:
    """Each word's score and the length of the n-gram that gave it. `state` moves on past them all."""
    steps = []
    for word in words:
        before = state.copy()
        steps.append((advance(trie, before, word, state), matched_length(trie, before, word)))
    return steps
