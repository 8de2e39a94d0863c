"""From a text to its likeliest words, in one call of compiled code."""

from typing import NamedTuple

import numpy as np

from wenzi.analysis.segmenting.matching import INSIDE, MARK, Matcher, lattice_of
from wenzi.core.compiled import Array, kernel, routine, widen
from wenzi.core.compiled.held import Held
from wenzi.lm.tokens import SPACE
from wenzi.lm.trie import Trie
from wenzi.search.viterbi import Beam
from wenzi.search.whole import best_path

ATTACHED = MARK + 1  # This is the kind of an accent, or the like.
_BEAM = Beam(3, 2.5)


class Cutter(NamedTuple):
    """The two tables are by code point, and the last row of each stands for all later ones."""

    trie: Trie
    matcher: Matcher
    width: float  # See `lattice_of`.
    kinds: Array
    shifts: Array  # Each is added to its code point, before words are looked up.


@kernel
def cut(held: Held[Cutter], text: bytes, uncut: Array, attaches: bool) -> tuple[Array, Array, Array]:
    """The text is in UTF-32. `uncut` has a start, a stop and a kind for each stretch that must stay whole.

    Returns the end of each word, its entry as it was given to the matcher, and the text with a space after each word.
    """
    cutter, points = held.value, np.frombuffer(text, np.int32)
    kinds = _kinds_of(cutter.kinds, points, uncut, attaches)
    shifted = np.empty(len(points), np.int32)
    for place in range(len(points)):
        shifted[place] = points[place] + cutter.shifts[min(widen(points[place]), len(cutter.shifts) - 1)]
    ends, entries = best_path(cutter.trie, lattice_of(cutter.matcher, shifted, kinds, cutter.width), _BEAM)
    for word, entry in enumerate(entries):
        entries[word] = cutter.matcher.sources[entry]
    return ends, entries, _with_spaces(points, ends)


@routine
def _kinds_of(usual: Array, points: Array, uncut: Array, attaches: bool) -> Array:
    kinds = np.empty(len(points), np.int8)
    for place, point in enumerate(points):
        kinds[place] = usual[min(point, len(usual) - 1)]
    for row in range(0, len(uncut), 3):
        start, stop = uncut[row], uncut[row + 1]
        for place in range(start, stop - 1):
            kinds[place] = INSIDE
        kinds[stop - 1] = uncut[row + 2]
    for place in range(len(points)):
        if kinds[place] == ATTACHED:
            kinds[place] = MARK
            if attaches and place and points[place - 1] > SPACE:
                kinds[place - 1] = INSIDE
    return kinds


@routine
def _with_spaces(points: Array, ends: Array) -> Array:
    spaced, start = np.empty(len(points) + len(ends), np.int32), 0
    for word, end in enumerate(ends):
        for place in range(start, end):
            spaced[place + word] = points[place]
        spaced[end + word], start = SPACE, end
    return spaced
