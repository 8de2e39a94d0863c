"""Turns a graph of sounds into a lattice of words, a position at a time, by walking the lexicon along every path.

What was typed exactly is always followed. A correction is followed only while the words that it may lead to look likely
beside the best at the same position.
"""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, Record, inline, widen
from wenzi.core.hashtable import ABSENT
from wenzi.lexicon.index import ENTRIES, Words, added_at, follow, stored_at
from wenzi.lexicon.table import TONED_SOUNDS, Readings
from wenzi.search.lattice import Lattice
from wenzi.search.viterbi import Trellis, make_room

# What a channel makes of its input: one sound that may lead from one position to another.
ARC = np.dtype(
    [
        ("start", "i4"),
        ("end", "i4"),
        ("keys", "i4"),  # how many lie before the end
        ("sound", "i2"),
        ("tone", "i1"),  # 1 to 4, or 0 for any
        ("exact", "?"),  # whether it needs no correction
        ("cost", "f4"),
        # By the channel's rough estimate:
        ("past", "f4"),  # the cost of the best path to the end
        ("detour", "f4"),  # how much more the best one through this arc costs
        ("slack", "f4"),  # how much more the best whole path through the end costs than the best of all
    ]
)
# The beginning of a reading. `typed` and `detour` are sums over its arcs, and `tones` are as in `Entry`.
WALK = np.dtype(
    [("cost", "f4"), ("typed", "f4"), ("detour", "f4")]
    + [(name, "i4") for name in ("node", "start", "depth", "tones")]
    + [("exact", "?"), ("safe", "?")],
    align=True,
)
WRONG_TONE_COST = 3.0
MOST_REGRET = 4.0  # no path is followed whose detours and slack come to this
REACH = 128  # positions, that no arc of keys spans
_SAFE_REGRET = 2.0
_SAFE_BONUS = 100.0  # sorts before all others
_MOST_INEXACT_CLAIM = 1.5


class Walks(NamedTuple):
    """A row for each of the last positions, cheapest first. A walk's cost is that of a path with its likeliest end."""

    rows: Array
    sizes: Array


def new_walks(positions: int, size: int) -> Walks:
    rows = 1 << int(positions - 1).bit_length()
    return Walks(np.empty((rows, size), WALK), np.zeros(rows, np.int64))


@inline
def row_of(walks: Walks, position: int) -> int:
    return position & len(walks.sizes) - 1


@inline
def width_at(arc: Record, width: float) -> float:
    """The beam is narrower at a position that the best paths pass by."""
    return max(width - arc.slack, width / 8)


@inline
def walk_on(words: Words, arcs: Array, walks: Walks, trellis: Trellis, width: float) -> int:
    """Follow some arcs that all end at one position. Returns how many spans that may give."""
    row, size, least = walks.rows[row_of(walks, widen(arcs[0].end))], 0, np.inf
    for arc in arcs:
        before = walks.rows[row_of(walks, widen(arc.start))]
        for number in range(-int(trellis.sizes[arc.start] > 0), walks.sizes[row_of(walks, widen(arc.start))]):
            node, start, depth, tones = 0, widen(arc.start), 0, 0
            typed, detour, exact = arc.cost, arc.detour, arc.exact
            if number >= 0:
                walk = before[number]
                node, start, depth, tones = widen(walk.node), widen(walk.start), widen(walk.depth), widen(walk.tones)
                typed, detour, exact = typed + walk.typed, detour + walk.detour, exact and walk.exact
            # The best way into a position is safe too, so that some path always reaches the end.
            safe = (exact and detour + arc.slack < _SAFE_REGRET) or (depth == 0 and detour == 0)
            node = follow(words, node, widen(arc.sound)) if safe or detour + arc.slack < MOST_REGRET else 0
            if node == 0:
                continue
            cost = trellis.hypotheses[start, 0].cost + typed + words.onward[node]
            least = min(least, cost)
            if not safe and cost > least + width:
                continue
            cost -= _SAFE_BONUS * safe
            if size < len(row) or cost < row[size - 1].cost:
                size = min(size + 1, len(row))
                kept = make_room(row, size - 1, cost)
                kept.node, kept.start, kept.depth, kept.typed, kept.detour = node, start, depth + 1, typed, detour
                kept.tones = tones | (1 << 4 * depth + arc.tone - 1 if arc.tone and depth < TONED_SOUNDS else 0)
                kept.exact, kept.safe = exact, safe
    while size and row[size - 1].cost > least + width:
        size -= 1
    walks.sizes[row_of(walks, widen(arcs[0].end))], spans = size, 0
    for walk in row[:size]:
        first, stop = stored_at(words, widen(walk.node))
        spans += stop - first if walk.tones else 1
        entry = added_at(words, widen(walk.node), ENTRIES)
        while entry != ABSENT:
            spans, entry = spans + 1, widen(words.added.earlier[entry - len(words.readings.tones)])
    return spans


@inline
def add_spans(words: Words, walks: Walks, lattice: Lattice, trellis: Trellis, position: int, last: bool) -> None:
    """The entries that the walks to a position have reached. `last` is whether no key follows it."""
    row, least = walks.rows[row_of(walks, position), : walks.sizes[row_of(walks, position)]], np.inf
    for walk in row:
        least = min(least, trellis.hypotheses[walk.start, 0].cost + walk.typed + words.here[walk.node])
    size, stored = lattice.bounds[position], len(words.readings.tones)
    for walk in row:
        cost = trellis.hypotheses[walk.start, 0].cost + walk.typed + words.here[walk.node]
        if walk.safe or cost < least + trellis.widths[position]:
            first, stop = stored_at(words, widen(walk.node))
            while first < stop:
                end, wrong = _alike_in_tone(words.readings, first, stop, widen(walk.tones))
                size, first = _add(lattice, size, walk, first, end, WRONG_TONE_COST * wrong), end
                lattice.spans[size - 1].misfits = wrong
            entry = added_at(words, widen(walk.node), ENTRIES)
            while entry != ABSENT:
                claim = claim_of(words, entry, walk.exact) if last and walk.start == 0 else 0.0
                size = _add(lattice, size, walk, entry, entry + 1, -claim)
                entry = widen(words.added.earlier[entry - stored])
    lattice.bounds[position + 1] = size


@inline
def claim_of(words: Words, entry: int, exact: bool) -> float:
    """How much less an added entry costs when it is the whole input."""
    claim: float = words.added.claims[entry - len(words.readings.tones)]
    return claim if exact else min(claim, _MOST_INEXACT_CLAIM)


@inline
def _add(lattice: Lattice, size: int, walk: Record, first: int, stop: int, cost: float) -> int:
    span = lattice.spans[size]
    span.start, span.first, span.stop, span.cost, span.exact = walk.start, first, stop, walk.typed + cost, walk.exact
    span.misfits = 0
    return size + 1


@inline
def _alike_in_tone(readings: Readings, first: int, last: int, typed: int) -> tuple[int, int]:
    """Where the entries stop that contradict the same typed tones as `first`, and how many tones that is."""
    missed, stop = typed & ~readings.tones[first], first + 1 if typed else last
    while stop < last and typed & ~readings.tones[stop] == missed:
        stop += 1
    wrong = 0
    while missed:
        missed, wrong = missed & missed - 1, wrong + 1
    return stop, wrong
