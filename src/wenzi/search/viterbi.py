"""The first pass: a time-synchronous Viterbi search with a beam.

`extend` fills one position from the positions before it, and changes nothing else. So a search grows a key at a
time, and after a deletion or an edit it carries on from the first position that differs.
"""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, Record, inline, routine, widen
from wenzi.lm.query import advance, advance_by, seek_bigrams, state_key, state_size, total_backoff
from wenzi.lm.trie import MISSING, SEARCH, Trie, logprob_of, word_of
from wenzi.lm.vocabulary import BOS, EOS
from wenzi.search.lattice import Entries, Lattice, seek_entry, word_at

# A hypothesis is the best path to one state of the language model at one position.
HYPOTHESIS = np.dtype(
    [
        ("cost", "f8"),
        ("key", "i8"),  # This identifies the state.
        # The other fields describe the path's last step.
        ("span", "i8"),
        ("entry", "i8"),
        ("back", "i8"),  # The step extends the hypothesis of this rank, at the span's start.
        ("bigram", "i8"),
        ("ngram_cost", "f8"),
    ],
)
# This holds a hypothesis's rank, and its cost once it has backed off to unigrams.
BACKOFF = np.dtype([("cost", "f8"), ("rank", "i8")])
_LONGEST_RUN = 256
# Context may be expected to take this much off a word's unigram cost, in widths of the beam.
_LOOKAHEAD_BONUS, _CORRECTION_LOOKAHEAD_BONUS = 0.65, 0.15

_Step = tuple[int, int, int, int]  # These are a hypothesis's span, entry, back and bigram.


class Beam(NamedTuple):
    """Each position keeps at most `size` hypotheses, none more than `width` costlier than its best."""

    size: int = 32
    width: float = 4.0


class Trellis(NamedTuple):
    """The first five arrays have a row for each position. The others are scratch space."""

    sizes: Array  # This counts the hypotheses.
    hypotheses: Array  # The cheapest comes first.
    states: Array
    backoffs: Array  # The cheapest comes first.
    widths: Array  # The beam's width may differ from one position to the next.
    spare_states: Array
    first_backoffs: Array
    bigram_searches: Array


class _Run(NamedTuple):
    """Entries of one span whose words have consecutive numbers. Homophones are numbered so, which makes runs long."""

    span: int
    first: int
    stop: int
    least_cost: float  # None of the entries is expected to cost less.


@routine
def new_trellis(trie: Trie, positions: int, beam: Beam) -> Trellis:
    return Trellis(
        np.zeros(positions, np.int64),
        np.empty((positions, beam.size), HYPOTHESIS),
        np.empty((positions, beam.size, state_size(trie)), np.int64),
        np.empty((positions, beam.size), BACKOFF),
        np.empty(positions),
        np.empty((2, state_size(trie)), np.int64),
        np.empty(_LONGEST_RUN, np.int64),
        np.empty(beam.size, SEARCH),
    )


@inline
def begin(trie: Trie, trellis: Trellis, histories: Array) -> None:
    """Fill position 0. Each row of `histories` holds words that may come before the input, after any `MISSING`."""
    state, spare = trellis.spare_states[0], trellis.spare_states[1]
    trellis.sizes[0] = 0
    for row in range(len(histories)):
        cost = _replay(trie, histories[row], state, spare)
        _recombine(trellis, 0, cost, state_key(state), (MISSING, row, MISSING, MISSING), cost)
    best_cost = trellis.hypotheses[0, 0].cost
    for rank in range(trellis.sizes[0]):
        hypothesis = trellis.hypotheses[0, rank]
        hypothesis.cost -= best_cost
        _replay(trie, histories[hypothesis.entry], trellis.states[0, rank], spare)
        _add_backoff(trie, trellis, 0, rank)


@inline
def extend(trie: Trie, lattice: Lattice, trellis: Trellis, position: int) -> None:
    """Fill `position` from the spans that end there."""
    entries = lattice.entries
    trellis.sizes[position] = 0
    for number in range(lattice.bounds[position], lattice.bounds[position + 1]):
        span = lattice.spans[number]
        if trellis.hypotheses[span.start, 0].cost + span.cost >= _threshold(trellis, position):
            continue
        bonus = trellis.widths[0] * (_LOOKAHEAD_BONUS if span.exact else _CORRECTION_LOOKAHEAD_BONUS)
        first, last = widen(span.first), widen(span.stop)
        while first < last:
            stop, least_cost = _find_run(trie, entries, first, min(last, first + _LONGEST_RUN), bonus)
            _extend_by_run(trie, lattice, trellis, position, _Run(number, first, stop, least_cost))
            # Further entries of the same word cost more, so they cannot be on a best path.
            first = seek_entry(entries, stop, last, word_at(entries, stop - 1) + 1)

    # Prune to the beam, and work out the states of the hypotheses that are left.
    for rank in range(trellis.sizes[position]):
        hypothesis = trellis.hypotheses[position, rank]
        if hypothesis.cost > trellis.hypotheses[position, 0].cost + trellis.widths[position]:
            trellis.sizes[position] = rank
            break
        before = trellis.states[lattice.spans[hypothesis.span].start, hypothesis.back]
        advance_by(trie, before, word_at(entries, hypothesis.entry), hypothesis.bigram, trellis.states[position, rank])
        _add_backoff(trie, trellis, position, rank)


