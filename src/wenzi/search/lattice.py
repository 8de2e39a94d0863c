"""The lattice: which words may cover which stretches of the input, and at what cost.

A cost is minus a log10 probability. Positions are numbered in order, from 0 at the start. Words that sound alike share
one span, which points at a slice of a table of entries, so a lattice is small however many homophones it holds.
"""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, widen

SPAN = np.dtype(
    [
        ("start", "i4"),  # The span leads from this position.
        ("first", "i4"),  # It offers the entries first:stop.
        ("stop", "i4"),
        ("cost", "f4"),
        ("exact", "?"),  # This tells whether the input needs no correction.
        # The search does not read the next three. They are the terms of `cost`, kept for the N-best list.
        ("tone_cost", "f4"),
        ("channel_cost", "f4"),
        ("user_bonus", "f4"),
    ],
    align=True,
)


class Entries(NamedTuple):
    """What a span can stand for. Within a span, entries are sorted by word, and then by cost.

    Entry e spells text[text_bounds[e]:text_bounds[e + 1]]. If that is empty, it leaves the input as it is.
    """

    words: Array  # Each is a word of the language model. Rare entries share one word, their class.
    costs: Array  # Each is the cost of the entry and its reading, given that word.
    text_bounds: Array
    text: Array  # These are code points.


class Lattice(NamedTuple):
    entries: Entries
    spans: Array  # Among those with one end, the likelier should come first.
    bounds: Array  # The spans that end at position p are bounds[p]:bounds[p + 1].
    keys: Array  # This tells how much of the input lies before each position.


@inline
def word_at(entries: Entries, entry: int) -> int:
    return widen(entries.words[entry])


@inline
def seek_entry(entries: Entries, low: int, high: int, word: int) -> int:
    """The first entry in low:high for `word` or a later word, or else `high`."""
    if low == high or entries.words[low] >= word:
        return low
    if entries.words[high - 1] < word:
        return high
    while high - low > 1:  # The entry at `low` is always too early.
        middle = (low + high) >> 1
        if entries.words[middle] < word:
            low = middle
        else:
            high = middle
    return high
