"""The stored form of a model: a trie packed into bits, and how to read it.

Each level is a row of records of equal width, (word, log probability, back-off), in the order of `ngrams.Level`. A
value is an index into a codebook or, at `EXACT` bits, a float. Where an n-gram's continuations start is kept apart, in
blocks of `BLOCK` offsets from a common base, each block only as wide as it needs to be.
"""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, Record, inline, is_less, prefetch, widen

EXACT = 32
BLOCK = 64
MISSING = -1
IMPOSSIBLE = -99.0  # log10 of zero, as ARPA files write it
LAYOUT = np.dtype(
    [
        ("size", "<i8"),  # how many n-grams
        ("start", "<i8"),  # the bit at which their records start
        ("width", "<i8"),  # of a record: the sum of the next three
        ("word_bits", "<i8"),
        ("logprob_bits", "<i8"),
        ("backoff_bits", "<i8"),
        ("logprob_codes", "<i8"),  # where each codebook starts
        ("backoff_codes", "<i8"),
        ("first_block", "<i8"),
    ]
)
# A binary search under way: `word` belongs within `size` of `low`, among n-grams that stop at `high`.
# The `queue` fields of a row of searches list those that are unfinished.
SEARCH = np.dtype([("low", "i8"), ("size", "i8"), ("high", "i8"), ("word", "i8"), ("queue", "i8")])


class Trie(NamedTuple):
    """An n-gram is named by its level, n = 0 for unigrams, and its index there. A unigram's index is its word."""

    layout: Array  # a LAYOUT for each level
    bits: Array
    blocks: Array  # two numbers a block: its base, then the bit at which it starts times 64, plus its width
    codebook: Array


@inline
def _read(bits: Array, start: int, width: int) -> int:
    cell, shift = np.uint64(start >> 6), np.uint64(start & 63)
    joined = bits[cell] >> shift | bits[cell + np.uint64(1)] << np.uint64(1) << (np.uint64(63) - shift)
    return widen(joined) & ((1 << width) - 1)


@inline
def _value(trie: Trie, start: int, width: int, codes: int) -> float:
    code = _read(trie.bits, start, width)
    return np.uint32(code).view(np.float32) if width == EXACT else trie.codebook[codes + code]  # type: ignore[return-value]


@inline
def expect(trie: Trie, n: int, ngram: int) -> None:
    """Start loading an n-gram that will be read soon."""
    prefetch(trie.bits, (trie.layout[n].start + ngram * trie.layout[n].width) >> 6)


@inline
def word_of(trie: Trie, n: int, ngram: int) -> int:
    level = trie.layout[n]
    return _read(trie.bits, level.start + ngram * level.width, level.word_bits)


@inline
def logprob_of(trie: Trie, n: int, ngram: int) -> float:
    level = trie.layout[n]
    return _value(trie, level.start + ngram * level.width + level.word_bits, level.logprob_bits, level.logprob_codes)


@inline
def backoff_of(trie: Trie, n: int, ngram: int) -> float:
    """Exactly zero only if the n-gram has no bearing on the word after it."""
    level = trie.layout[n]
    start = level.start + (ngram + 1) * level.width - level.backoff_bits
    return _value(trie, start, level.backoff_bits, level.backoff_codes)


@inline
def first_continuation(trie: Trie, n: int, ngram: int) -> int:
    """The continuations of an n-gram, at level n + 1, run from its first to the first of the next n-gram."""
    block = 2 * (trie.layout[n].first_block + ngram // BLOCK)
    start, width = trie.blocks[block + 1] >> 6, trie.blocks[block + 1] & 63
    return widen(trie.blocks[block]) + _read(trie.bits, start + ngram % BLOCK * width, width)


@inline
def seek(trie: Trie, n: int, low: int, high: int, word: int) -> int:
    """The first n-gram in low:high whose last word is at least `word`, or else `high`."""
    while low < high:
        middle = (low + high) >> 1
        if word_of(trie, n, middle) < word:
            low = middle + 1
        else:
            high = middle
    return low


@inline
def find(trie: Trie, n: int, context: int, word: int) -> int:
    """The n-gram at level n that adds `word` to `context`, or `MISSING`."""
    high = first_continuation(trie, n - 1, context + 1)
    ngram = seek(trie, n, first_continuation(trie, n - 1, context), high, word)
    return ngram if ngram < high and word_of(trie, n, ngram) == word else MISSING


@inline
def aim(trie: Trie, n: int, search: Record, context: int, word: int) -> None:
    """Set up a `SEARCH` for `word` among the n-grams at level n that continue `context`."""
    search.low, search.high = first_continuation(trie, n - 1, context), first_continuation(trie, n - 1, context + 1)
    search.size, search.word = min(search.high - search.low, word), word  # no more than that have smaller words
    expect(trie, n, search.low + (search.size >> 1))


@inline
def narrow(trie: Trie, n: int, searches: Array) -> None:
    """`seek` for many searches, into each one's `low`. They advance in step, so that their reads wait together."""
    unfinished = 0
    for number, search in enumerate(searches):
        searches[unfinished].queue = number
        unfinished += search.size > 0
    while unfinished:
        queued, unfinished = unfinished, 0
        for place in range(queued):
            number = searches[np.uint64(place)].queue
            search = searches[np.uint64(number)]
            low, half = search.low, search.size >> 1
            low += (search.size - half) * is_less(word_of(trie, n, low + half), search.word)
            expect(trie, n, low + (half >> 1))
            search.low, search.size, searches[np.uint64(unfinished)].queue = low, half, number
            unfinished += half > 0
