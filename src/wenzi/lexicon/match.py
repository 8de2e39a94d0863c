"""Turns a channel's arcs into a lattice of words, a position at a time, by walking the lexicon along every path.

What was typed exactly is always followed. A correction is followed only while the words that it may lead to look likely
beside the best at the same position.
"""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, Record, inline, widen
from wenzi.core.hashtable import ABSENT
from wenzi.lexicon.index import LAST_ENTRY, Index, added_at, added_before, follow, place_among_added, stored_at
from wenzi.lexicon.table import Readings, tone_bit
from wenzi.search.lattice import Lattice
from wenzi.search.viterbi import Trellis, insert_by_cost

# An arc is what a channel makes of its input: one sound that may lead from one position to another.
ARC = np.dtype(
    [
        ("start", "i4"),
        ("end", "i4"),
        ("keys", "i4"),  # So many keys lie before the end.
        ("sound", "i2"),
        ("tone", "i1"),  # Tones count from 1, and 0 stands for any.
        ("exact", "?"),  # This tells whether the input needs no correction.
        ("cost", "f4"),
        # The last three are the channel's rough estimates, made without the language model.
        ("past", "f4"),  # The best path to the end costs this much.
        ("detour", "f4"),  # The best one through this arc costs this much more.
        ("slack", "f4"),  # The best whole path through the end costs this much more than the best of all.
    ]
)
# A walk is a row of arcs that spells the beginning of some reading.
WALK = np.dtype(
    [
        ("cost", "f4"),  # This estimates the best path through it, with the likeliest words that it may become.
        ("channel_cost", "f4"),
        ("detour", "f4"),
        ("node", "i4"),
        ("start", "i4"),
        ("depth", "i4"),
        ("tones", "i4"),  # This has the `tone_bit` of each tone that was given.
        ("exact", "?"),
        ("protected", "?"),  # A protected walk is not pruned by the beam.
    ],
    align=True,
)
WRONG_TONE_COST = 3.0
ARC_BEAM = 4.0  # No walk is followed whose detour and slack come to this.
MAX_ARC_LENGTH = 128  # No arc of keys spans so many positions.
_PROTECTED_ARC_BEAM = 2.0
_PROTECTED_BONUS = 100.0  # This sorts protected walks before all others.
_MOST_INEXACT_WHOLE_BONUS = 1.5


class Walks(NamedTuple):
    """A ring of rows, one for each of the last positions. In a row, the cheapest walk comes first."""

    rows: Array
    sizes: Array


def new_walks(positions: int, size: int) -> Walks:
    rows = 1 << int(positions - 1).bit_length()
    return Walks(np.empty((rows, size), WALK), np.zeros(rows, np.int64))


@inline
def row_of(walks: Walks, position: int) -> int:
    return position & (len(walks.sizes) - 1)


@inline
def width_at(arc: Record, width: float) -> float:
    """The beam is narrower at a position that the best paths pass by."""
    return max(width - arc.slack, width / 8)


@inline
def extend_walks(index: Index, arcs: Array, walks: Walks, trellis: Trellis, width: float) -> int:
    """Fill the row of the position at which all these arcs end. Returns the most spans that its walks can give."""
    end = row_of(walks, widen(arcs[0].end))
    row, size, least_cost = walks.rows[end], 0, np.inf
    for arc in arcs:
        before = row_of(walks, widen(arc.start))
        # Number -1 stands for a new word, which can begin only where some hypothesis ends.
        for number in range(-1 if trellis.sizes[arc.start] else 0, walks.sizes[before]):
            node, start, depth, tones = 0, widen(arc.start), 0, 0
            channel_cost, detour, exact = arc.cost, arc.detour, arc.exact
            if number >= 0:
                walk = walks.rows[before, number]
                node, start, depth, tones = widen(walk.node), widen(walk.start), widen(walk.depth), widen(walk.tones)
                channel_cost += walk.channel_cost
                detour += walk.detour
                exact = exact and walk.exact

            # The best way into a position is protected too, so that some path always reaches the end.
            protected = (exact and detour + arc.slack < _PROTECTED_ARC_BEAM) or (depth == 0 and detour == 0)
            if not protected and detour + arc.slack >= ARC_BEAM:
                continue
            node = follow(index, node, widen(arc.sound))
            if node == 0:
                continue
            cost = trellis.hypotheses[start, 0].cost + channel_cost + index.lookahead_costs[node]
            least_cost = min(least_cost, cost)
            if protected:
                cost -= _PROTECTED_BONUS
            elif cost > least_cost + width:
                continue

            if size < len(row) or cost < row[size - 1].cost:
                size = min(size + 1, len(row))
                kept = insert_by_cost(row, size - 1, cost)
                kept.node, kept.start, kept.depth = node, start, depth + 1
                kept.channel_cost, kept.detour = channel_cost, detour
                kept.tones = tones | tone_bit(index.readings.tone_count, depth, widen(arc.tone))
                kept.exact, kept.protected = exact, protected
    while size and row[size - 1].cost > least_cost + width:
        size -= 1
    walks.sizes[end] = size
    return _count_spans(index, row[:size])


