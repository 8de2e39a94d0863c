"""How often each word comes some way before each other, and how far that is from chance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, kernel
from wenzi.core.parallel import in_threads
from wenzi.lm.vocabulary import EOS

_AT_ONCE, _MOST_PARTS = 1 << 22, 64


class Pairs(NamedTuple):
    firsts: Array
    seconds: Array
    counts: Array
    as_first: Array  # for each word, how many pairs it starts, those that are too rare to be listed included
    as_second: Array


def count_pairs(tokens: Array, size: int, distances: Sequence[int], least: int = 1, lowest: int = 0) -> Pairs:
    """Within sentences, which each end in </s>. Words with numbers below `lowest` are left out.

    They are counted for a few first words at a time, so rare pairs never take much memory.
    """
    parts = min(1 << (len(tokens) * len(distances) // _AT_ONCE).bit_length(), _MOST_PARTS)
    is_wanted = np.isin(np.arange(max(distances) + 1), distances)

    def count_part(part: int) -> Pairs:
        keys, counts = np.unique(_keys(tokens, is_wanted, lowest, part, parts), return_counts=True)
        firsts, seconds, kept = (keys >> 32).astype(np.int32), keys.astype(np.int32), counts >= least
        totals = (np.bincount(words, counts, size) for words in (firsts, seconds))
        return Pairs(firsts[kept], seconds[kept], counts[kept], *totals)

    listed, totals = [], np.zeros((2, size))
    for found in in_threads(count_part, range(parts)):
        listed.append(found[:3])
        totals += found[3:]
    return Pairs._make([*map(np.concatenate, zip(*listed, strict=True)), *totals])


@kernel
def _keys(tokens: Array, is_wanted: Array, lowest: int, part: int, parts: int) -> Array:
    size = 0
    for word in tokens:
        size += word & parts - 1 == part
    keys, size = np.empty(size * is_wanted.sum(), np.int64), 0
    for place, word in enumerate(tokens):
        if word & parts - 1 == part and word >= lowest:
            for distance in range(1, min(len(is_wanted), len(tokens) - place)):
                if tokens[place + distance - 1] == EOS:
                    break
                if is_wanted[distance] and tokens[place + distance] >= lowest:
                    keys[size], size = np.int64(word) << 32 | tokens[place + distance], size + 1
    return keys[:size]


def x_log_x(counts: Array | np.integer) -> Array:
    return np.asarray(counts * np.log(np.maximum(counts, 1e-300)))


def mutual_information(pairs: Pairs) -> Array:
    """Pointwise, in bits (Church and Hanks 1989)."""
    chance = pairs.as_first[pairs.firsts] * pairs.as_second[pairs.seconds] / max(pairs.as_first.sum(), 1)
    return np.asarray(np.log2(pairs.counts / chance))


def likelihood_ratio(pairs: Pairs) -> Array:
    """G² (Dunning 1993). If the two words are independent, it follows χ² with one degree of freedom."""
    both, first, second = pairs.counts, pairs.as_first[pairs.firsts], pairs.as_second[pairs.seconds]
    total = pairs.as_first.sum()
    cells = sum(map(x_log_x, (both, first - both, second - both, total - first - second + both, total)))
    return np.asarray(np.maximum(2 * (cells - sum(map(x_log_x, (first, second, total - first, total - second)))), 0))
