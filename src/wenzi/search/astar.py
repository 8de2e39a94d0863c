"""The second pass: A* from the end of the input back to its start, for the best paths that spell different texts.

A partial path leads from some hypothesis to the end. Its heuristic is that hypothesis's cost from the first pass, which
is exact. So the best partial path is completed by following the first pass's back pointers. Every other way into a
hypothesis that it passes is a sidetrack, and joins the queue.

The search works in arrays of a fixed size, which is several times as fast as lists. If they fill up, it starts again
with larger ones.
"""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, Record, inline, routine, widen
from wenzi.core.hashtable import ABSENT, SCRAMBLE, look_up, new_table, put
from wenzi.lm.query import advance, state_key
from wenzi.lm.trie import MISSING, Trie
from wenzi.lm.vocabulary import BOS, EOS
from wenzi.search.heap import remove_first, sift_up
from wenzi.search.lattice import Lattice, seek_entry
from wenzi.search.viterbi import Trellis

_MOST_ROOM = 500_000  # With so many partial paths, a search gives the complete ones that it has.
_SIDETRACKS_PER_PATH = 4  # There is room for so many, for each partial path.
_CODE_POINTS = 0x110000

Ends = tuple[tuple[int, float], ...]  # Each is a position at which a path may stop, with what that costs.

_PARTIAL_PATH = np.dtype(
    [
        ("position", "i8"),
        ("rank", "i8"),  # It leads on from the hypothesis of this rank.
        ("ngram_cost", "f8"),
        ("text", "i8"),  # This is a hash of what it spells, however that is cut into words.
        ("span", "i8"),  # Its first step is an entry of this span.
        ("entry", "i8"),
        ("rest", "i8"),  # This numbers the partial path after that step. At the end of the input, it is MISSING.
    ]
)
# A sidetrack has the same fields for its step as a hypothesis. It costs `extra_cost` more than the best way in.
_SIDETRACK = np.dtype([("span", "i8"), ("entry", "i8"), ("back", "i8"), ("ngram_cost", "f8"), ("extra_cost", "f8")])
# This is a sidetrack, or MISSING, before a partial path. `cost` is that of the best complete path that ends so.
_QUEUED = np.dtype([("cost", "f8"), ("serial", "i8"), ("sidetrack", "i8"), ("partial", "i8")])
_COMPLETE_PATH = np.dtype([("cost", "f8"), ("ngram_cost", "f8"), ("first", "i8"), ("is_contender", "?")], align=True)
_COUNTS = np.dtype([(name, "i8") for name in ("paths", "partials", "sidetracks", "queued", "serial", "is_full")])


class NBestOptions(NamedTuple):
    """Find the `n` best paths within `margin` of the best, and at least the `rescore_n` best within `rescore_margin`.

    The latter are the contenders: only they can come first after rescoring.
    """

    n: int
    margin: float = np.inf
    rescore_n: int = 1
    rescore_margin: float = 0.0


class _Agenda(NamedTuple):
    paths: Array
    partials: Array
    sidetracks: Array  # Those of one hypothesis lie together, and end with one whose span is MISSING.
    queue: Array
    first_sidetracks: Array  # This hash table leads from a hypothesis to its sidetracks.
    seen: Array  # This hash table holds the identities of the partial paths that have been followed.
    counts: Array


