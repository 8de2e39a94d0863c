"""The lattice of all the words that a text holds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, enlarged, inline, kernel, prefetch, routine, widen
from wenzi.core.hashtable import ABSENT, SEED, hash_on, home_of, slot_of, table_of
from wenzi.search.lattice import SPAN, Entries, Lattice

# What a character ends, if it ends no word. These are the first entries.
UNKNOWN, NUMERAL, LETTERS, MARK, KINDS = range(5)
_AHEAD = 6
INSIDE = -1  # of a number or of Latin letters, which are never cut


class Matcher(NamedTuple):
    table: Array  # from the hash of each ending of a word, read backwards, to its row
    bounds: Array  # of each row's entries, of which there are none unless it is a whole word
    likeliest: Array  # the unigram cost of each of the `KINDS`, and then the least in each row
    entries: Entries
    sources: Array  # the number that each entry had before they were sorted, or -1 for one of the `KINDS`


def points_of(text: str) -> Array:
    return np.frombuffer(bytearray(text, "utf-32-le", "surrogatepass"), np.int32)


def entries_of(texts: Sequence[str], words: Array, costs: Array) -> Entries:
    return Entries(words, costs, np.cumsum([0, *map(len, texts)], dtype=np.int32), points_of("".join(texts)))


def matcher_of(listed: Entries, kinds: Sequence[tuple[int, float]], unigrams: Array) -> Matcher:
    """Entries with the same text and word become one. `kinds` has a word and a cost for each of the `KINDS`."""
    endings, spelled = _endings(listed), np.flatnonzero((np.diff(listed.text_bounds) > 0) & (listed.costs < np.inf))
    codes, rows = np.unique(endings, return_inverse=True)
    rows, least = rows[listed.text_bounds[spelled]], np.full(len(codes), np.inf)
    np.minimum.at(least, rows, listed.costs[spelled] - unigrams[listed.words[spelled]])
    order = np.argsort(least, kind="stable")  # common words lie together, and so stay in the processor's cache
    keys = np.argsort(order)[rows] << 32 | listed.words[spelled]
    keys, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    costs = -np.log10(np.bincount(groups, 10.0 ** -listed.costs[spelled].astype(float)))
    words, costs = (np.append(*both) for both in zip(zip(*kinds, strict=True), (keys & 0xFFFFFFFF, costs), strict=True))
    numbers = np.arange(len(words) + 1, dtype=np.int32)
    entries = Entries(words.astype(np.int32), costs.astype(np.float32), numbers, numbers)
    bounds = KINDS + np.append(0, np.cumsum(np.bincount(keys >> 32, minlength=len(codes))))
    likeliest = np.append(costs[:KINDS] - unigrams[entries.words[:KINDS]], least[order]).astype(np.float32)
    sources = np.append([-1] * KINDS, spelled[firsts])
    return Matcher(table_of(codes[order]), bounds.astype(np.int32), likeliest, entries, sources)


@kernel
def _endings(entries: Entries) -> Array:
    """For each character, the hash of its entry's text from there on."""
    codes = np.empty(len(entries.text), np.int64)
    for entry in range(len(entries.words)):
        code = SEED
        for place in range(entries.text_bounds[entry + 1] - 1, entries.text_bounds[entry] - 1, -1):
            codes[place] = code = hash_on(code, entries.text[place])
    return codes


@routine
def lattice_of(matcher: Matcher, points: Array, kinds: Array, width: float) -> Lattice:
    """Only the words that lie on a path within `width` of the best, under the unigram model."""
    spans, ends, size = _match(matcher, points, kinds)
    before, after = np.full(len(points) + 1, np.inf), np.full(len(points) + 1, np.inf)
    before[0] = after[-1] = 0
    for span, end in zip(spans[:size], ends):  # noqa: B905
        before[end] = min(before[end], before[span.start] + span.cost)
    for number in range(size - 1, -1, -1):
        span = spans[number]
        after[span.start] = min(after[span.start], span.cost + after[ends[number]])
    bounds, kept = np.zeros(len(points) + 2, np.int64), 0
    for number in range(size):
        if before[spans[number].start] + spans[number].cost + after[ends[number]] <= before[-1] + width:
            spans[kept] = spans[number]
            spans[kept].cost, kept = 0, kept + 1
            bounds[ends[number] + 1] += 1
    for position in range(len(points) + 1):
        bounds[position + 1] += bounds[position]
    return Lattice(matcher.entries, spans, bounds, np.arange(len(points) + 1))


@routine
def _match(matcher: Matcher, points: Array, kinds: Array) -> tuple[Array, Array, int]:
    """Spans with their unigram costs, their ends, and how many there are. A character that is no word gets its kind."""
    spans, ends, size = np.empty(2 * len(points), SPAN), np.empty(2 * len(points), np.int64), 0
    for end in range(1, len(points) + 1):
        _expect(matcher.table, points, min(end + _AHEAD, len(points)))
        code, start, is_first, is_ending = SEED, end, True, True
        while start and kinds[end - 1] != INSIDE and (is_first or is_ending):
            start -= 1
            code = hash_on(code, points[start])
            row = matcher.table[slot_of(matcher.table, code), 1]
            is_ending = row != ABSENT
            if start and kinds[start - 1] == INSIDE:
                continue
            first, stop = (widen(matcher.bounds[row]), widen(matcher.bounds[row + 1])) if is_ending else (0, 0)
            if is_first and first == stop:
                first, stop, row = widen(kinds[end - 1]), kinds[end - 1] + 1, kinds[end - 1] - KINDS
            if first < stop:
                if size == len(spans):
                    spans, ends = enlarged(spans, 2 * size), enlarged(ends, 2 * size)
                span, ends[size], size = spans[size], end, size + 1
                span.start, span.first, span.stop, span.exact = start, first, stop, True
                span.cost = matcher.likeliest[KINDS + row]
            is_first = False
    return spans, ends, size


@inline
def _expect(table: Array, points: Array, end: int) -> None:
    """Start loading the rows of the shortest endings there."""
    code = SEED
    for start in range(end - 1, max(end - 4, -1), -1):
        code = hash_on(code, points[start])
        prefetch(table, 2 * home_of(table, code))
