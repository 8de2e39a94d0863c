"""Splits UTF-8 text into words, and numbers them, without making a Python string of any.

Words are parted by ASCII white space and by nothing else. A word is known by a 64-bit hash, as in KenLM: among ten
million different words, the chance that any two are confused is three in a million.
"""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, kernel
from wenzi.core.hashtable import ABSENT, SEED, copy_rows, hash_on, new_table, put, slot_of

LF, CR, SPACE = b"\n\r "
_OPEN, _RESERVED = ord("<"), tuple(map(int.from_bytes, (b"<s>", b"</s>", b"<unk>")))


class Words(NamedTuple):
    """The words of a text, in order. Each line ends with an empty word, whose hash is 0."""

    hashes: Array
    starts: Array
    stops: Array


@inline
def is_space(byte: int) -> bool:
    return byte == SPACE or 9 <= byte <= CR


@inline
def ends_line(text: Array, position: int) -> bool:
    """At LF, or at a CR that no LF follows."""
    byte = text[position]
    return byte == LF or (byte == CR and (position + 1 == len(text) or text[position + 1] != LF))


@inline
def _reserved_length(text: Array, start: int) -> int:
    """Of any <s>, </s> or <unk> at `start`, which is one word even among characters."""
    packed = 0
    for stop in range(start, min(start + 5, len(text)) if text[start] == _OPEN else start):
        packed = packed << 8 | text[stop]
        if packed in _RESERVED:
            return stop + 1 - start
    return 0


@inline
def scan_word(text: Array, start: int, characters: bool) -> tuple[int, int]:
    """The hash of the word or character at `start`, never 0, and where it stops."""
    code, stop = hash_on(SEED, text[start]), start + 1
    least = start + _reserved_length(text, start) if characters else 0
    while stop < len(text) and (text[stop] & 0xC0 == 0x80 or stop < least if characters else not is_space(text[stop])):
        code, stop = hash_on(code, text[stop]), stop + 1
    return code or 1, stop


@kernel
def split(text: Array, characters: bool) -> Words:
    words = Words(
        np.empty(len(text) + 1, np.int64), np.empty(len(text) + 1, np.int64), np.empty(len(text) + 1, np.int64)
    )
    size = start = 0
    while start < len(text):
        code, stop = (0, start + 1) if is_space(text[start]) else scan_word(text, start, characters)
        if code or ends_line(text, start):
            words.hashes[size], words.starts[size], words.stops[size] = code, start, stop
            size += 1
        start = stop
    if len(text) and not ends_line(text, len(text) - 1):
        words.hashes[size] = 0
        size += 1
    return Words(words.hashes[:size], words.starts[:size], words.stops[:size])


@kernel
def index(listed: Array) -> Array:
    """The table of a vocabulary, given as words with a newline between them."""
    size = 1
    for byte in listed:  # compiled NumPy sums would load SciPy at each start
        size += byte == LF
    table, number, start = new_table(size), 0, 0
    while start < len(listed):
        code, stop = scan_word(listed, start, False)
        put(table, code, number)
        number, start = number + 1, stop + 1
    return table


@kernel
def learn(table: Array, size: int, text: Array, words: Words) -> tuple[Array, int, Array]:
    """Give the next numbers to the words that a table of `size` lacks.

    Returns the table, which may have grown, its new size, and the new words, each after a newline.
    """
    added, length = np.empty(2 * len(text), np.uint8), 0
    for position, code in enumerate(words.hashes):
        slot = slot_of(table, code)
        if table[slot, 1] == ABSENT and code:
            table[slot, 0], table[slot, 1], added[length] = code, size, LF
            size, length = size + 1, length + 1
            for byte in text[words.starts[position] : words.stops[position]]:
                added[length] = byte
                length += 1
            if 2 * size > len(table):
                larger = new_table(len(table))
                copy_rows(table, larger)
                table = larger
    return table, size, added[:length].copy()
