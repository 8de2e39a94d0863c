"""The exchange algorithm: each word in turn moves to the class in which it makes the text likeliest.

With f(n) = n log n, the log likelihood is the sum of f over a table of contexts and classes, less f of each total.
Words are numbered from the commonest, and those from `movable` on keep their classes.
"""

from typing import NamedTuple

import numpy as np

from wenzi.analysis.pairs import x_log_x
from wenzi.core.compiled import Array, inline, kernel

_TABULATED = x_log_x(np.arange(1 << 16))
_ROUNDS, _SETTLED = 15, 0.002  # it stops when no more than this share of the text moves


class Neighbours(NamedTuple):
    """Those on one side of each word, as a sparse matrix."""

    bounds: Array
    words: Array
    counts: Array


class Side(NamedTuple):
    neighbours: Neighbours
    contexts: Array  # the row of the table that each neighbour counts in
    table: Array  # a column for each class


def exchange(sides: tuple[Side, ...], classes: Array, frequencies: Array, size: int, movable: int) -> None:
    """Changes `classes` and the tables. Only the first `size` classes are chosen, so a word in any other must move.

    With two sides, the contexts are the classes themselves, and each table is the other's transpose.
    """
    totals = np.bincount(classes, frequencies, sides[0].table.shape[1]).astype(np.int64)
    for _ in range(_ROUNDS):
        if _pass(sides, classes, frequencies[:movable], totals, size, _TABULATED) <= _SETTLED * frequencies.sum():
            break


@kernel
def _pass(sides: tuple[Side, ...], classes: Array, frequencies: Array, totals: Array, size: int, known: Array) -> int:
    gains, moved = np.empty(size), 0
    seen = np.zeros((len(sides), len(sides[0].table)), np.int64)  # how often the word has each context
    rows = np.empty((len(sides), len(sides[0].table) + 1), np.int64)  # how many contexts it has, and then which
    for word, frequency in enumerate(frequencies):
        old, loops = classes[word], _gather(sides, word, seen, rows)
        _shift(sides, seen, rows, old, loops, -1)
        totals[old] -= frequency
        for new in range(size):
            gains[new] = -len(sides) * _rise(known, totals[new], frequency)
        for number, side in enumerate(sides):
            for row in rows[number, 1 : rows[number, 0] + 1]:
                cells, count = side.table[row], seen[number, row]
                for new in range(size):
                    gains[new] += _rise(known, cells[new], count)
        for new in range(size if len(sides) == 2 else 0):  # both sides, and the word's loops, meet on the diagonal
            cell, left, right = sides[0].table[new, new], seen[0, new], seen[-1, new]
            gains[new] += (
                _rise(known, cell, left + right + loops) - _rise(known, cell, left) - _rise(known, cell, right)
            )
        best = np.argmax(gains)
        classes[word] = old if old < size and gains[old] >= gains[best] - 1e-6 else best
        _shift(sides, seen, rows, classes[word], loops, 1)
        totals[classes[word]] += frequency
        moved += frequency * (classes[word] != old)
        for number in range(len(sides)):
            for row in rows[number, 1 : rows[number, 0] + 1]:
                seen[number, row] = 0
    return moved


@inline
def _gather(sides: tuple[Side, ...], word: int, seen: Array, rows: Array) -> int:
    """Returns how often the word follows itself, if that moves with it."""
    loops = 0
    for number in range(len(sides)):
        (bounds, words, counts), found = sides[number].neighbours, 0
        for place in range(bounds[word], bounds[word + 1]):
            if len(sides) == 2 and words[place] == word:
                loops = counts[place]
                continue
            row = sides[number].contexts[words[place]]
            if not seen[number, row]:
                found += 1
                rows[number, found] = row
            seen[number, row] += counts[place]
        rows[number, 0] = found
    return loops


@inline
def _shift(sides: tuple[Side, ...], seen: Array, rows: Array, column: int, loops: int, sign: int) -> None:
    """Put a word's counts into a class, or take them out."""
    for number in range(len(sides)):
        for row in rows[number, 1 : rows[number, 0] + 1]:
            sides[number].table[row, column] += sign * seen[number, row]
            if len(sides) == 2:
                sides[len(sides) - 1 - number].table[column, row] += sign * seen[number, row]
        if loops:
            sides[number].table[column, column] += sign * loops


@inline
def _rise(known: Array, count: int, more: int) -> float:
    """f(count + more) - f(count)"""
    if count + more < len(known):
        return known[np.uint64(count + more)] - known[np.uint64(count)]  # type: ignore[no-any-return]
    return (count + more) * np.log(count + more) - count * np.log(max(count, 1))  # type: ignore[no-any-return]
