"""Linear interpolation: P(w | h) = λ c / C + (1 - λ) P(w | suffix of h).

Each order has a λ for each bucket of the history's count C: 1, 2 to 3, 4 to 7 and so on. They are fitted on held-out
text or, in deleted interpolation, on the training text with each word in turn taken out of the counts.
"""

import numpy as np

from wenzi.core.compiled import Array
from wenzi.lm.counts import Counts
from wenzi.lm.interpolate import Shares
from wenzi.lm.smoothing.held_out import Events, powell

_BUCKETS = 16  # bucket 0 is for unseen histories, whose λ is 0
_MARGIN = 1e-4  # keeps every word possible


def linear(counts: Counts, weights: Array) -> list[Shares]:
    """`weights[n, bucket]` is λ. A bucket that fitting never saw has NaN, and takes the λ of those beside it."""
    shares = []
    for level, seen, fitted in zip(counts.levels, counts.plain, weights, strict=True):
        totals, known = level.total(seen), np.flatnonzero(~np.isnan(fitted))
        trust = np.interp(_bucket(totals), known, fitted[known]) if len(known) else np.full(len(totals), 0.5)
        shares.append(Shares(seen * level.spread(trust / np.maximum(totals, 1)), 1 - trust * (totals > 0)))
    return shares


def fit_by_em(events: Events) -> Array:
    """Each λ becomes the share that its level is expected to have produced, of the words that got as far down."""
    buckets, frequencies, used = _summary(events)
    weights = np.where(used, 0.5, 0.0)
    for _ in range(200):
        trust = np.take_along_axis(weights, buckets, axis=1)
        mixed, before = _mixed(events, trust, frequencies), weights.copy()
        reaching = 1 / mixed[-1]
        for n in range(len(weights) - 1, -1, -1):
            produced = np.bincount(buckets[n], reaching * trust[n] * frequencies[n], _BUCKETS)
            reached = np.bincount(buckets[n], reaching * mixed[n], _BUCKETS)
            weights[n, used[n]] = np.clip(produced[used[n]] / reached[used[n]], _MARGIN, 1 - _MARGIN)
            reaching = reaching * (1 - trust[n])
        if np.abs(weights - before).max() < 1e-4:
            break
    return np.where(used, weights, np.nan)


def fit_by_powell(events: Events) -> Array:
    buckets, frequencies, used = _summary(events)
    weights = np.zeros(used.shape)

    def likelihood(values: Array) -> float:
        weights[used] = values
        return float(np.log(_mixed(events, np.take_along_axis(weights, buckets, axis=1), frequencies)[-1]).sum())

    weights[used] = powell(likelihood, np.full(used.sum(), 0.5), [(_MARGIN, 1 - _MARGIN)] * used.sum())
    return np.where(used, weights, np.nan)


def _bucket(totals: Array) -> Array:
    return np.minimum(np.frexp(totals)[1], _BUCKETS - 1).astype(np.int64)


def _summary(events: Events) -> tuple[Array, Array, Array]:
    """For each level and word, its bucket and c / C; and which buckets have a λ to fit."""
    buckets = _bucket(events.totals)
    used = np.array([np.bincount(row, minlength=_BUCKETS) > 0 for row in buckets])
    used[:, 0] = False
    return buckets, events.seen / np.maximum(events.totals, 1), used


def _mixed(events: Events, trust: Array, frequencies: Array) -> list[Array]:
    """Each word's probability at each level."""
    mixed = [np.array(1 / events.counts.outcomes)]
    for weight, frequency in zip(trust, frequencies, strict=True):
        mixed.append(weight * frequency + (1 - weight) * mixed[-1])
    return mixed[1:]
