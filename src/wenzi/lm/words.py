"""Splits UTF-8 text into words, and numbers them, without making a Python string of any.

Words are parted by ASCII white space and by nothing else. A word is known by a 64-bit hash, as in KenLM: among ten
million different words, the chance that any two are confused is three in a million.
"""

from typing import NamedTuple

import numpy as np

from wenzi.compiled import Array, inline, kernel, routine

LF, CR, SPACE = b"\n\r "
ABSENT = -1
_OPEN, _RESERVED = ord("<"), tuple(map(int.from_bytes, (b"<s>", b"</s>", b"<unk>")))
SEED, _PRIME = -3750763034362895579, 1099511628211  # FNV-1a
_SCRAMBLE = 0x2545F4914F6CDD1D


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
def hash_on(code: int, byte: int) -> int:
    """The hash of a word that is one byte longer. That of the empty word is `SEED`."""
    return (code ^ byte) * _PRIME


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


@inline
def home_of(table: Array, code: int) -> int:
    return code * _SCRAMBLE >> 32 & len(table) - 1


@inline
def slot_of(table: Array, code: int) -> int:
    """The row of a table of (hash, number) that holds `code`, or else the free row where it belongs."""
    slot = home_of(table, code)
    while table[slot, 1] != ABSENT and table[slot, 0] != code:
        slot = slot + 1 & len(table) - 1
    return slot


@routine
def _table_for(size: int) -> Array:
    rows = 16
    while rows < 2 * size:
        rows *= 2
    return np.full((rows, 2), ABSENT)


@kernel
def index(listed: Array) -> Array:
    """The table of a vocabulary, given as words with a newline between them."""
    size = 1
    for byte in listed:  # compiled NumPy sums would load SciPy at each start
        size += byte == LF
    table, number, start = _table_for(size), 0, 0
    while start < len(listed):
        code, stop = scan_word(listed, start, False)
        slot = slot_of(table, code)
        table[slot, 0], table[slot, 1] = code, number
        number, start = number + 1, stop + 1
    return table


@kernel
def table_of(codes: Array) -> Array:
    """The table from each of some different hashes to its place among them."""
    table = _table_for(len(codes))
    for number, code in enumerate(codes):
        slot = slot_of(table, code)
        table[slot, 0], table[slot, 1] = code, number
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
                table = _grown(table)
    return table, size, added[:length].copy()


@routine
def _grown(table: Array) -> Array:
    larger = _table_for(len(table))
    for row in range(len(table)):
        if table[row, 1] != ABSENT:
            slot = slot_of(larger, table[row, 0])
            larger[slot, 0], larger[slot, 1] = table[row, 0], table[row, 1]
    return larger
