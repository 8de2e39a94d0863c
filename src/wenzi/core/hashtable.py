"""A hash table for compiled code, from 64-bit codes to numbers, and the hash that makes a code of some bytes.

The table is an array of rows of (code, number), with linear probing. The number of rows is a power of two.
"""

import numpy as np

from wenzi.core.compiled import Array, inline, kernel, routine

ABSENT = -1  # This is the number in a free row.
SEED, _PRIME = -3750763034362895579, 1099511628211  # These are the constants of FNV-1a.
SCRAMBLE = 0x2545F4914F6CDD1D  # Multiplying by this odd number spreads the bits of another.


@inline
def hash_on(code: int, byte: int) -> int:
    """The hash of a string that is one byte longer. That of the empty string is `SEED`."""
    return (code ^ byte) * _PRIME


@inline
def home_of(table: Array, code: int) -> int:
    """The row at which the search for a code begins."""
    return (code * SCRAMBLE >> 32) & (len(table) - 1)


@inline
def slot_of(table: Array, code: int) -> int:
    """The row that holds `code`, or else the free row where it belongs."""
    slot = home_of(table, code)
    while table[slot, 1] != ABSENT and table[slot, 0] != code:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@inline
def look_up(table: Array, code: int) -> int:
    """The number that is stored for `code`, or `ABSENT`."""
    return table[slot_of(table, code), 1]  # type: ignore[no-any-return]


@inline
def put(table: Array, code: int, number: int) -> None:
    """The table must have a free row left afterwards."""
    slot = slot_of(table, code)
    table[slot, 0], table[slot, 1] = code, number


@routine
def new_table(size: int) -> Array:
    """An empty table that so many codes fill no more than half."""
    rows = 16
    while rows < 2 * size:
        rows *= 2
    table = np.empty((rows, 2), np.int64)
    for row in range(rows):  # This is several times as fast as a compiled `np.full`.
        table[row, 0] = table[row, 1] = ABSENT
    return table


@inline
def copy_rows(table: Array, larger: Array) -> None:
    for row in range(len(table)):
        if table[row, 1] != ABSENT:
            put(larger, table[row, 0], table[row, 1])


@kernel
def table_of(codes: Array) -> Array:
    """The table from each of some different codes to its place among them."""
    table = new_table(len(codes))
    for number, code in enumerate(codes):
        put(table, code, number)
    return table
