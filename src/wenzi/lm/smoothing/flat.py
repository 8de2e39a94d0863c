"""Smoothers that use the longest history alone. All words unseen after it are equally likely."""

from collections.abc import Callable

import numpy as np

from wenzi.core.compiled import Array
from wenzi.lm.counts import Counts, count_of_counts
from wenzi.lm.interpolate import Shares
from wenzi.lm.ngrams import Level

TRUSTED = 5  # Good-Turing leaves larger counts as they are

# From a level and its counts: a mass for each n-gram, and the mass of each unseen word.
Masses = Callable[[Level, Array], tuple[Array, float]]


def maximum_likelihood(counts: Counts) -> list[Shares]:
    """P = c / C. An unseen word is impossible."""
    return _flat(counts, lambda level, seen: (seen, 0.0))


def add_delta(counts: Counts, delta: float) -> list[Shares]:
    """P = (c + δ) / (C + δ V), where δ is the flattening constant."""
    return _flat(counts, lambda level, seen: (seen + delta, delta))


def floor_clipping(counts: Counts, floor: float) -> list[Shares]:
    """P is max(c / C, floor), scaled to sum to one."""
    return _flat(counts, lambda level, seen: (np.maximum(seen / level.spread(level.total(seen)), floor), floor))


def good_turing(counts: Counts) -> list[Shares]:
    """P is r* = (r + 1) n(r + 1) / n(r), scaled to sum to one, where n(r) n-grams are seen r times."""

    def masses(level: Level, seen: Array) -> tuple[Array, float]:
        n = count_of_counts(seen, TRUSTED + 1)
        unseen = int(np.count_nonzero(np.diff(level.bounds))) * counts.outcomes - int(np.count_nonzero(seen))
        r = np.arange(TRUSTED + 1)
        adjusted = np.where(n[1:] > 0, (r + 1) * n[1:] / np.maximum(n[:-1], 1), r)
        adjusted[0] = max(n[1], 1) / max(unseen, 1)
        return np.where(seen > TRUSTED, seen, adjusted[np.minimum(seen, TRUSTED)]), adjusted[0]

    return _flat(counts, masses)


def _flat(counts: Counts, masses: Masses) -> list[Shares]:
    """A history is whole at the top level, or if it opens the sentence. After any other, all words are alike."""
    shares = []
    for n, (level, seen, opening) in enumerate(zip(counts.levels, counts.plain, counts.openings, strict=True)):
        whole = np.full(len(seen), n + 1 == len(counts.levels))
        whole[opening] |= n > 0
        mass, unseen = masses(level, seen)
        extra = np.where(whole & (seen > 0), mass - unseen, 0)
        totals = np.where(level.total(whole * seen) > 0, level.total(extra) + unseen * counts.outcomes, np.inf)
        shares.append(
            Shares(extra / level.spread(totals), np.where(totals < np.inf, unseen * counts.outcomes / totals, 1))
        )
    return shares
