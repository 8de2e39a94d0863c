"""The second pass: A* from the end of the input back to its start, for the best paths that spell different texts.

A tail is a path from some hypothesis to the end. Its future cost is that hypothesis's cost from the first pass, which
is exact. So the best tail in the queue is completed by following the first pass, and each turning that is passed on
the way joins the queue.
"""

import heapq
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import inline, routine
from wenzi.lm.query import advance, state_key
from wenzi.lm.trie import MISSING, Trie
from wenzi.lm.vocabulary import BOS, EOS
from wenzi.search.lattice import Lattice, seek_entry
from wenzi.search.viterbi import Trellis

MAX_TAILS = 1_000_000  # no further path is begun once the search holds this many
_MULTIPLIER = 0x2545F4914F6CDD1D
_UNICODE = 0x110000

Step = tuple[int, int, int, int]  # the keys before its start, those before its end, its entry and its span
Ends = tuple[tuple[int, float], ...]  # positions at which a path may stop, and what that costs
_Queue = list[tuple[float, int]]  # of tails, each after the cost of its best path
Path = tuple[float, int]  # its cost, and the number of steps listed up to its last


class Wanted(NamedTuple):
    """At most `n` paths, none more than `margin` costlier than the best; or up to `close`, if within `closeness`."""

    n: int
    margin: float = np.inf
    close: int = 0
    closeness: float = 0.0


class _Tail(NamedTuple):
    position: int
    rank: int  # of the hypothesis there
    cost: float
    text: int  # a hash of what it spells, however that is cut into words
    entry: int  # of its first step
    span: int  # likewise
    rest: int  # the tail after that step


@routine
def best_paths(
    trie: Trie, lattice: Lattice, trellis: Trellis, ends: Ends, wanted: Wanted, steps: list[Step]
) -> list[Path]:
    """The best paths, in order. Those of their steps that cover any input are appended to `steps`."""
    tails, queue = [_Tail(0, 0, 0.0, 0, 0, 0, 0)][:0], [(0.0, 0)][:0]
    for end, cost in ends:
        for rank in range(trellis.sizes[end] if cost < np.inf else 0):
            heapq.heappush(queue, (trellis.hypotheses[end, rank].cost + cost, len(tails)))
            tails.append(_Tail(end, rank, cost, 0, MISSING, MISSING, MISSING))
    paths = [(0.0, 0)][:0]
    seen, best_cost, most = {0: True}, queue[0][0] if queue else 0.0, max(wanted.n, wanted.close)
    limit = best_cost + max(wanted.margin if wanted.n > 1 else 0.0, wanted.closeness)
    while queue and queue[0][0] <= limit and len(tails) < MAX_TAILS:
        if len(paths) >= (most if queue[0][0] <= best_cost + wanted.closeness else wanted.n):
            break
        cost, index = heapq.heappop(queue)
        while True:
            tail = tails[index]
            # A cheaper tail that spells the same text from the same hypothesis leaves this one nothing to find.
            mark = (tail.text * _MULTIPLIER + tail.position) * _MULTIPLIER + (tail.rank + 2 if tail.position else 1)
            if most > 1:
                if mark in seen:
                    break
                seen[mark] = True
            if tail.position == 0:
                while tail.rest != MISSING:
                    first, stop = lattice.keys[tail.position], lattice.keys[tails[tail.rest].position]
                    if first < stop:
                        steps.append((first, stop, tail.entry, tail.span))
                    tail = tails[tail.rest]
                paths.append((cost, len(steps)))
                break
            if most > 1:
                _queue_turnings(trie, lattice, trellis, tails, queue, limit, index)
            best = trellis.hypotheses[tail.position, tail.rank]
            start = lattice.spans[best.span].start
            rest = cost - trellis.hypotheses[start, best.back].cost
            text = _prepend(lattice, best.entry, start, tail)
            tails.append(_Tail(start, best.back, rest, text, best.entry, best.span, index))
            index = len(tails) - 1
    return paths


@routine
def _queue_turnings(
    trie: Trie, lattice: Lattice, trellis: Trellis, tails: list[_Tail], queue: _Queue, limit: float, index: int
) -> None:
    """Queue every way into a tail's hypothesis but the best, unless its path is sure to cost more than `limit`."""
    tail, entries, after = tails[index], lattice.entries, trellis.spare_states[0]
    best = trellis.hypotheses[tail.position, tail.rank]
    word = trellis.states[tail.position, tail.rank, 0]
    word = EOS if word == BOS else word
    for number in range(lattice.bounds[tail.position], lattice.bounds[tail.position + 1]):
        span = lattice.spans[number]
        if word < entries.words[span.first]:
            continue
        first = seek_entry(entries, span.first, span.stop, word)
        stop = seek_entry(entries, first, span.stop, word + 1)
        for rank in range(trellis.sizes[span.start] if first < stop else 0):
            if trellis.hypotheses[span.start, rank].cost + span.cost + entries.costs[first] + tail.cost > limit:
                break
            score = advance(trie, trellis.states[span.start, rank], word, after)
            for entry in range(first, stop if state_key(after) == best.key else first):
                if number != best.span or entry != best.entry or rank != best.back:
                    cost = tail.cost + span.cost + entries.costs[entry] - score
                    text = _prepend(lattice, entry, span.start, tail)
                    heapq.heappush(queue, (trellis.hypotheses[span.start, rank].cost + cost, len(tails)))
                    tails.append(_Tail(span.start, rank, cost, text, entry, number, index))


@inline
def _prepend(lattice: Lattice, entry: int, start: int, tail: _Tail) -> int:
    """The hash of an entry's text followed by a tail's. Input that is left as typed is known by its positions."""
    entries, end = lattice.entries, lattice.keys[tail.position]
    text, low, high = tail.text, entries.text_bounds[entry], entries.text_bounds[entry + 1]
    for index in range(high - 1, low - 1, -1):
        text = text * _MULTIPLIER + entries.text[index]
    for position in range(end, lattice.keys[start] if low == high else end, -1):
        text = text * _MULTIPLIER + _UNICODE + position
    return text
