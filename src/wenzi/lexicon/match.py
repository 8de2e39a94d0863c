"""Turns a graph of sounds into a lattice of words, by walking the lexicon along every path at once."""

from typing import NamedTuple

import numpy as np

from wenzi.compiled import Array, inline, routine, widen
from wenzi.lexicon.table import TONED_SOUNDS, Readings, child
from wenzi.search.lattice import SPAN, Entries, Lattice

# What a channel makes of its input: one sound that may cover start:end. The tone is 1 to 4, or 0 for any.
ARC = np.dtype([("start", "i8"), ("end", "i8"), ("sound", "i8"), ("tone", "i8"), ("cost", "f8")])
WRONG_TONE_COST = 3.0


class _Walk(NamedTuple):
    """The beginning of a reading, found from `start` up to some position."""

    node: int
    start: int
    cost: float
    depth: int
    tones: int  # as in `Entry`


@routine
def match(readings: Readings, entries: Entries, arcs: Array) -> Lattice:
    """Every entry whose reading is a path of `arcs`, which are sorted by their end."""
    end = arcs[-1].end
    walks, walk_bounds = [_Walk(0, 0, 0.0, 0, 0)], np.zeros(end + 2, np.int64)
    spans, span_bounds = [(0, 0, 0, 0.0)][:0], np.zeros(end + 2, np.int64)
    walk_bounds[1], taken = 1, 0
    for position in range(1, end + 1):
        walks.append(_Walk(0, position, 0.0, 0, 0))
        while taken < len(arcs) and arcs[taken].end == position:
            arc = arcs[taken]
            taken += 1
            for index in range(walk_bounds[arc.start], walk_bounds[arc.start + 1]):
                walk = walks[index]
                node = child(readings, walk.node, arc.sound)
                if node:
                    tone = 1 << 4 * walk.depth + arc.tone - 1 if arc.tone and walk.depth < TONED_SOUNDS else 0
                    walks.append(_Walk(node, walk.start, walk.cost + arc.cost, walk.depth + 1, walk.tones | tone))
                    first, last = widen(readings.entry_bounds[node]), widen(readings.entry_bounds[node + 1])
                    while first < last:
                        stop, wrong = _alike_in_tone(readings, first, last, walk.tones | tone)
                        spans.append((walk.start, first, stop, walk.cost + arc.cost + WRONG_TONE_COST * wrong))
                        first = stop
        walk_bounds[position + 1], span_bounds[position + 1] = len(walks), len(spans)
    table = np.empty(len(spans), SPAN)
    for index in range(len(spans)):
        span = table[index]
        span.start, span.first, span.stop, span.cost = spans[index]
    return Lattice(entries, table, span_bounds)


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
