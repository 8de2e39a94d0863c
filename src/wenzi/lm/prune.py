"""Entropy pruning (Stolcke, 1998): drop the n-grams that backing off replaces best."""

import math
from collections.abc import Sequence

import numpy as np

from wenzi.compiled import Array, inline, kernel
from wenzi.lm.counts import Counts
from wenzi.lm.ngrams import BackoffModel, Level

_LN10 = math.log(10)
_TINY = 1e-12  # stands in for a probability that rounding has brought to zero or below


def importance(model: BackoffModel, counts: Counts, stakes: Array | None = None) -> list[Array]:
    """For each n-gram, the relative entropy that the model would gain without it. Unigrams are never dropped.

    How often a context occurs comes from `counts`, as Kneser-Ney's lower orders are a poor guide to that. `stakes` may
    say how much each word matters; an n-gram's score is then scaled by the mean over its words. An n-gram is at least
    as important as any of which it is the context or the suffix, so every threshold keeps the trie closed.
    """
    total = counts.tallies[0].weight.sum(dtype=np.float64)
    scores, summed_stakes = [np.full(model.sizes[0], np.inf, np.float32)], stakes
    for n, level in enumerate(model.levels[1:], 1):
        frequencies = counts.tallies[n - 1].weight / total
        scores.append(_entropy_gains(level, model.logprobs[n], model.logprobs[n - 1], frequencies))
        if stakes is not None and summed_stakes is not None:
            summed_stakes = level.spread(summed_stakes) + stakes[level.words]
            scores[n] *= summed_stakes / (n + 1)
    for n in range(len(scores) - 1, 1, -1):
        _support(model.levels[n], scores[n], scores[n - 1])
    return scores


def threshold_for(scores: Sequence[Array], size: int) -> float:
    """The lowest threshold that leaves at most `size` n-grams, or else the unigrams alone."""
    pooled = np.concatenate(scores)
    surplus = len(pooled) - max(size, len(scores[0]))
    if surplus <= 0:
        return -math.inf
    pooled.partition(surplus - 1)
    return float(pooled[surplus - 1])


def prune(model: BackoffModel, scores: Sequence[Array], threshold: float) -> BackoffModel:
    """Keep the n-grams that score above `threshold`, and set the back-off weights so that all sums are one again."""
    levels, logprobs, backoffs = model.levels[:1], model.logprobs[:1], []
    kept_below = np.ones(model.sizes[0], bool)
    for level, logprob, score in zip(model.levels[1:], model.logprobs[1:], scores[1:], strict=True):
        kept = score > threshold
        bounds = _ranks(kept)[level.bounds][np.append(kept_below, True)]
        suffixes = _ranks(kept_below)[level.suffixes[kept]]
        levels.append(Level(level.words[kept], bounds, suffixes))
        logprobs.append(logprob[kept])
        backoffs.append(_backoffs(levels[-1], logprobs[-1], logprobs[-2]))
        kept_below = kept
    return BackoffModel(model.vocabulary, levels, logprobs, backoffs)


def _ranks(kept: Array) -> Array:
    """How many are kept before each index, and before the end."""
    return np.cumsum(np.append(False, kept), dtype=np.int32)


@inline
def _left_over(level: Level, logprobs: Array, lower: Array, context: int) -> tuple[float, float]:
    """The probability of the words that never follow `context`: after it, and after its suffix."""
    here = below = 1.0
    for ngram in range(level.bounds[context], level.bounds[context + 1]):
        here -= math.exp(_LN10 * logprobs[ngram])
        below -= math.exp(_LN10 * lower[level.suffixes[ngram]])
    return max(here, _TINY), max(below, _TINY)


@kernel
def _backoffs(level: Level, logprobs: Array, lower: Array) -> Array:
    backoffs = np.empty(len(lower), np.float32)
    for context in range(len(lower)):
        here, below = _left_over(level, logprobs, lower, context)
        backoffs[context] = math.log10(here / below)
    return backoffs


@kernel
def _entropy_gains(level: Level, logprobs: Array, lower: Array, frequencies: Array) -> Array:
    """D = P(h) [p log(p / (a' q)) + left log(a / a')], where p = P(w | h), q = P(w | suffix of h), `left` is the
    probability that h hands down, and a and a' are its back-off weights with and without h w."""
    gains = np.empty(len(logprobs), np.float32)
    for context, frequency in enumerate(frequencies):
        here, below = _left_over(level, logprobs, lower, context)
        for ngram in range(level.bounds[context], level.bounds[context + 1]):
            log_p, log_q = _LN10 * logprobs[ngram], _LN10 * lower[level.suffixes[ngram]]
            p = math.exp(log_p)
            new_backoff = math.log((here + p) / (below + math.exp(log_q)))
            gains[ngram] = frequency * (
                p * (log_p - new_backoff - log_q) + here * (math.log(here / below) - new_backoff)
            )
    return gains


@kernel
def _support(level: Level, scores: Array, below: Array) -> None:
    """Raise each context and suffix to the score of the n-grams that rest on it."""
    for context in range(len(below)):
        for ngram in range(level.bounds[context], level.bounds[context + 1]):
            suffix = level.suffixes[ngram]
            below[context] = max(below[context], scores[ngram])
            below[suffix] = max(below[suffix], scores[ngram])