@routine
def best_paths(
    trie: Trie, lattice: Lattice, trellis: Trellis, ends: Ends, options: NBestOptions
) -> tuple[Array, Array]:
    """The best complete paths in order, and the partial paths. A path's steps are a chain of those from `first`."""
    most_paths, positions = max(options.n, options.rescore_n), ends[0][0] + 1
    room = 3 * trellis.hypotheses.shape[1] + min(most_paths * positions // 3, _MOST_ROOM)
    while True:
        table_size = room + positions if most_paths > 1 else 0
        agenda = _Agenda(
            np.empty(most_paths, _COMPLETE_PATH),
            np.empty(room + positions, _PARTIAL_PATH),
            np.empty(room * _SIDETRACKS_PER_PATH, _SIDETRACK),
            np.empty(room * _SIDETRACKS_PER_PATH, _QUEUED),
            new_table(table_size),
            new_table(table_size),
            np.zeros(1, _COUNTS),
        )
        _search(trie, lattice, trellis, ends, options, agenda)
        if not agenda.counts[0].is_full or room >= _MOST_ROOM:
            return agenda.paths[: agenda.counts[0].paths], agenda.partials
        room = min(8 * room, _MOST_ROOM)


@inline
def _search(trie: Trie, lattice: Lattice, trellis: Trellis, ends: Ends, options: NBestOptions, agenda: _Agenda) -> None:
    counts, queue = agenda.counts[0], agenda.queue
    for end, end_cost in ends:
        if end_cost < np.inf:
            for rank in range(trellis.sizes[end]):
                partial = agenda.partials[counts.partials]
                partial.position, partial.rank, partial.ngram_cost = end, rank, end_cost
                partial.text, partial.rest = 0, MISSING
                _enqueue(agenda, trellis.hypotheses[end, rank].cost + end_cost, MISSING, counts.partials)
                counts.partials += 1
    if counts.queued == 0:
        return
    contender_limit = queue[0].cost + options.rescore_margin
    limit = max(contender_limit, queue[0].cost + options.margin) if options.n > 1 else contender_limit

    while counts.queued and queue[0].cost <= limit and not counts.is_full:
        cost, sidetrack, number = queue[0].cost, queue[0].sidetrack, queue[0].partial
        is_contender = counts.paths < options.rescore_n and cost <= contender_limit
        if not is_contender and counts.paths >= options.n:
            return
        if counts.partials + ends[0][0] + 1 >= len(agenda.partials):  # One more path might not fit.
            counts.is_full = True
            return
        remove_first(queue, counts.queued)
        counts.queued -= 1
        if sidetrack != MISSING:
            number = _prepend(lattice, agenda, agenda.sidetracks[sidetrack], number)
        number = _complete(trie, lattice, trellis, agenda, number, (cost, limit))
        if number != MISSING:
            path, first = agenda.paths[counts.paths], agenda.partials[number]
            path.cost, path.first, path.is_contender = cost, number, is_contender
            path.ngram_cost = trellis.hypotheses[0, first.rank].cost + first.ngram_cost
            counts.paths += 1


@inline
def _complete(
    trie: Trie, lattice: Lattice, trellis: Trellis, agenda: _Agenda, number: int, costs: tuple[float, float]
) -> int:
    """Follow the back pointers from a partial path to the start, and return the last that this makes.

    It is MISSING if a cheaper path has spelled the same text from the same hypothesis, which leaves nothing to find.
    `costs` are that of the complete path, and the most that any may cost.
    """
    wants_several = len(agenda.paths) > 1
    while True:
        partial = agenda.partials[number]
        if wants_several:
            if look_up(agenda.seen, _identity(partial)) != ABSENT:
                return MISSING
            put(agenda.seen, _identity(partial), number)
        if partial.position == 0:
            return number
        if wants_several:
            _push_sidetracks(trie, lattice, trellis, agenda, number, costs)
        number = _prepend(lattice, agenda, trellis.hypotheses[partial.position, partial.rank], number)


@inline
def _push_sidetracks(
    trie: Trie, lattice: Lattice, trellis: Trellis, agenda: _Agenda, number: int, costs: tuple[float, float]
) -> None:
    """The first path to reach a hypothesis is the cheapest, so it finds every sidetrack that later ones can afford."""
    (cost, limit), partial, counts = costs, agenda.partials[number], agenda.counts[0]
    hypothesis = (partial.position * SCRAMBLE + partial.rank) * SCRAMBLE
    sidetrack = look_up(agenda.first_sidetracks, hypothesis)
    if sidetrack == ABSENT:
        sidetrack = counts.sidetracks
        put(agenda.first_sidetracks, hypothesis, sidetrack)
        _find_sidetracks(trie, lattice, trellis, agenda, partial, limit - cost)
        _new_sidetrack(agenda).span = MISSING
    while not counts.is_full and agenda.sidetracks[sidetrack].span != MISSING:
        if cost + agenda.sidetracks[sidetrack].extra_cost <= limit:
            _enqueue(agenda, cost + agenda.sidetracks[sidetrack].extra_cost, sidetrack, number)
        sidetrack += 1


@inline
def _find_sidetracks(
    trie: Trie, lattice: Lattice, trellis: Trellis, agenda: _Agenda, partial: Record, budget: float
) -> None:
    """List every way into a partial path's hypothesis but the best, unless it costs over `budget` more."""
    entries, after = lattice.entries, trellis.spare_states[0]
    best = trellis.hypotheses[partial.position, partial.rank]
    last_word = trellis.states[partial.position, partial.rank, 0]
    word = EOS if last_word == BOS else last_word
    word_before = _word_before(lattice, trellis, partial)
    for number in range(lattice.bounds[partial.position], lattice.bounds[partial.position + 1]):
        span = lattice.spans[number]
        if word < entries.words[span.first]:
            continue
        first = seek_entry(entries, widen(span.first), widen(span.stop), word)
        stop = seek_entry(entries, first, widen(span.stop), word + 1)
        if first == stop:
            continue
        for back in range(trellis.sizes[span.start]):
            extra_cost = trellis.hypotheses[span.start, back].cost + span.cost - best.cost
            if extra_cost + entries.costs[first] > budget:
                break
            if word_before != MISSING and trellis.states[span.start, back, 0] != word_before:
                continue
            ngram_cost = -advance(trie, trellis.states[span.start, back], word, after)
            if state_key(after) != best.key:
                continue
            for entry in range(first, stop):
                if extra_cost + entries.costs[entry] + ngram_cost > budget:
                    break
                if number != best.span or entry != best.entry or back != best.back:
                    sidetrack = _new_sidetrack(agenda)
                    sidetrack.span, sidetrack.entry, sidetrack.back = number, entry, back
                    sidetrack.ngram_cost = ngram_cost
                    sidetrack.extra_cost = extra_cost + entries.costs[entry] + ngram_cost


@inline
def _word_before(lattice: Lattice, trellis: Trellis, partial: Record) -> int:
    """The last word but one on every way into a hypothesis, or MISSING if its state holds only the last."""
    state = trellis.states[partial.position, partial.rank]
    if len(state) == 1 or state[1] == MISSING:
        return MISSING
    best = trellis.hypotheses[partial.position, partial.rank]
    return widen(trellis.states[lattice.spans[best.span].start, best.back, 0])


@inline
def _new_sidetrack(agenda: _Agenda) -> Record:
    """In a full array it is the last one again, which nothing reads."""
    counts = agenda.counts[0]
    if counts.sidetracks < len(agenda.sidetracks):
        counts.sidetracks += 1
    else:
        counts.is_full = True
    return agenda.sidetracks[counts.sidetracks - 1]


@inline
def _enqueue(agenda: _Agenda, cost: float, sidetrack: int, partial: int) -> None:
    counts = agenda.counts[0]
    if counts.queued == len(agenda.queue):
        counts.is_full = True
        return
    queued = sift_up(agenda.queue, counts.queued, cost, counts.serial)
    queued.sidetrack, queued.partial = sidetrack, partial
    counts.queued += 1
    counts.serial += 1


@inline
def _prepend(lattice: Lattice, agenda: _Agenda, step: Record, number: int) -> int:
    """Make the partial path that takes the step of a hypothesis or a sidetrack, and then follows path `number`."""
    entries, counts, rest = lattice.entries, agenda.counts[0], agenda.partials[number]
    start = lattice.spans[step.span].start
    low, high = entries.text_bounds[step.entry], entries.text_bounds[step.entry + 1]
    text = rest.text
    for index in range(high - 1, low - 1, -1):
        text = text * SCRAMBLE + entries.text[index]
    if low == high:  # Input that is left as it was typed is known by its places.
        for key in range(lattice.keys[rest.position], lattice.keys[start], -1):
            text = text * SCRAMBLE + _CODE_POINTS + key

    partial = agenda.partials[counts.partials]
    partial.position, partial.rank = start, step.back
    partial.ngram_cost, partial.text = rest.ngram_cost + step.ngram_cost, text
    partial.span, partial.entry, partial.rest = step.span, step.entry, number
    counts.partials += 1
    return int(counts.partials - 1)


@inline
def _identity(partial: Record) -> int:
    """A hash of a path's text and of where it starts. At position 0, the hypothesis makes no difference."""
    hypothesis = partial.rank + 2 if partial.position else 1
    return int((partial.text * SCRAMBLE + partial.position) * SCRAMBLE + hypothesis)


@inline
def keys_of_step(lattice: Lattice, partials: Array, number: int) -> tuple[int, int]:
    """Where a partial path's first step starts and ends in the input. One that only closes the line covers nothing."""
    partial = partials[number]
    return lattice.keys[partial.position], lattice.keys[partials[partial.rest].position]