@inline
def _count_spans(index: Index, walks: Array) -> int:
    count = 0
    for walk in walks:
        first, stop = stored_at(index, widen(walk.node))
        count += stop - first if walk.tones else 1
        entry = _last_added(index, walk)
        while entry != ABSENT:
            count += 1
            entry = added_before(index, entry)
    return count


@inline
def add_spans(
    index: Index, walks: Walks, lattice: Lattice, trellis: Trellis, position: int, is_last: bool, wrong_tone_cost: float
) -> None:
    """Add the entries that the walks to a position have reached. `is_last` tells that no key follows it."""
    row = row_of(walks, position)
    arrived = walks.rows[row, : walks.sizes[row]]
    least_cost = np.inf
    for walk in arrived:
        least_cost = min(least_cost, _cost_as_word(index, trellis, walk))
    size = lattice.bounds[position]
    room = len(lattice.spans)  # Another thread may have added a word since the spans were counted.
    for walk in arrived:
        if not walk.protected and _cost_as_word(index, trellis, walk) >= least_cost + trellis.widths[position]:
            continue
        first, last = stored_at(index, widen(walk.node))
        while first < last and size < room:
            stop, wrong_tones = _alike_in_tone(index.readings, first, last, widen(walk.tones))
            _fill_span(lattice.spans[size], walk, (first, stop), wrong_tone_cost * wrong_tones, 0.0)
            size += 1
            first = stop
        entry = _last_added(index, walk)
        while entry != ABSENT and size < room:
            bonus = _user_bonus(index, entry, walk.exact, is_last and walk.start == 0)
            wrong_tones = _count_bits(widen(walk.tones) & ~widen(index.added.tones[place_among_added(index, entry)]))
            _fill_span(lattice.spans[size], walk, (entry, entry + 1), wrong_tone_cost * wrong_tones, bonus)
            size += 1
            entry = added_before(index, entry)
    lattice.bounds[position + 1] = size


@inline
def _last_added(index: Index, walk: Record) -> int:
    """The user's words of one sound count only where that is typed in full, as an initial would bring up hundreds."""
    return added_at(index, widen(walk.node), LAST_ENTRY) if walk.exact or walk.depth > 1 else ABSENT


@inline
def _cost_as_word(index: Index, trellis: Trellis, walk: Record) -> float:
    """An estimate of the best path that ends with the words at a walk's node."""
    cost: float = trellis.hypotheses[walk.start, 0].cost + walk.channel_cost + index.node_costs[walk.node]
    return cost


@inline
def _user_bonus(index: Index, entry: int, exact: bool, is_whole_input: bool) -> float:
    place = place_among_added(index, entry)
    bonus: float = np.float64(index.added.bonuses[place])
    if is_whole_input:
        whole_bonus = index.added.whole_bonuses[place]
        bonus += whole_bonus if exact else min(whole_bonus, _MOST_INEXACT_WHOLE_BONUS)
    return bonus


@inline
def _fill_span(span: Record, walk: Record, entries: tuple[int, int], tone_cost: float, user_bonus: float) -> None:
    span.first, span.stop = entries
    span.start, span.exact = walk.start, walk.exact
    span.channel_cost, span.tone_cost, span.user_bonus = walk.channel_cost, tone_cost, user_bonus
    span.cost = walk.channel_cost + tone_cost - user_bonus


@inline
def _alike_in_tone(readings: Readings, first: int, last: int, given: int) -> tuple[int, int]:
    """Where the entries stop that contradict the same given tones as `first`, and how many tones that is."""
    if not given:
        return last, 0
    contradicted = given & ~widen(readings.tones[first])
    stop = first + 1
    while stop < last and given & ~widen(readings.tones[stop]) == contradicted:
        stop += 1
    return stop, _count_bits(contradicted)


@inline
def _count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1  # This clears the lowest bit that is set.
        count += 1
    return count
