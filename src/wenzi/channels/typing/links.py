"""Finds every stretch of a line that is a known spelling, and every stretch that may stay as it is typed.

A link joins two points. Point 2 p lies before key p. So does point 2 p + 1, where keys p - 1 and p have changed places.
"""

from typing import NamedTuple

import numpy as np

from wenzi.channels.typing import variants
from wenzi.channels.typing.table import UNIT
from wenzi.core.compiled import Array, inline, widen
from wenzi.core.hashtable import ABSENT, SEED, hash_on, slot_of

# A line is one symbol for each key: the key itself, in lower case, or else one of these.
JOINER = "\x01"  # ends a syllable and leaves no trace: an apostrophe, a space or a tone
OTHER, DIGIT, ADDRESS = "\x02", "\x03", "\x04"  # stay as they are, in the order of `Spellings.marks`
END = "\0"
FIRST_SIGN = 0x80  # symbols from here up are no keys of a Latin keyboard, such as kana
TONE, CAPITAL, FINISHED = 7, 8, 16  # the bits of a key's traits. A sound with any is taken as it is spelled.

# `row` is that of a spelling, or else -1 - a mark. `cost` is what the link adds to that of its row.
LINK = np.dtype([(name, "i4") for name in ("start", "end", "row", "tone", "cost", "rough")])
_LONGEST_LATIN = 20

_CAPITAL_COST = 500  # of a syllable that holds a capital letter
_SPLITTING_COST = 2500  # of starting a sound among keys that were ended as one
_LOWER_CASE_COST = 700  # of Latin letters that do not start with one
_UNKNOWN_COST, _LETTER_COST = 1000, 1300  # of Latin letters that are no listed word
_JOINER, _OTHER, _ADDRESS, _END = map(ord, (JOINER, OTHER, ADDRESS, END))
_PLAIN, _SWAP_IN, _SWAP_OUT, _LAST = map(ord, (variants.PLAIN, variants.SWAP_IN, variants.SWAP_OUT, variants.LAST))
_BEFORE, _LATIN_ROW = ord(variants.BEFORE), -3


class Spellings(NamedTuple):
    rows: Array  # a hash table of the spellings, read backwards
    longest: int
    looks_ahead: bool  # whether any depends on the next key
    words: Array  # likewise of English words, to their ranks
    marks: Array  # the sounds of a break, a number and Latin letters


class Line(NamedTuple):
    symbols: Array  # up to an END
    traits: Array


@inline
def most_links(spellings: Spellings) -> int:
    """That can end at one key."""
    return 6 * spellings.longest + _LONGEST_LATIN


@inline
def find_links(spellings: Spellings, line: Line, links: Array) -> int:
    """Returns how many. They are sorted by their end, and the last ones close the line, one key past its end."""
    size = start = 0
    while line.symbols[start] != _END:
        symbol, stop = line.symbols[start], start + 1
        if _OTHER <= symbol <= _ADDRESS:
            while line.symbols[stop] == symbol:
                stop += 1
            size = _add(links, size, (2 * start, 2 * stop, _OTHER - 1 - widen(symbol), 0, 0))
        else:
            while line.symbols[stop] == _JOINER:
                stop += 1
            size = _latin_ending(spellings, line, start, stop, links, size)
            following = line.symbols[start + 1]
            for is_tried, point, code in (
                (True, 2 * stop, SEED),
                (spellings.looks_ahead, 2 * stop, hash_on(hash_on(SEED, following), _BEFORE)),
                (following == _END, 2 * stop, hash_on(SEED, _LAST)),
                (_can_swap(line, start + 1), 2 * stop + 1, hash_on(SEED, _SWAP_OUT)),
            ):
                size = _spelled_ending(spellings, line, (start, point), code, links, size) if is_tried else size
        start = stop
    for mark in range(len(spellings.marks)):  # whatever comes next is not a word of the language
        size = _add(links, size, (2 * start, 2 * start + 2, -1 - mark, 0, 0))
    return size


@inline
def is_key(line: Line, position: int) -> bool:
    return position >= 0 and line.symbols[position] > _ADDRESS


@inline
def _can_swap(line: Line, position: int) -> bool:
    return (
        is_key(line, position - 1)
        and is_key(line, position)
        and not (line.traits[position - 1] | line.traits[position])
    )


@inline
def _spelled_ending(spellings: Spellings, line: Line, at: tuple[int, int], code: int, links: Array, size: int) -> int:
    """Links to a point, from spellings that end in a certain key and then in what `code` is the hash of."""
    (last, end), traits = at, 0
    for start in range(last, last - spellings.longest, -1):
        if not is_key(line, start) or (traits & TONE and line.traits[start] & TONE):
            break
        swapped, traits = start == last and end & 1, traits | line.traits[start]
        if not swapped and not traits and _can_swap(line, start):
            row = _find(spellings.rows, hash_on(hash_on(code, line.symbols[start - 1]), _SWAP_IN))
            size = size if row == ABSENT else _add(links, size, (2 * start + 1, end, row, 0, 0))
        code = hash_on(code, line.symbols[start + swapped])
        row = _find(spellings.rows, hash_on(code, _PLAIN) if traits else code)
        if row != ABSENT:
            cost = _SPLITTING_COST if start and line.traits[start - 1] & line.traits[start] & FINISHED else 0
            size = _add(
                links, size, (2 * start, end, row, traits & TONE, cost + _CAPITAL_COST * (traits & CAPITAL > 0))
            )
    return size


@inline
def _latin_ending(spellings: Spellings, line: Line, last: int, stop: int, links: Array, size: int) -> int:
    """A listed word costs what Zipf's law gives its rank."""
    code = SEED
    for start in range(last, last - _LONGEST_LATIN, -1):
        if not is_key(line, start) or line.symbols[start] >= FIRST_SIGN:
            break
        code, cost = hash_on(code, line.symbols[start]), _UNKNOWN_COST + _LETTER_COST * (last + 1 - start)
        rank = _find(spellings.words, code)
        cost = cost if rank == ABSENT else min(cost, int(UNIT * np.log10(10.0 * (rank + 30))))
        cost += 0 if line.traits[start] & CAPITAL else _LOWER_CASE_COST
        size = _add(links, size, (2 * start, 2 * stop, _LATIN_ROW, 0, cost))
    return size


@inline
def _find(table: Array, code: int) -> int:
    return widen(table[slot_of(table, code), 1])


@inline
def _add(links: Array, size: int, fields: tuple[int, int, int, int, int]) -> int:
    link = links[size]
    link.start, link.end, link.row, link.tone, link.cost = fields
    return size + 1
