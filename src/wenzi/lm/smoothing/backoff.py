"""Smoothers that turn to a shorter history only for words unseen after the longer one."""

import numpy as np

from wenzi.core.compiled import Array
from wenzi.lm.counts import Counts, count_of_counts
from wenzi.lm.interpolate import Lower, Shares, normalised
from wenzi.lm.ngrams import Level
from wenzi.lm.smoothing.flat import TRUSTED
from wenzi.lm.smoothing.held_out import Events, powell
from wenzi.lm.smoothing.kneser_ney import discounts, single_discount


def katz(counts: Counts) -> list[Shares]:
    """Counts up to k keep d(r) = (r* / r - A) / (1 - A) of their size, with A = (k + 1) n(k + 1) / n(1) (Katz, 1987).

    A history whose counts are all larger would have nothing to hand down, so it is taken to have been seen once more.
    """
    shares = []
    for level, seen in zip(counts.levels, counts.plain, strict=True):
        ratios = _katz_ratios(count_of_counts(seen, TRUSTED + 1))
        kept, totals = seen * ratios[np.minimum(seen, len(ratios) - 1)], level.total(seen)
        kept *= level.spread(np.where(level.total(kept) < totals, 1, totals / (totals + 1)))
        shares.append(_backing_off(level, seen, kept))
    return shares


def absolute(counts: Counts, discount: float | None) -> list[Shares]:
    """Every count loses D, by default n(1) / (n(1) + 2 n(2))."""
    taken = [
        single_discount(count_of_counts(seen, 4)) if discount is None else np.array([0, *[discount] * 3])
        for seen in counts.plain
    ]
    return _less(counts, taken)


def modified_absolute(counts: Counts, events: Events) -> list[Shares]:
    """Counts of 1, 2, and 3 or more lose their own D at each order, fitted on held-out text (Gao et al., 2001)."""
    return _less(
        counts,
        [discounts(count_of_counts(counts.plain[0], 4)), *(_fit(events, n) for n in range(1, len(counts.levels)))],
    )


def stupid(counts: Counts, factor: float) -> list[Shares]:
    """The score is c / C, or `factor` times the score of the suffix (Brants et al., 2007). Scores do not sum to one."""
    shares = []
    for level, seen in zip(counts.levels, counts.plain, strict=True):
        shares.append(
            Shares(seen / level.spread(level.total(seen)), np.full(len(level.bounds) - 1, factor), Lower.SCALED)
        )
    unseen = factor / counts.plain[0].sum()  # a little below a word seen once
    return [Shares(np.maximum(shares[0].discounted, unseen), np.zeros(1)), *shares[1:]]


def _less(counts: Counts, taken: list[Array]) -> list[Shares]:
    columns = zip(counts.levels, counts.plain, taken, strict=True)
    return [_backing_off(level, seen, seen - discount[np.minimum(seen, 3)]) for level, seen, discount in columns]


def _backing_off(level: Level, seen: Array, kept: Array) -> Shares:
    """What the unigrams give up is spread over all words, or <unk> would get it all."""
    return normalised(level, seen, kept)._replace(lower=Lower.ADDED if len(level.bounds) == 2 else Lower.UNSEEN)


def _katz_ratios(n: Array) -> Array:
    """d(0) to d(k) and then 1, for the largest k that puts each between 0 and 1."""
    for k in range(TRUSTED, 1, -1):
        if n[1 : k + 2].all() and (common := (k + 1) * n[k + 1] / n[1]) < 1:
            r = np.arange(1, k + 1)
            ratios = ((r + 1) * n[r + 1] / (r * n[r]) - common) / (1 - common)
            if ((ratios > 0) & (ratios < 1)).all():
                return np.array([1, *ratios, 1])
    return np.array([1, 0.5, 1])


def _fit(events: Events, n: int) -> Array:
    """Of the words that reach level n, a seen one gets c - D(c), and an unseen one shares in all the discounts."""
    level, plain = events.counts.levels[n], events.counts.plain[n]
    reached = (events.totals[n] > 0) & ~events.seen[n + 1 :].any(axis=0)
    seen, times = np.unique(events.seen[n][reached & (events.seen[n] > 0)], return_counts=True)
    contexts = events.contexts[n][reached & (events.seen[n] == 0)]
    kinds = np.column_stack([level.total(np.minimum(plain, 3) == k)[contexts] for k in (1, 2, 3)])

    def likelihood(taken: Array) -> float:
        return float(times @ np.log(seen - taken[np.minimum(seen, 3) - 1]) + np.log(kinds @ taken).sum())

    return np.append(
        0, powell(likelihood, discounts(count_of_counts(plain, 4))[1:], [(0.01, k - 0.01) for k in (1, 2, 3)])
    )
