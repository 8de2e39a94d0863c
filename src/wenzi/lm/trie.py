"""The stored form of a model: a trie packed into bits, and how to read it.

Each level is a row of records of equal width, (word, log probability, back-off), in the order of `ngrams.Level`. A
value is an index into a codebook or, at `EXACT` bits, a float. Where an n-gram's continuations start is kept apart, in
blocks of `BLOCK` offsets from a common base, each block only as wide as it needs to be.
"""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, Record, inline, is_less, prefetch, widen

EXACT = 32  # A value of this many bits is a float, and not an index into a codebook.
BLOCK = 64
MISSING = -1  # This takes the place of an n-gram that the model lacks.
IMPOSSIBLE = -99.0  # ARPA files write this for the log10 of zero.

# The bits are stored in cells of 64. Shifts and masks take the place of division, which is slower for signed numbers.
_CELL_SHIFT = 6
_CELL_MASK = 63
# The low bits of a block's second number hold its width.
_WIDTH_BITS = 6
_WIDTH_MASK = 63

# This describes one level of the trie.
LAYOUT = np.dtype(
    [
        ("size", "<i8"),  # How many n-grams there are.
        ("start", "<i8"),  # The bit at which their records start.
        ("width", "<i8"),  # The bits in one record, which is the sum of the next three fields.
        ("word_bits", "<i8"),
        ("logprob_bits", "<i8"),
        ("backoff_bits", "<i8"),
        ("logprob_codes", "<i8"),  # Where the codebook of log probabilities starts.
        ("backoff_codes", "<i8"),  # Where the codebook of back-off weights starts.
        ("first_block", "<i8"),  # The number of the level's first block.
    ]
)
# This is a binary search under way: `word` belongs within `size` of `low`, among n-grams that stop at `high`.
# In an array of searches, `narrow` uses the column `queue` to list those that are unfinished.
SEARCH = np.dtype([("low", "i8"), ("size", "i8"), ("high", "i8"), ("word", "i8"), ("queue", "i8")])


class Trie(NamedTuple):
    """An n-gram is named by its level, n = 0 for unigrams, and its index there. A unigram's index is its word."""

    layout: Array  # A `LAYOUT` for each level.
    bits: Array
    blocks: Array  # Two numbers for each block: its base, and the bit at which it starts, packed with its width.
    codebook: Array


@inline
def _read_bits(bits: Array, start: int, width: int) -> int:
    """The number in `width` bits from bit `start` on, which may lie across two cells."""
    cell = np.uint64(start >> _CELL_SHIFT)
    shift = np.uint64(start & _CELL_MASK)
    low = bits[cell] >> shift
    # The next cell moves up by 64 - shift. That takes two steps, as a shift by 64 is undefined.
    high = bits[cell + np.uint64(1)] << np.uint64(1) << (np.uint64(_CELL_MASK) - shift)
    return widen(low | high) & ((1 << width) - 1)


@inline
def _read_value(trie: Trie, start: int, width: int, codes: int) -> float:
    """A log probability or a back-off weight, whose codebook starts at `codes`."""
    code = _read_bits(trie.bits, start, width)
    if width == EXACT:
        return np.uint32(code).view(np.float32)  # type: ignore[return-value]
    return trie.codebook[codes + code]  # type: ignore[no-any-return]


@inline
def _prefetch_ngram(trie: Trie, n: int, ngram: int) -> None:
    """Start loading an n-gram that will be read soon."""
    level = trie.layout[n]
    prefetch(trie.bits, (level.start + ngram * level.width) >> _CELL_SHIFT)


@inline
def word_of(trie: Trie, n: int, ngram: int) -> int:
    """The last word of an n-gram."""
    level = trie.layout[n]
    return _read_bits(trie.bits, level.start + ngram * level.width, level.word_bits)


@inline
def logprob_of(trie: Trie, n: int, ngram: int) -> float:
    level = trie.layout[n]
    start = level.start + ngram * level.width + level.word_bits
    return _read_value(trie, start, level.logprob_bits, level.logprob_codes)


@inline
def backoff_of(trie: Trie, n: int, ngram: int) -> float:
    """The log10 back-off weight. It is exactly zero only if the n-gram has no bearing on the word after it."""
    level = trie.layout[n]
    start = level.start + (ngram + 1) * level.width - level.backoff_bits
    return _read_value(trie, start, level.backoff_bits, level.backoff_codes)


@inline
def first_continuation(trie: Trie, n: int, ngram: int) -> int:
    """The continuations of an n-gram, at level n + 1, run from its first to the first of the next n-gram."""
    block = 2 * (trie.layout[n].first_block + ngram // BLOCK)
    base = widen(trie.blocks[block])
    start = trie.blocks[block + 1] >> _WIDTH_BITS
    width = trie.blocks[block + 1] & _WIDTH_MASK
    return base + _read_bits(trie.bits, start + ngram % BLOCK * width, width)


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
def seek_near(trie: Trie, n: int, low: int, high: int, word: int) -> int:
    """`seek`, for an answer that is likely to lie just after `low`."""
    step = 1
    while low + step < high and word_of(trie, n, low + step) < word:
        low += step
        step *= 2
    return seek(trie, n, low, min(low + step, high), word)


@inline
def find(trie: Trie, n: int, context: int, word: int) -> int:
    """The n-gram at level n that adds `word` to `context`, or `MISSING`."""
    low = first_continuation(trie, n - 1, context)
    high = first_continuation(trie, n - 1, context + 1)
    ngram = seek(trie, n, low, high, word)
    return ngram if ngram < high and word_of(trie, n, ngram) == word else MISSING


@inline
def aim(trie: Trie, n: int, search: Record, context: int, word: int) -> None:
    """Set up a `SEARCH` for `word` among the n-grams at level n that continue `context`."""
    search.low = first_continuation(trie, n - 1, context)
    search.high = first_continuation(trie, n - 1, context + 1)
    search.word = word
    search.size = min(search.high - search.low, word)  # No more than `word` continuations can have a smaller word.
    _prefetch_ngram(trie, n, search.low + (search.size >> 1))


@inline
def narrow(trie: Trie, n: int, searches: Array) -> None:
    """Do what `seek` does for many searches, and leave each answer in that search's `low`.

    The searches advance in step, so that they wait for memory together. A mispredicted branch would throw those
    reads away, so the loop has none that depends on them.
    """
    unfinished = 0
    for number, search in enumerate(searches):
        unfinished = _enqueue_if(search.size > 0, searches, unfinished, number)
    while unfinished:
        queued = unfinished
        unfinished = 0
        for place in range(queued):
            number = searches[np.uint64(place)].queue  # An unsigned index spares the test for a negative one.
            search = searches[np.uint64(number)]
            half = search.size >> 1
            is_in_upper_half = is_less(word_of(trie, n, search.low + half), search.word)
            low = search.low + (search.size - half) * is_in_upper_half
            _prefetch_ngram(trie, n, low + (half >> 1))
            search.low = low
            search.size = half
            unfinished = _enqueue_if(half > 0, searches, unfinished, number)


@inline
def _enqueue_if(condition: bool, searches: Array, length: int, number: int) -> int:
    """Append a search to the queue if a condition holds, and return the queue's length.

    To avoid a branch, the number is always written, and the length grows past it only if it is to stay.
    """
    searches[np.uint64(length)].queue = number
    return length + int(condition)
