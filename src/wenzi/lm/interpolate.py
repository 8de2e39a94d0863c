"""From a smoother's shares to a model: P(w | h) = discounted(h w) + backoff(h) P(w | suffix of h)."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, kernel
from wenzi.lm.counts import Counts
from wenzi.lm.ngrams import BackoffModel, Level, log10
from wenzi.lm.vocabulary import BOS, UNK


class Lower(Enum):
    """What the level below is used for."""

    ADDED = "every word gets the back-off weight times its probability there"
    UNSEEN = "only unseen words do, and they share the back-off weight in that proportion"
    SCALED = "only unseen words do, and nothing is made to sum to one"


class Shares(NamedTuple):
    """How a smoother divides each context's probability at one level."""

    discounted: Array  # what each n-gram keeps
    backoff: Array  # what each context hands to the level below
    lower: Lower = Lower.ADDED

    def copy(self) -> Shares:
        return Shares(self.discounted.copy(), self.backoff.copy(), self.lower)


def normalised(level: Level, counts: Array, kept: Array) -> Shares:
    """The shares when each n-gram keeps only part of its count. `kept` is overwritten."""
    return Shares(kept, _normalise(level.bounds, counts, kept))


def with_prior(shares: Sequence[Shares], prior: Array, weight: float) -> list[Shares]:
    """Take `weight` of the unigram distribution from `prior`, such as word frequencies from a larger text."""
    discounted, backoff, _ = shares[0]
    blend = (1 - weight) * discounted + weight * prior / prior.sum()
    return [Shares(blend.astype(np.float32), backoff * np.float32(1 - weight)), *shares[1:]]


def interpolate(counts: Counts, shares: list[Shares]) -> BackoffModel:
    """Add up the shares from the bottom, using them up. Below the unigrams, all outcomes are equally likely."""
    lower, logprobs, backoffs = np.array([1 / counts.outcomes], np.float32), [], []
    are_probabilities = all(share.lower != Lower.SCALED for share in shares)
    for n, level in enumerate(counts.levels):
        discounted, backoff, use = shares.pop(0)
        probabilities, backoff = discounted.astype(np.float32, copy=False), backoff.astype(np.float32, copy=False)
        if use == Lower.ADDED:
            _add_lower_order(level, probabilities, backoff, lower)
        elif use == Lower.UNSEEN:
            _hand_to_unseen(level, probabilities, backoff, lower, counts.outcomes)
        if n == 0:
            probabilities[BOS] = 1  # it is given, and never predicted
            probabilities[UNK] *= not counts.closed
        logprobs.append(log10(lower))
        backoffs.append(log10(backoff))
        lower = probabilities
    return BackoffModel(
        counts.vocabulary, counts.levels, [*logprobs[1:], log10(lower)], backoffs[1:], are_probabilities
    )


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
def _add_lower_order(level: Level, probabilities: Array, backoffs: Array, lower: Array) -> None:
    for context, backoff in enumerate(backoffs):
        for ngram in range(level.bounds[context], level.bounds[context + 1]):
            probabilities[ngram] += backoff * lower[level.suffixes[ngram]]


@kernel
def _hand_to_unseen(level: Level, probabilities: Array, backoffs: Array, lower: Array, outcomes: int) -> None:
    """α = what is handed down / the lower probability of the unseen words. If there are none, the seen keep it all."""
    for context, backoff in enumerate(backoffs):
        first, stop = level.bounds[context], level.bounds[context + 1]
        unseen = 1.0
        for ngram in range(first, stop):
            unseen -= lower[level.suffixes[ngram]]
        if stop - first == outcomes:
            probabilities[first:stop] /= 1 - backoff
            backoffs[context] = 1
        else:
            backoffs[context] /= max(unseen, 1e-7)
