"""Scores for the two characters that meet where one word ends and the next begins.

They choose among entries that the language model cannot tell apart, such as 麵 and 面 after 吃.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline
from wenzi.core.hashtable import ABSENT, look_up, table_of

_UNIT = 0.05  # Scores are stored as multiples of this.
_BITS = 21  # A code point has so many.


class Pairs(NamedTuple):
    table: Array  # This hash table leads from the code of a pair to its place among the scores.
    scores: Array

    @classmethod
    def of(cls, arrays: Mapping[str, Array]) -> Pairs:
        """From the arrays of a lexicon. Most have no pairs."""
        if "pairs" not in arrays:
            return cls(np.full((1, 2), ABSENT), np.empty(0, np.float32))
        firsts, seconds = arrays["pairs"].astype(np.int64).reshape(2, -1)
        return cls(table_of(firsts << _BITS | seconds), np.float32(_UNIT) * arrays["pair scores"])


def pair_arrays(scores: Mapping[str, float]) -> dict[str, Array]:
    """As a lexicon stores them. The first characters of all pairs come before the second ones."""
    pairs = sorted(scores)
    points = np.array([ord(pair[place]) for place in range(2) for pair in pairs], np.int32)
    steps = np.array([scores[pair] / _UNIT for pair in pairs]).round().clip(-127, 127)
    return {"pairs": points, "pair scores": steps.astype(np.int8)}


@inline
def score_pair(pairs: Pairs, first: int, second: int) -> float:
    place = look_up(pairs.table, first << _BITS | second)
    return 0.0 if place == ABSENT else np.float64(pairs.scores[place])
