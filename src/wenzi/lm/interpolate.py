"""From a smoother's shares to a model: P(w | h) = discounted(h w) + backoff(h) P(w | suffix of h)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wenzi.compiled import Array, kernel
from wenzi.lm.counts import Counts
from wenzi.lm.ngrams import BackoffModel, Level
from wenzi.lm.vocabulary import BOS

IMPOSSIBLE = -99.0  # log10 of zero, as ARPA files write it


class Shares(NamedTuple):
    """How a smoother divides each context's probability at one level."""

    discounted: Array  # what each n-gram keeps
    backoff: Array  # what each context hands to the level below


def normalised(level: Level, counts: Array, kept: Array) -> Shares:
    """The shares when each n-gram keeps only part of its count. `kept` is overwritten."""
    return Shares(kept, _normalise(level.bounds, counts, kept))


def with_prior(shares: Sequence[Shares], prior: Array, weight: float) -> list[Shares]:
    """Take `weight` of the unigram distribution from `prior`, such as word frequencies from a larger text."""
    discounted, backoff = shares[0]
    blend = (1 - weight) * discounted + weight * prior / prior.sum()
    return [Shares(blend.astype(np.float32), backoff * np.float32(1 - weight)), *shares[1:]]


def interpolate(counts: Counts, shares: Sequence[Shares]) -> BackoffModel:
    """Add up the shares from the bottom. Below the unigrams, all words but <s> are equally likely."""
    probabilities = [np.array([1 / (len(counts.vocabulary) - 1)], np.float32)]
    for level, share in zip(counts.levels, shares, strict=True):
        probabilities.append(_add_lower_order(level, share, probabilities[-1]))
    probabilities[1][BOS] = 1  # it is given, and never predicted
    logprobs = [log10(level) for level in probabilities[1:]]
    return BackoffModel(counts.vocabulary, counts.levels, logprobs, [log10(share.backoff) for share in shares[1:]])


def log10(probabilities: Array) -> Array:
    logs = np.full(len(probabilities), IMPOSSIBLE, np.float32)
    return np.log10(probabilities, out=logs, where=probabilities > 0)


@kernel
def _normalise(bounds: Array, counts: Array, kept: Array) -> Array:
    backoff = np.ones(len(bounds) - 1, np.float32)
    for context in range(len(backoff)):
        total = freed = 0.0
        for ngram in range(bounds[context], bounds[context + 1]):
            total += counts[ngram]
            freed += counts[ngram] - kept[ngram]
        if total > 0:
            backoff[context] = freed / total
            for ngram in range(bounds[context], bounds[context + 1]):
                kept[ngram] /= total
    return backoff


@kernel
def _add_lower_order(level: Level, shares: Shares, lower: Array) -> Array:
    probabilities = np.empty(len(level.words), np.float32)
    for context, backoff in enumerate(shares.backoff):
        for ngram in range(level.bounds[context], level.bounds[context + 1]):
            probabilities[ngram] = shares.discounted[ngram] + backoff * lower[level.suffixes[ngram]]
    return probabilities
