"""The first step from keys to arcs: finding every stretch of a line that spells something or may stay as it is typed.

Such a stretch is a link, and it joins two points. There are two points before key p. Point 2p is the usual one, and
point 2p + 1 is for paths on which keys p - 1 and p have changed places. `arcs` prunes the links and gives them sounds.
"""

from typing import NamedTuple

import numpy as np

from wenzi.channels.typing import variants
from wenzi.channels.typing.table import UNIT
from wenzi.core.compiled import Array, inline, widen
from wenzi.core.hashtable import ABSENT, SEED, hash_on, look_up

# A line has one symbol for each key. It is the key itself, in lower case, or else one of these.
END = "\0"  # This follows the last key.
JOINER = "\x01"  # An apostrophe, a space or a tone, which ends a syllable and leaves no trace in the text.
OTHER = "\x02"  # Punctuation, or anything else that stays as it is and breaks the clause.
DIGIT = "\x03"  # A part of a number.
ADDRESS = "\x04"  # A part of a web address, or of other Latin text that must stay as it is.
FIRST_SIGN = 0x80  # Symbols from here up stand for what is on no Latin keyboard, such as kana.

# A line also has a byte of traits for each key. A sound with any trait was typed with care, and is not corrected.
TONE = 0b00111  # These bits hold a tone from 1 to 7, or 0 if none was typed.
CAPITAL = 0b01000
FINISHED = 0b10000  # The key belongs to a syllable that a tone key has ended.

# What stays as it is typed reaches the language model as one of three stand-ins, in the order of their symbols above.
BREAK_STAND_IN, NUMBER_STAND_IN, LATIN_STAND_IN = range(3)

NO_ROW = -1
LINK = np.dtype(
    [
        ("start", "u4"),  # Points are unsigned, which spares each use as an index the test for a negative one.
        ("end", "u4"),
        ("row", "i4"),  # The spelling's row in the table of variants, or `NO_ROW` if the keys stay as they are.
        ("stand_in", "i2"),  # What stands in for keys that stay as they are.
        ("tone", "i2"),
        ("cost", "i4"),  # What the link adds to the cost of its spelling.
        ("rough_cost", "i4"),  # Its whole cost under the rough model, which `arcs` fills in.
    ]
)

_LONGEST_LATIN = 20  # A link covers no more Latin letters than this.
ENDING_LENGTH = 4  # This many last letters are usually enough to rule out every English word.
_LINKS_PER_START = 6  # A spelling may end in four ways, and two of those may also begin with a swapped key.

_CAPITAL_COST = 500  # A syllable holds a capital letter.
_SPLITTING_COST = 2500  # A sound starts inside a syllable that a tone key has ended.
_UNLISTED_COST = 1000  # Latin letters are no listed word,
_UNLISTED_LETTER_COST = 1300  # and then each of them costs this too.

# By the Zipf-Mandelbrot law, the English word of rank r has the probability 1 / (scale * (r + shift)).
_ZIPF_SCALE = 10.0
_ZIPF_SHIFT = 30

# Compiled code compares bytes, not strings.
END_BYTE = ord(END)
_JOINER = ord(JOINER)
_OTHER = ord(OTHER)
_ADDRESS = ord(ADDRESS)
_CAREFUL = ord(variants.CAREFUL)
_SWAP_IN = ord(variants.SWAP_IN)
_SWAP_OUT = ord(variants.SWAP_OUT)
_BEFORE = ord(variants.BEFORE)
_LAST = ord(variants.LAST)


class Spellings(NamedTuple):
    """All that may be found in a line. The hash tables are keyed by strings that are read from their end."""

    rows: Array  # A hash table from spellings to their rows in the table of variants.
    longest: int  # The length of the longest spelling.
    looks_ahead: bool  # Whether any spelling depends on the key after it.
    english_ranks: Array  # A hash table from English words to their ranks by frequency.
    english_endings: Array  # A hash table of the last `ENDING_LENGTH` letters of those words.
    lower_case_cost: int  # Latin letters start with no capital.
    stand_ins: Array  # The sound of each stand-in.


class Line(NamedTuple):
    """The bytes of one line's symbols and traits. The symbols stop at an `END`."""

    symbols: Array
    traits: Array


@inline
def point_before(position: int) -> int:
    return 2 * position


@inline
def swapped_point_before(position: int) -> int:
    return 2 * position + 1


@inline
def keys_before(point: int) -> int:
    return point // 2


@inline
def is_key(line: Line, position: int) -> bool:
    """Whether the symbol at a position may be part of a spelling."""
    return position >= 0 and line.symbols[position] > _ADDRESS


@inline
def max_links_per_key(spellings: Spellings) -> int:
    return _LINKS_PER_START * spellings.longest + _LONGEST_LATIN


