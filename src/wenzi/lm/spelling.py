"""The probability of an unknown word's spelling, given that the word is unknown.

Characters are drawn one by one, as often as they occur in the vocabulary's words, until the end of the word is drawn.
By Witten and Bell's rule, some probability is kept for drawing any character at all as its bytes of UTF-8.
"""

import numpy as np

from wenzi.core.compiled import Array, kernel
from wenzi.core.hashtable import ABSENT, slot_of
from wenzi.lm.tokens import LF, Words
from wenzi.lm.vocabulary import RESERVED, Vocabulary

_CODE_POINTS = 0x110000
_LONGER_FROM = (0x80, 0x800, 0x10000)  # From each of these code points on, UTF-8 takes one more byte.


class Speller:
    def __init__(self, vocabulary: Vocabulary) -> None:
        """In a model of characters, an unknown word is one character that the vocabulary lacks, and needs no end."""
        self._vocabulary = vocabulary
        listed = (vocabulary.data.tobytes() + b"\n").split(b"\n", len(RESERVED))[-1]
        counts = np.bincount(_code_points(b"" if vocabulary.characters else listed), minlength=_CODE_POINTS)
        kinds = max(int(np.count_nonzero(counts)), 1)
        as_bytes = 256.0 ** -(1 + np.searchsorted(_LONGER_FROM, np.arange(_CODE_POINTS), side="right"))
        self._logprobs = np.log10((counts + kinds * as_bytes) / (counts.sum() + kinds))
        if vocabulary.characters:
            self._logprobs[LF] = 0

    def logprob(self, text: Array, words: Words) -> float:
        """The log10 probability of spelling all the words of a text that the vocabulary lacks."""
        unknown = _unknown_words(self._vocabulary.table, text, words)
        return float(self._logprobs[_code_points(unknown.tobytes())].sum())


def _code_points(text: bytes) -> Array:
    return np.frombuffer(text.decode().encode("utf-32-le"), np.uint32)


@kernel
def _unknown_words(table: Array, text: Array, words: Words) -> Array:
    """Each with a newline after it."""
    listed, size = np.empty(2 * len(text), np.uint8), 0
    for position, code in enumerate(words.hashes):
        if code and table[slot_of(table, code), 1] == ABSENT:
            for byte in text[words.starts[position] : words.stops[position]]:
                listed[size] = byte
                size += 1
            listed[size] = LF
            size += 1
    return listed[:size]