@inline
def pass_through(trie: Trie, lattice: Lattice, trellis: Trellis, position: int) -> bool:
    """Fill a position that every path goes through, without scoring, if there is only one way to it.

    The cost of that step would be added to all paths alike. Only in a bigram model is its state known without a search.
    """
    number = lattice.bounds[position]
    if len(trie.layout) > 2 or lattice.bounds[position + 1] != number + 1:
        return False
    span = lattice.spans[number]
    if span.stop != span.first + 1 or trellis.sizes[span.start] != 1:
        return False
    word, only = word_at(lattice.entries, span.first), trellis.hypotheses[position, 0]
    only.cost, only.span, only.entry, only.back = 0.0, number, span.first, 0
    trellis.states[position, 0, 0] = BOS if word == EOS else word
    trellis.sizes[position] = 1
    _add_backoff(trie, trellis, position, 0)
    return True


@inline
def _find_run(trie: Trie, entries: Entries, first: int, limit: int, bonus: float) -> tuple[int, float]:
    """Where the run that begins at `first` stops, and the least that its entries are expected to cost."""
    stop, least_cost = first, np.inf
    while stop == first or (stop < limit and entries.words[stop] == entries.words[stop - 1] + 1):
        word_cost = max(-logprob_of(trie, 0, word_at(entries, stop)) - bonus, 0.0)
        least_cost = min(least_cost, entries.costs[stop] + word_cost)
        stop += 1
    return stop, least_cost


@inline
def _extend_by_run(trie: Trie, lattice: Lattice, trellis: Trellis, position: int, run: _Run) -> None:
    """Extend every hypothesis by every entry of a run, without trying every pair.

    Few pairs form a bigram, and those of one hypothesis lie side by side in the model. All other hypotheses reach the
    same state through a given entry, so only the cheapest to back off matters. For each entry, `first_backoffs` holds
    the place in that order of the first hypothesis that forms no bigram with it.
    """
    span, entry_costs = lattice.spans[run.span], lattice.entries.costs
    hypotheses, backoffs = trellis.hypotheses[span.start], trellis.backoffs[span.start]
    size, length = trellis.sizes[span.start], run.stop - run.first
    first_word = word_at(lattice.entries, run.first)
    threshold = _threshold(trellis, position)

    active = 0  # So many hypotheses may stay within the beam.
    while active < size and hypotheses[active].cost + span.cost + run.least_cost < threshold:
        active += 1
    if active == 0:
        return

    searches, first_backoffs = trellis.bigram_searches[:active], trellis.first_backoffs
    seek_bigrams(trie, trellis.states[span.start], first_word, searches)
    for offset in range(length):
        first_backoffs[offset] = 0
    for place in range(size):
        rank = backoffs[place].rank
        if rank >= active:
            continue
        for bigram in range(searches[rank].low, searches[rank].high):
            offset = word_of(trie, 1, bigram) - first_word
            if offset >= length:
                break
            if first_backoffs[offset] == place:
                first_backoffs[offset] += 1
            entry = run.first + offset
            if hypotheses[rank].cost + span.cost + entry_costs[entry] < threshold:
                threshold = _take_step(trie, lattice, trellis, position, (run.span, entry, rank, bigram))

    for offset in range(length):
        if first_backoffs[offset] < size:
            backoff, entry = backoffs[first_backoffs[offset]], run.first + offset
            cost = backoff.cost + span.cost + entry_costs[entry] - logprob_of(trie, 0, first_word + offset)
            if cost < threshold and backoff.rank < active:
                threshold = _take_step(trie, lattice, trellis, position, (run.span, entry, backoff.rank, MISSING))


@inline
def _take_step(trie: Trie, lattice: Lattice, trellis: Trellis, position: int, step: _Step) -> float:
    """Try one extension of one hypothesis. Returns the cost that the next must beat."""
    number, entry, back, bigram = step
    span, after = lattice.spans[number], trellis.spare_states[0]
    ngram_cost = -advance_by(trie, trellis.states[span.start, back], word_at(lattice.entries, entry), bigram, after)
    cost = trellis.hypotheses[span.start, back].cost + span.cost + lattice.entries.costs[entry] + ngram_cost
    _recombine(trellis, position, cost, state_key(after), step, ngram_cost)
    return _threshold(trellis, position)


@inline
def _threshold(trellis: Trellis, position: int) -> float:
    """The cost that a new hypothesis must beat to be kept."""
    row, size = trellis.hypotheses[position], trellis.sizes[position]
    if size == 0:
        return np.inf
    threshold: float = row[0].cost + trellis.widths[position]
    return min(threshold, row[size - 1].cost) if size == len(row) else threshold


@inline
def _recombine(trellis: Trellis, position: int, cost: float, key: int, step: _Step, ngram_cost: float) -> None:
    """Keep a hypothesis if it is within the beam, and is the cheapest way to its state."""
    if cost >= _threshold(trellis, position):
        return
    row, size = trellis.hypotheses[position], trellis.sizes[position]
    rank = 0
    while rank < size and row[rank].key != key:
        rank += 1
    if rank == size:  # The state is new. In a full row, it takes the place of the worst.
        rank = min(size, len(row) - 1)
        trellis.sizes[position] = rank + 1
    elif row[rank].cost <= cost:
        return
    kept = insert_by_cost(row, rank, cost)
    kept.key, kept.ngram_cost = key, ngram_cost
    kept.span, kept.entry, kept.back, kept.bigram = step


@inline
def _add_backoff(trie: Trie, trellis: Trellis, position: int, rank: int) -> None:
    cost = trellis.hypotheses[position, rank].cost - total_backoff(trie, trellis.states[position, rank])
    insert_by_cost(trellis.backoffs[position], rank, cost).rank = rank


@inline
def insert_by_cost(row: Array, free: int, cost: float) -> Record:
    """Move a free place up a row that is sorted by cost, to where `cost` belongs. Returns the record there."""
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
