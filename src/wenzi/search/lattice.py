"""The lattice: which words may cover which stretches of the input, and at what cost.

A cost is minus a log10 probability. Positions are numbered in order, from 0 at the start. Words that sound alike share
one span, which points at a slice of a table of entries, so a lattice is small however many homophones it holds.
"""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, widen

# The search does not read `misfits`: the tones that were given and that its entries lack, for which it costs more.
SPAN = np.dtype(
    [("start", "i8"), ("first", "i8"), ("stop", "i8"), ("cost", "f4"), ("exact", "?"), ("misfits", "i1")], align=True
)


class Entries(NamedTuple):
    """What a span can stand for. Within a span, entries are sorted by word, and then by cost."""

    words: Array  # what the language model calls each; rare entries may share one word, their class
    costs: Array  # of this entry and its reading, given the word
    text_bounds: Array  # entry e spells text[text_bounds[e]:text_bounds[e + 1]], or if that is empty, the input itself
    text: Array  # code points


class Lattice(NamedTuple):
    entries: Entries
    spans: Array  # each a SPAN that offers entries first:stop; the likelier should come first
    bounds: Array  # the spans that end at position p are bounds[p]:bounds[p + 1]
    keys: Array  # how much of the input lies before each position


@inline
def word_at(entries: Entries, entry: int) -> int:
    return widen(entries.words[entry])


@inline
def seek_entry(entries: Entries, low: int, high: int, word: int) -> int:
    """The first entry in low:high for `word` or a later word, or else `high`."""
    if low < high and entries.words[high - 1] < word:
        return high
    while low < high and entries.words[low] < word:
        low += 1
    return low
