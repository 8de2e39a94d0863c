"""The second pass: A* from the end of the input back to its start, for the best paths that spell different texts.

A partial path leads from some hypothesis to the end. Its heuristic is that hypothesis's cost from the first pass, which
is exact. So the best partial path is completed by following the first pass's back pointers. Every other way into a
hypothesis that it passes is a sidetrack, and joins the queue as a new partial path.
"""

import heapq
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import inline, routine
from wenzi.core.hashtable import SCRAMBLE
from wenzi.lm.query import advance, state_key
from wenzi.lm.trie import MISSING, Trie
from wenzi.lm.vocabulary import BOS, EOS
from wenzi.search.lattice import Lattice, seek_entry
from wenzi.search.viterbi import Trellis

MAX_PARTIAL_PATHS = 1_000_000  # No further path is begun once the search holds this many.
_CODE_POINTS = 0x110000

Step = tuple[int, int, int, int]  # These are the keys before its start, those before its end, its entry and its span.
Ends = tuple[tuple[int, float], ...]  # Each is a position at which a path may stop, with what that costs.


class NBestOptions(NamedTuple):
    """Find the `n` best paths within `margin` of the best, and at least the `rescore_n` best within `rescore_margin`.

    The latter are the contenders: only they can come first after rescoring.
    """

    n: int
    margin: float = np.inf
    rescore_n: int = 1
    rescore_margin: float = 0.0


class CompletePath(NamedTuple):
    """Its steps are first:stop in a list that all paths share."""

    cost: float
    ngram_cost: float
    is_contender: bool
    first: int
    stop: int


class _Edge(NamedTuple):
    """One way into a hypothesis."""

    span: int
    entry: int
    back: int
    ngram_cost: float
    extra_cost: float  # It costs so much more than the best way in.


class _PartialPath(NamedTuple):
    position: int
    rank: int  # It leads on from the hypothesis of this rank.
    ngram_cost: float
    text: int  # This is a hash of what it spells, however that is cut into words.
    # Its first step is this entry of this span, and `rest` is the number of the partial path after that step.
    entry: int
    span: int
    rest: int


@routine
def best_paths(
    trie: Trie, lattice: Lattice, trellis: Trellis, ends: Ends, options: NBestOptions, steps: list[Step]
) -> list[CompletePath]:
    """The best paths, in order. Those of their steps that cover any input are appended to `steps`."""
    # Numba takes the type of an empty list from an example of its items.
    partials = [_PartialPath(0, 0, 0.0, 0, 0, 0, 0)][:0]
    paths = [CompletePath(0.0, 0.0, True, 0, 0)][:0]
    sidetracks = [_Edge(0, 0, 0, 0.0, 0.0)][:0]
    queue = [(0.0, 0)][:0]  # Each is the cost of a partial path's best completion, and that path's number.
    seen = {0: True}
    sidetrack_bounds = {0: (0, 0)}

    for end, end_cost in ends:
        if end_cost < np.inf:
            for rank in range(trellis.sizes[end]):
                heapq.heappush(queue, (trellis.hypotheses[end, rank].cost + end_cost, len(partials)))
                partials.append(_PartialPath(end, rank, end_cost, 0, MISSING, MISSING, MISSING))
    if not queue:
        return paths
    wants_several = max(options.n, options.rescore_n) > 1
    contender_limit = queue[0][0] + options.rescore_margin
    limit = max(contender_limit, queue[0][0] + options.margin) if options.n > 1 else contender_limit

    while queue and queue[0][0] <= limit and len(partials) < MAX_PARTIAL_PATHS:
        cost, number = heapq.heappop(queue)
        is_contender = len(paths) < options.rescore_n and cost <= contender_limit
        if not is_contender and len(paths) >= options.n:
            break
        while True:
            partial = partials[number]
            if wants_several:
                # A cheaper path that spells the same text from the same hypothesis leaves this one nothing to find.
                if _identity(partial) in seen:
                    break
                seen[_identity(partial)] = True
            hypothesis = trellis.hypotheses[partial.position, partial.rank]
            if partial.position == 0:
                first = len(steps)
                _list_steps(lattice, partials, number, steps)
                ngram_cost = hypothesis.cost + partial.ngram_cost
                paths.append(CompletePath(cost, ngram_cost, is_contender, first, len(steps)))
                break
            if wants_several:
                # The first path to come here is the cheapest, so it finds every sidetrack that later ones can afford.
                place = partial.position * trellis.hypotheses.shape[1] + partial.rank
                if place not in sidetrack_bounds:
                    first = len(sidetracks)
                    _find_sidetracks(trie, lattice, trellis, partial, limit - cost, sidetracks)
                    sidetrack_bounds[place] = (first, len(sidetracks))
                for index in range(*sidetrack_bounds[place]):
                    sidetrack = sidetracks[index]
                    if cost + sidetrack.extra_cost <= limit:
                        heapq.heappush(queue, (cost + sidetrack.extra_cost, len(partials)))
                        partials.append(_prepend(lattice, sidetrack, partial, number))
            best = _Edge(hypothesis.span, hypothesis.entry, hypothesis.back, hypothesis.ngram_cost, 0.0)
            partials.append(_prepend(lattice, best, partial, number))
            number = len(partials) - 1
    return paths


