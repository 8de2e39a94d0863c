"""Interpolated Kneser-Ney smoothing, plain or modified (Chen and Goodman, 1999), over sources of unequal weight.

With equal weights this is the textbook estimate. With unequal ones, an n-gram's first occurrence is taken to be its
heaviest, and discounts and continuation counts scale with the weight of the occurrences that they stand for.
"""

from collections.abc import Callable

import numpy as np

from wenzi.core.compiled import Array, kernel
from wenzi.core.parallel import in_threads
from wenzi.lm.counts import Counts, Tally, count_of_counts
from wenzi.lm.interpolate import Shares, normalised
from wenzi.lm.ngrams import Level

FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)


def discounts(n: Array) -> Array:
    """What is taken from a count of 0, 1, 2 and 3 or more: D(k) = k - (k + 1) Y n(k + 1) / n(k).

    n(k) is the number of n-grams seen k times, and Y = n(1) / (n(1) + 2 n(2)). A small text, or one with no
    singletons, does not give usable discounts, and gets fixed ones.
    """
    k = np.arange(1, 4)
    if n[k].all():
        found = k - (k + 1) * n[1] / (n[1] + 2 * n[2]) * n[k + 1] / n[k]
        if (found > 0).all():
            return np.append(0.0, found)
    return np.array(FALLBACK_DISCOUNTS)


def single_discount(n: Array) -> Array:
    """The same D = n(1) / (n(1) + 2 n(2)) for every count but 0, as Ney, Essen and Kneser (1994) estimate it."""
    return np.array([0, *[n[1] / (n[1] + 2 * n[2]) if n[1] and n[2] else FALLBACK_DISCOUNTS[1]] * 3])


ESTIMATORS = {"kneser-ney": single_discount, "modified-kneser-ney": discounts}


def kneser_ney(counts: Counts, caution: float = 0.0, estimator: Callable[[Array], Array] = discounts) -> list[Shares]:
    """Each level's discounted probabilities and back-off weights, for `interpolate`.

    The estimated discounts suit more text of the same kind. For text of other kinds, rare n-grams deserve less trust,
    and a `caution` between 0 and 1 moves each D(k) that far towards k.
    """

    def smooth(n: int) -> Shares:
        tally = continuation_counts(counts, n)
        taken = (1 - caution) * estimator(count_of_counts(tally.count, 4)) + caution * np.arange(4)
        return shares_of(counts.levels[n], tally, taken)

    return list(in_threads(smooth, range(len(counts.levels))))


def shares_of(level: Level, tally: Tally, taken: Array) -> Shares:
    return normalised(level, tally.weight, _discounted(tally, taken))


def continuation_counts(counts: Counts, n: int) -> Tally:
    """Below the top level, count the different words before an n-gram. Those that open a sentence have none."""
    plain, opening = counts.tallies[n], counts.openings[n]
    if n + 1 == len(counts.levels):
        return plain if n else plain._replace(count=counts.plain[0], weight=plain.weight * (counts.plain[0] > 0))
    suffixes, tally = counts.levels[n + 1].suffixes, Tally.even(np.zeros_like(plain.count))
    if plain.weight is plain.count:
        np.add.at(tally.count, suffixes, np.int32(1))
    else:
        tally = Tally(tally.count, np.zeros_like(plain.weight), np.zeros_like(plain.heaviest))
        _add_to_suffixes(suffixes, counts.tallies[n + 1].heaviest, tally)
        tally.heaviest[opening] = plain.heaviest[opening]
    if n:  # <s> itself is never predicted
        tally.count[opening], tally.weight[opening] = plain.count[opening], plain.weight[opening]
    return tally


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
