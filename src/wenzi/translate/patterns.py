"""A pattern is up to six English words and gaps, such as "the X of X". It is known by a hash of those."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from hashlib import blake2b
from itertools import product
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, kernel
from wenzi.core.hashtable import slot_of
from wenzi.translate.sentences import LONGEST

SYMBOLS = 6
GAP, NOTHING = -2, -1  # in place of a word's position
GLUE, COPY = (" ", " "), ("",)  # two phrases in a row, and a word that no rule translates
_FACTORS = np.array(
    [int.from_bytes(blake2b(bytes([slot]), digest_size=8).digest(), signed=True) | 1 for slot in range(SYMBOLS)]
)


class Shapes(NamedTuple):
    """The ways to lay a pattern over a sentence, each after those within it."""

    spans: Array  # rows of the whole's start and end, and those of two gaps; a gap that is not there is 0 to 0
    slots: Array  # rows of positions

    def at(self, chosen: Array | slice) -> Shapes:
        return Shapes(self.spans[chosen], self.slots[chosen])

    def codes(self, words: list[str]) -> Array:
        return _codes(self.slots, np.array([*map(_hash, words), _hash(" "), 0]), _FACTORS)


def code_of(pattern: Sequence[str]) -> int:
    return int(np.array(list(map(_hash, pattern))) @ _FACTORS[: len(pattern)])


def shapes_for(size: int) -> Shapes:
    shapes, stops = _all_shapes()
    return shapes.at(slice(stops[size]))


def _hash(word: str) -> int:
    return int.from_bytes(blake2b(word.encode(errors="replace"), digest_size=8).digest(), signed=True)


@cache
def _all_shapes() -> tuple[Shapes, Array]:
    """With how many end at or before each position."""
    rows, (starts, firsts, seconds) = [], np.indices((LONGEST, LONGEST + 1, LONGEST + 1)).reshape(3, -1)
    for gaps, before, between, after in product(range(3), *[range(SYMBOLS + 1)] * 3):
        words = before + between + after
        is_glue = (gaps, words) == (2, 0)
        if is_glue or (0 < words <= SYMBOLS - gaps and bool(between) == (gaps == 2) and (gaps or not after)):
            fits = (
                (starts + firsts + seconds + words <= LONGEST)
                & ((firsts > 0) == (gaps > 0))
                & ((seconds > 0) == (gaps > 1))
            )
            edges = np.cumsum(
                np.broadcast_arrays(starts[fits], before, firsts[fits], between, seconds[fits], after), axis=0
            )
            slots = [
                *(edges[0] + np.arange(before)[:, None]),
                *[GAP] * (gaps > 0),
                *(edges[2] + np.arange(between)[:, None]),
            ]
            slots += [
                *[GAP] * (gaps > 1),
                *(edges[4] + np.arange(after)[:, None]),
                *[NOTHING] * (SYMBOLS - words - gaps),
            ]
            rows.append(np.broadcast_arrays(*edges[[0, 5]], *edges[1:3] * (gaps > 0), *edges[3:5] * (gaps > 1), *slots))
    table = np.hstack(rows).T.astype(np.int8)
    table = table[np.lexsort((-table[:, 0], table[:, 1]))]
    return Shapes(table[:, :6].copy(), table[:, 6:].copy()), np.searchsorted(table[:, 1], range(LONGEST + 1), "right")


@kernel
def _codes(slots: Array, hashes: Array, factors: Array) -> Array:
    codes = np.zeros(len(slots), np.int64)
    for number in range(len(slots)):
        for slot in range(SYMBOLS):
            codes[number] += hashes[slots[number, slot]] * factors[slot]
    return codes


@kernel
def look_up(table: Array, codes: Array) -> Array:
    """The number of each, or -1."""
    numbers = np.empty(len(codes), np.int64)
    for place, code in enumerate(codes):
        numbers[place] = table[slot_of(table, code), 1]
    return numbers
