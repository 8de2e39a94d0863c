"""Interpolated modified Kneser-Ney smoothing (Chen and Goodman, 1999), over sources of unequal weight.

With equal weights this is the textbook estimate. With unequal ones, an n-gram's first occurrence is taken to be its
heaviest, and discounts and continuation counts scale with the weight of the occurrences that they stand for.
"""

import numpy as np

from wenzi.compiled import Array, kernel
from wenzi.lm.counts import Counts, Tally
from wenzi.lm.interpolate import Shares, normalised
from wenzi.lm.vocabulary import BOS

FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)


def kneser_ney(counts: Counts, caution: float = 0.0) -> list[Shares]:
    """Each level's discounted probabilities and back-off weights, for `interpolate`.

    The estimated discounts suit more text of the same kind. For text of other kinds, rare n-grams deserve less trust,
    and a `caution` between 0 and 1 moves each D(k) that far towards k.
    """
    shares = []
    for level, tally in zip(counts.levels, _continuation_counts(counts), strict=True):
        taken = (1 - caution) * discounts(tally.count) + caution * np.arange(4)
        shares.append(normalised(level, tally.weight, _discounted(tally, taken)))
    return shares


def discounts(counts: Array) -> Array:
    """What is taken from a count of 0, 1, 2 and 3 or more: D(k) = k - (k + 1) Y n(k + 1) / n(k).

    n(k) is the number of n-grams seen k times, and Y = n(1) / (n(1) + 2 n(2)). A small text, or one with no
    singletons, does not give usable discounts, and gets fixed ones.
    """
    k = np.arange(1, 4)
    n = np.array([np.count_nonzero(counts == times) for times in range(1, 5)])
    if n[:3].all():
        found = k - (k + 1) * n[0] / (n[0] + 2 * n[1]) * n[1:] / n[:3]
        if (found > 0).all():
            return np.append(0.0, found)
    return np.array(FALLBACK_DISCOUNTS)


def _continuation_counts(counts: Counts) -> list[Tally]:
    """Below the top level, count the different words before an n-gram. Those that open a sentence have none."""
    tallies = []
    opening = slice(0, 0)
    for n, level in enumerate(counts.levels):
        plain = counts.tallies[n]
        opening = slice(level.bounds[opening.start], level.bounds[opening.stop]) if n else slice(BOS, BOS + 1)
        if n + 1 < len(counts.levels):
            tally = Tally(*map(np.zeros_like, plain))
            _add_to_suffixes(counts.levels[n + 1].suffixes, counts.tallies[n + 1].heaviest, tally)
        else:
            tally = plain if n else Tally(*map(np.copy, plain))
        for column, plain_column in zip(tally, plain, strict=True):
            column[opening] = plain_column[opening] if n else 0  # <s> itself is never predicted
        tallies.append(tally)
    return tallies


@kernel
def _add_to_suffixes(suffixes: Array, weights: Array, tally: Tally) -> None:
    for ngram, suffix in enumerate(suffixes):
        tally.count[suffix] += 1
        tally.weight[suffix] += weights[ngram]
        tally.heaviest[suffix] = max(tally.heaviest[suffix], weights[ngram])


@kernel
def _discounted(tally: Tally, discounts: Array) -> Array:
    """The weight left to each n-gram. Its first occurrence pays D(1), and the others pay the rest of D(count)."""
    left = np.empty(len(tally.count), np.float32)
    for ngram, count in enumerate(tally.count):
        first = tally.heaviest[ngram]
        other = (tally.weight[ngram] - first) / max(count - 1, 1)
        paid = discounts[1] * first + (discounts[min(count, 3)] - discounts[1]) * other
        left[ngram] = max(tally.weight[ngram] - paid, 0.0)
    return left
