"""The first pass: a time-synchronous Viterbi search with a beam.

`extend` fills one position from the positions before it, and changes nothing else. So a search grows a key at a
time, and after a deletion or an edit it carries on from the first position that differs.
"""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, Record, inline
from wenzi.lm.query import advance, advance_by, seek_bigrams, state_key, state_size, total_backoff
from wenzi.lm.trie import MISSING, SEARCH, Trie, logprob_of, word_of
from wenzi.search.lattice import Entries, Lattice, seek_entry, word_at

# The best path to one state of the language model at one position.
HYPOTHESIS = np.dtype(
    [
        ("cost", "f8"),
        ("key", "i8"),  # of the state
        ("span", "i8"),  # the path's last step
        ("entry", "i8"),
        ("back", "i8"),  # the rank of the hypothesis that it extends, at the span's start
        ("bigram", "i8"),  # that the step completes
    ],
)
# A hypothesis, and its cost once it has backed off to unigrams.
FALLBACK = np.dtype([("cost", "f8"), ("rank", "i8")])
_LONGEST_RUN = 256
# How much context may be expected to take off a word's cost, in widths of the beam.
_HOPE, _CORRECTION_HOPE = 0.65, 0.15


class Beam(NamedTuple):
    """Each position keeps at most `size` hypotheses, none more than `width` costlier than its best."""

    size: int = 32
    width: float = 4.0


class Trellis(NamedTuple):
    """The first five hold a row for each position."""

    sizes: Array  # how many hypotheses
    hypotheses: Array  # cheapest first
    states: Array
    fallbacks: Array  # cheapest first
    widths: Array  # of the beam
    spare_states: Array  # scratch
    passed: Array  # scratch
    searches: Array  # scratch


class _Run(NamedTuple):
    """Entries of one span whose words have consecutive numbers. Homophones are numbered so, which makes runs long."""

    span: int
    first: int
    stop: int
    cheapest: float  # that any of them can be hoped to cost


def new_trellis(trie: Trie, positions: int, beam: Beam) -> Trellis:
    return Trellis(
        np.zeros(positions, np.int64),
        np.empty((positions, beam.size), HYPOTHESIS),
        np.empty((positions, beam.size, state_size(trie)), np.int64),
        np.empty((positions, beam.size), FALLBACK),
        np.empty(positions),
        np.empty((2, state_size(trie)), np.int64),
        np.empty(_LONGEST_RUN, np.int64),
        np.empty(beam.size, SEARCH),
    )


@inline
def begin(trie: Trie, trellis: Trellis, histories: Array) -> None:
    """Fill position 0. Each row of `histories` holds words that may come before the input, after any `MISSING`."""
    trellis.sizes[0] = 0
    for row in range(len(histories)):
        cost = _replay(trie, histories[row], trellis.spare_states[0], trellis.spare_states[1])
        _offer(trellis, 0, cost, state_key(trellis.spare_states[0]), (MISSING, row, MISSING, MISSING))
    best = trellis.hypotheses[0, 0].cost
    for rank in range(trellis.sizes[0]):
        hypothesis = trellis.hypotheses[0, rank]
        hypothesis.cost -= best
        _replay(trie, histories[hypothesis.entry], trellis.states[0, rank], trellis.spare_states[1])
        _add_fallback(trie, trellis, 0, rank)


@inline
def extend(trie: Trie, lattice: Lattice, trellis: Trellis, position: int) -> None:
    """Fill `position` from the spans that end there."""
    trellis.sizes[position] = 0
    for span in range(lattice.bounds[position], lattice.bounds[position + 1]):
        first, stop = lattice.spans[span].first, lattice.spans[span].stop
        hope = trellis.widths[0] * (_HOPE if lattice.spans[span].exact else _CORRECTION_HOPE)
        while first < stop:
            end, cheapest = _run(trie, lattice.entries, first, min(stop, first + _LONGEST_RUN), hope)
            _cross(trie, lattice, trellis, position, _Run(span, first, end, cheapest))
            first = seek_entry(lattice.entries, end, stop, word_at(lattice.entries, end - 1) + 1)
    for rank in range(trellis.sizes[position]):
        step = trellis.hypotheses[position, rank]
        if step.cost > trellis.hypotheses[position, 0].cost + trellis.widths[position]:
            trellis.sizes[position] = rank
            break
        before = trellis.states[lattice.spans[step.span].start, step.back]
        advance_by(trie, before, word_at(lattice.entries, step.entry), step.bigram, trellis.states[position, rank])
        _add_fallback(trie, trellis, position, rank)


@inline
def _run(trie: Trie, entries: Entries, first: int, stop: int, hope: float) -> tuple[int, float]:
    end, cheapest = first, np.inf
    while end == first or (end < stop and entries.words[end] == entries.words[end - 1] + 1):
        word_cost = max(-logprob_of(trie, 0, word_at(entries, end)) - hope, 0.0)
        end, cheapest = end + 1, min(cheapest, entries.costs[end] + word_cost)
    return end, cheapest