@inline
def find_links(spellings: Spellings, line: Line, links: Array) -> int:
    """Fill `links` in the order of their ends, and return how many there are.

    The last links close the line. They end one key past it, and there is one for each stand-in.
    """
    count = 0
    position = 0
    while line.symbols[position] != END_BYTE:
        symbol = line.symbols[position]
        if _OTHER <= symbol <= _ADDRESS:
            stop = _skip(line, position + 1, symbol)
            count = _add_stand_in(links, count, position, stop, widen(symbol) - _OTHER, 0)
        else:
            stop = _skip(line, position + 1, _JOINER)
            count = _add_latin_words(spellings, line, position, stop, links, count)
            count = _add_spellings(spellings, line, position, stop, links, count)
        position = stop
    for stand_in in range(len(spellings.stand_ins)):
        count = _add_stand_in(links, count, position, position + 1, stand_in, 0)
    return count


@inline
def _skip(line: Line, position: int, symbol: int) -> int:
    """The first position from this one on that holds another symbol."""
    while line.symbols[position] == symbol:
        position += 1
    return position


@inline
def _can_swap(line: Line, position: int) -> bool:
    """Whether a key may have changed places with the one before it."""
    if not (is_key(line, position - 1) and is_key(line, position)):
        return False
    return not (line.traits[position - 1] | line.traits[position])


@inline
def _add_spellings(spellings: Spellings, line: Line, last: int, stop: int, links: Array, count: int) -> int:
    """Add the spellings that end with the key at `last`. Joiners fill any positions between it and `stop`."""
    next_symbol = line.symbols[last + 1]
    end = point_before(stop)
    # Each way to end a spelling has a condition, a point, and the hash of the marks that follow the spelling's keys.
    # A loop over them compiles the search once, where four calls would compile it four times.
    endings = (
        (True, end, SEED),
        (spellings.looks_ahead, end, hash_on(hash_on(SEED, next_symbol), _BEFORE)),
        (next_symbol == END_BYTE, end, hash_on(SEED, _LAST)),
        (_can_swap(line, last + 1), swapped_point_before(stop), hash_on(SEED, _SWAP_OUT)),
    )
    for is_possible, point, code in endings:
        if is_possible:
            count = _search_backwards(spellings, line, last, point, code, links, count)
    return count


@inline
def _search_backwards(
    spellings: Spellings, line: Line, last: int, end: int, code: int, links: Array, count: int
) -> int:
    """Extend the hash `code` by one key at a time, from `last` backwards, and link each spelling found to `end`."""
    ends_swapped = end == swapped_point_before(keys_before(end))
    traits = 0
    for start in range(last, last - spellings.longest, -1):
        if not is_key(line, start):
            break
        if traits & TONE and line.traits[start] & TONE:
            break  # A sound has only one tone.
        traits |= line.traits[start]

        if ends_swapped and start == last:
            code = hash_on(code, line.symbols[start + 1])
        else:
            if not traits and _can_swap(line, start):
                row = look_up(spellings.rows, hash_on(hash_on(code, line.symbols[start - 1]), _SWAP_IN))
                if row != ABSENT:
                    count = _add_spelling(links, count, swapped_point_before(start), end, row, 0, 0)
            code = hash_on(code, line.symbols[start])

        row = look_up(spellings.rows, hash_on(code, _CAREFUL) if traits else code)
        if row != ABSENT:
            cost = _cost_of_traits(line, start, traits)
            count = _add_spelling(links, count, point_before(start), end, row, traits & TONE, cost)
    return count


@inline
def _cost_of_traits(line: Line, start: int, traits: int) -> int:
    """The extra cost of a sound that begins at `start`, and whose keys have these traits among them."""
    cost = 0
    if start > 0 and line.traits[start - 1] & line.traits[start] & FINISHED:
        cost += _SPLITTING_COST
    if traits & CAPITAL:
        cost += _CAPITAL_COST
    return cost


@inline
def _add_latin_words(spellings: Spellings, line: Line, last: int, stop: int, links: Array, count: int) -> int:
    """Add each stretch of letters that ends with the key at `last`, as Latin text."""
    code = SEED
    may_be_listed = True
    for start in range(last, last - _LONGEST_LATIN, -1):
        if not is_key(line, start) or line.symbols[start] >= FIRST_SIGN:
            break
        length = last + 1 - start
        cost = _UNLISTED_COST + _UNLISTED_LETTER_COST * length
        if may_be_listed:
            code = hash_on(code, line.symbols[start])
            rank = look_up(spellings.english_ranks, code)
            if rank != ABSENT:
                cost = min(cost, int(UNIT * np.log10(_ZIPF_SCALE * (rank + _ZIPF_SHIFT))))
            if length == ENDING_LENGTH:
                may_be_listed = look_up(spellings.english_endings, code) != ABSENT
        if not line.traits[start] & CAPITAL:
            cost += spellings.lower_case_cost
        count = _add_stand_in(links, count, start, stop, LATIN_STAND_IN, cost)
    return count


@inline
def _add_spelling(links: Array, count: int, start: int, end: int, row: int, tone: int, cost: int) -> int:
    """Link the points `start` and `end`, and return the new count."""
    link = links[count]
    link.start = start
    link.end = end
    link.row = row
    link.tone = tone
    link.cost = cost
    return count + 1


@inline
def _add_stand_in(links: Array, count: int, first: int, stop: int, stand_in: int, cost: int) -> int:
    """Link the keys first:stop as text that stays as it is, and return the new count."""
    links[count].stand_in = stand_in
    return _add_spelling(links, count, point_before(first), point_before(stop), NO_ROW, 0, cost)