@routine
def _find_sidetracks(
    trie: Trie, lattice: Lattice, trellis: Trellis, partial: _PartialPath, budget: float, sidetracks: list[_Edge]
) -> None:
    """Append every way into a partial path's hypothesis but the best, unless it costs over `budget` more."""
    entries, after = lattice.entries, trellis.spare_states[0]
    best = trellis.hypotheses[partial.position, partial.rank]
    last_word = trellis.states[partial.position, partial.rank, 0]
    word = EOS if last_word == BOS else last_word
    for number in range(lattice.bounds[partial.position], lattice.bounds[partial.position + 1]):
        span = lattice.spans[number]
        if word < entries.words[span.first]:
            continue
        first = seek_entry(entries, span.first, span.stop, word)
        stop = seek_entry(entries, first, span.stop, word + 1)
        if first == stop:
            continue
        for back in range(trellis.sizes[span.start]):
            extra_cost = trellis.hypotheses[span.start, back].cost + span.cost - best.cost
            if extra_cost + entries.costs[first] > budget:
                break
            ngram_cost = -advance(trie, trellis.states[span.start, back], word, after)
            if state_key(after) != best.key:
                continue
            for entry in range(first, stop):
                edge = _Edge(number, entry, back, ngram_cost, extra_cost + entries.costs[entry] + ngram_cost)
                if edge.extra_cost > budget:
                    break
                if number != best.span or entry != best.entry or back != best.back:
                    sidetracks.append(edge)


@inline
def _prepend(lattice: Lattice, edge: _Edge, partial: _PartialPath, number: int) -> _PartialPath:
    """The path that takes `edge` and then follows `partial`, whose number is given."""
    entries, start = lattice.entries, lattice.spans[edge.span].start
    low, high = entries.text_bounds[edge.entry], entries.text_bounds[edge.entry + 1]
    text = partial.text
    for index in range(high - 1, low - 1, -1):
        text = text * SCRAMBLE + entries.text[index]
    if low == high:  # Input that is left as it was typed is known by its places.
        for key in range(lattice.keys[partial.position], lattice.keys[start], -1):
            text = text * SCRAMBLE + _CODE_POINTS + key
    return _PartialPath(start, edge.back, partial.ngram_cost + edge.ngram_cost, text, edge.entry, edge.span, number)


@inline
def _identity(partial: _PartialPath) -> int:
    """A hash of a path's text and of where it starts. At position 0, the hypothesis makes no difference."""
    hypothesis = partial.rank + 2 if partial.position else 1
    return (partial.text * SCRAMBLE + partial.position) * SCRAMBLE + hypothesis


@routine
def _list_steps(lattice: Lattice, partials: list[_PartialPath], number: int, steps: list[Step]) -> None:
    partial = partials[number]
    while partial.rest != MISSING:
        rest = partials[partial.rest]
        start, end = lattice.keys[partial.position], lattice.keys[rest.position]
        if start < end:
            steps.append((start, end, partial.entry, partial.span))
        partial = rest