@inline
def _cross(trie: Trie, lattice: Lattice, trellis: Trellis, position: int, run: _Run) -> None:
    """Extend every hypothesis by every entry of a run, without trying every pair.

    Few pairs form a bigram, and those of one hypothesis lie side by side in the model. All other hypotheses reach the
    same state through a given entry, so only the one with the cheapest fallback matters. `passed` counts, for each
    entry, how many of the cheapest fallbacks are ruled out by a bigram.
    """
    span, entries, passed = lattice.spans[run.span], lattice.entries, trellis.passed
    row, fallbacks, size = trellis.hypotheses[span.start], trellis.fallbacks[span.start], trellis.sizes[span.start]
    limit, first_word, length = _limit(trellis, position), word_at(entries, run.first), run.stop - run.first
    hopeful = 0
    while hopeful < size and row[hopeful].cost + span.cost + run.cheapest < limit:
        hopeful += 1
    if hopeful == 0:
        return
    searches = trellis.searches[:hopeful]
    seek_bigrams(trie, trellis.states[span.start], first_word, searches)
    for offset in range(length):
        passed[offset] = 0
    for place in range(size):
        rank = fallbacks[place].rank
        if rank < hopeful:
            for bigram in range(searches[rank].low, searches[rank].high):
                offset = word_of(trie, 1, bigram) - first_word
                if offset >= length:
                    break
                passed[offset] += passed[offset] == place
                if row[rank].cost + span.cost + entries.costs[run.first + offset] < limit:
                    limit = _step(trie, lattice, trellis, position, (run.span, run.first + offset, rank, bigram))
    for offset in range(length):
        if passed[offset] < size:
            fallback, entry = fallbacks[passed[offset]], run.first + offset
            cost = fallback.cost + span.cost + entries.costs[entry] - logprob_of(trie, 0, first_word + offset)
            if cost < limit and fallback.rank < hopeful:
                limit = _step(trie, lattice, trellis, position, (run.span, entry, fallback.rank, MISSING))


@inline
def _step(trie: Trie, lattice: Lattice, trellis: Trellis, position: int, step: tuple[int, int, int, int]) -> float:
    """Offer one extension of one hypothesis. Returns the cost that the next must beat."""
    index, entry, back, bigram = step
    span, after = lattice.spans[index], trellis.spare_states[0]
    score = advance_by(trie, trellis.states[span.start, back], word_at(lattice.entries, entry), bigram, after)
    cost = trellis.hypotheses[span.start, back].cost + span.cost + lattice.entries.costs[entry] - score
    _offer(trellis, position, cost, state_key(after), step)
    return _limit(trellis, position)


@inline
def _limit(trellis: Trellis, position: int) -> float:
    row, size = trellis.hypotheses[position], trellis.sizes[position]
    limit = row[0].cost + trellis.widths[position] if size else np.inf
    return min(limit, row[size - 1].cost) if size == len(row) else limit


@inline
def _offer(trellis: Trellis, position: int, cost: float, key: int, step: tuple[int, int, int, int]) -> None:
    """Keep a hypothesis if it is within the beam and the cheapest way to its state."""
    if cost >= _limit(trellis, position):
        return
    row, size = trellis.hypotheses[position], trellis.sizes[position]
    rank = 0
    while rank < size and row[rank].key != key:
        rank += 1
    if rank == size:
        rank = min(size, len(row) - 1)
        trellis.sizes[position] = rank + 1
    elif row[rank].cost <= cost:
        return
    kept = make_room(row, rank, cost)
    kept.key = key
    kept.span, kept.entry, kept.back, kept.bigram = step


@inline
def _add_fallback(trie: Trie, trellis: Trellis, position: int, rank: int) -> None:
    cost = trellis.hypotheses[position, rank].cost - total_backoff(trie, trellis.states[position, rank])
    make_room(trellis.fallbacks[position], rank, cost).rank = rank


@inline
def make_room(row: Array, free: int, cost: float) -> Record:
    """Move a free place up a row that is sorted by cost, to where `cost` belongs."""
    while free and row[free - 1].cost > cost:
        row[free] = row[free - 1]
        free -= 1
    row[free].cost = cost
    return row[free]


@inline
def _replay(trie: Trie, words: Array, state: Array, spare: Array) -> float:
    """Leave in `state` the state after `words`, and return their cost."""
    cost = 0.0
    for n in range(len(state)):
        state[n] = MISSING
    for word in words:
        if word != MISSING:
            cost -= advance(trie, state, word, spare)
            for n in range(len(state)):
                state[n] = spare[n]
    return cost
