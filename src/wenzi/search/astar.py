"""The second pass: A* from the end of the input back to its start, for the best paths that spell different texts.

A tail is a path from some hypothesis to the end. Its future cost is that hypothesis's cost from the first pass, which
is exact. So the best tail in the queue is completed by following the first pass, and each turning that is passed on
the way joins the queue.
"""

import heapq
from typing import NamedTuple

from wenzi.compiled import inline, routine
from wenzi.lm.query import advance, state_key
from wenzi.lm.trie import MISSING, Trie
from wenzi.lm.vocabulary import BOS, EOS
from wenzi.search.lattice import Entries, Lattice, seek_entry
from wenzi.search.viterbi import Trellis

MAX_TAILS = 1_000_000  # no further path is begun once the search holds this many
_MULTIPLIER = 0x2545F4914F6CDD1D
_UNICODE = 0x110000

Step = tuple[int, int, int]  # start, end, entry
Path = tuple[float, int]  # its cost, and the number of steps listed up to its last


class _Tail(NamedTuple):
    position: int
    rank: int  # of the hypothesis there
    cost: float
    text: int  # a hash of what it spells, however that is cut into words
    entry: int  # of its first step
    rest: int  # the tail after that step


@routine
def best_paths(trie: Trie, lattice: Lattice, trellis: Trellis, end: int, n: int, steps: list[Step]) -> list[Path]:
    """Up to `n` paths that reach position `end`, best first. Their steps are appended to `steps`."""
    tails = [_Tail(end, rank, 0.0, 0, MISSING, MISSING) for rank in range(trellis.sizes[end])]
    queue = [(trellis.hypotheses[end, rank].cost, rank) for rank in range(trellis.sizes[end])]
    paths = [(0.0, 0)][:0]
    seen = {0: True}
    while queue and len(paths) < n and len(tails) < MAX_TAILS:
        cost, index = heapq.heappop(queue)
        while True:
            tail = tails[index]
            # A cheaper tail that spells the same text from the same hypothesis leaves this one nothing to find.
            mark = (tail.text * _MULTIPLIER + tail.position) * _MULTIPLIER + (tail.rank + 2 if tail.position else 1)
            if mark in seen:
                break
            seen[mark] = True
            if tail.position == 0:
                while tail.rest != MISSING:
                    steps.append((tail.position, tails[tail.rest].position, tail.entry))
                    tail = tails[tail.rest]
                paths.append((cost, len(steps)))
                break
            if n > 1:
                _queue_turnings(trie, lattice, trellis, tails, queue, index)
            best = trellis.hypotheses[tail.position, tail.rank]
            start = lattice.spans[best.span].start
            rest = cost - trellis.hypotheses[start, best.back].cost
            text = _prepend(lattice.entries, best.entry, start, tail)
            tails.append(_Tail(start, best.back, rest, text, best.entry, index))
            index = len(tails) - 1
    return paths


@routine
def _queue_turnings(
    trie: Trie, lattice: Lattice, trellis: Trellis, tails: list[_Tail], queue: list[tuple[float, int]], index: int
) -> None:
    """Queue every way into a tail's hypothesis but the best."""
    tail, entries, after = tails[index], lattice.entries, trellis.spare_states[0]
    best = trellis.hypotheses[tail.position, tail.rank]
    word = trellis.states[tail.position, tail.rank, 0]
    word = EOS if word == BOS else word
    for number in range(lattice.bounds[tail.position], lattice.bounds[tail.position + 1]):
        span = lattice.spans[number]
        first = seek_entry(entries, span.first, span.stop, word)
        stop = seek_entry(entries, first, span.stop, word + 1)
        for rank in range(trellis.sizes[span.start] if first < stop else 0):
            score = advance(trie, trellis.states[span.start, rank], word, after)
            for entry in range(first, stop if state_key(after) == best.key else first):
                if number != best.span or entry != best.entry or rank != best.back:
                    cost = tail.cost + span.cost + entries.costs[entry] - score
                    text = _prepend(entries, entry, span.start, tail)
                    heapq.heappush(queue, (trellis.hypotheses[span.start, rank].cost + cost, len(tails)))
                    tails.append(_Tail(span.start, rank, cost, text, entry, index))


@inline
def _prepend(entries: Entries, entry: int, start: int, tail: _Tail) -> int:
    """The hash of an entry's text followed by a tail's. Input that is left as typed is known by its positions."""
    text, low, high = tail.text, entries.text_bounds[entry], entries.text_bounds[entry + 1]
    for index in range(high - 1, low - 1, -1):
        text = text * _MULTIPLIER + entries.text[index]
    for position in range(tail.position, start if low == high else tail.position, -1):
        text = text * _MULTIPLIER + _UNICODE + position
    return text
