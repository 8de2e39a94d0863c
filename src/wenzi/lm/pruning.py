"""Smaller models: count cut-offs, and entropy pruning (Stolcke, 1998), which drops what backing off replaces best."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wenzi.core.compiled import Array, inline, kernel
from wenzi.core.errors import WenziError
from wenzi.lm.counts import Counts
from wenzi.lm.ngrams import BackoffModel, Level, log10
from wenzi.lm.vocabulary import BOS, EOS

_LN10 = math.log(10)
_TINY = 1e-12  # stands in for a probability that rounding has brought to zero or below


def shrink(model: BackoffModel, threshold: float | None, size: int | None) -> BackoffModel:
    """Prune to a relative rise in perplexity for each n-gram, as SRILM does, or to a number of n-grams."""
    if not model.normalised:
        raise WenziError("stupid back-off gives scores, which have no entropy; train it with cut-offs")
    if (threshold is None) == (size is None) or not (threshold or size or 0) >= 0:
        raise WenziError("give either a threshold or a size, and not below 0")
    if size is not None and size < model.sizes[0]:
        raise WenziError(f"the {model.sizes[0]:,} words always stay; give a size of at least that")
    model = mended(model)
    scores = importance(model, likelihoods_of(model))
    return prune(model, scores, math.log1p(threshold or 0) if size is None else threshold_for(scores, size))


def cut_off(model: BackoffModel, counts: Counts, cutoffs: Sequence[int]) -> BackoffModel:
    """Drop bigrams seen at most `cutoffs[0]` times, and so on. The last cut-off holds for all higher orders."""
    limits = [-1, *cutoffs, *[cutoffs[-1]] * len(model.levels)]
    return prune(
        model, _closed(model, [(c - k).astype(np.float32) for c, k in zip(counts.plain, limits, strict=False)]), 0
    )


def importance(model: BackoffModel, frequencies: Sequence[Array], stakes: Array | None = None) -> list[Array]:
    """For each n-gram, the relative entropy that the model would gain without it. Unigrams are never dropped.

    `frequencies` says how often each context occurs. `stakes` may say how much each word matters; an n-gram's score is
    then scaled by the mean over its words.
    """
    scores, summed_stakes = [np.full(model.sizes[0], np.inf, np.float32)], stakes
    for n, level in enumerate(model.levels[1:], 1):
        scores.append(_entropy_gains(level, model.logprobs[n], model.logprobs[n - 1], frequencies[n - 1]))
        if stakes is not None and summed_stakes is not None:
            summed_stakes = level.spread(summed_stakes) + stakes[level.words]
            scores[n] *= summed_stakes / (n + 1)
    return _closed(model, scores)


def _closed(model: BackoffModel, scores: list[Array]) -> list[Array]:
    """Make an n-gram score as high as any that rests on it, so that every threshold keeps the trie closed."""
    for n in range(len(scores) - 1, 1, -1):
        _support(model.levels[n], scores[n], scores[n - 1])
    return scores


def likelihoods_of(model: BackoffModel) -> list[Array]:
    """How often each context occurs by the model's own account. Sentences start as often as they end."""
    likelihoods = [10 ** model.logprobs[0].astype(np.float64)]
    likelihoods[0][BOS] = likelihoods[0][EOS]
    for level, logprobs in zip(model.levels[1:-1], model.logprobs[1:], strict=False):
        likelihoods.append(level.spread(likelihoods[-1]) * 10**logprobs)
    return likelihoods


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
    columns = zip(model.levels[1:], model.logprobs[1:], model.backoffs, scores[1:], strict=True)
    for level, logprob, backoff, score in columns:
        kept = score > threshold
        bounds = _ranks(kept)[level.bounds][np.append(kept_below, True)]
        suffixes = _ranks(kept_below)[level.suffixes[kept]]
        levels.append(Level(level.words[kept], bounds, suffixes))
        logprobs.append(logprob[kept])
        backoffs.append(backoff[kept_below])
        kept_below = kept
    backoffs = backoffs_for(levels, logprobs) if model.normalised else backoffs
    return replace(model, levels=levels, logprobs=logprobs, backoffs=backoffs)


def backoffs_for(levels: Sequence[Level], logprobs: Sequence[Array]) -> list[Array]:
    """The back-off weights that make every sum one."""
    return list(map(_backoffs, levels[1:], logprobs[1:], logprobs))


def mended(model: BackoffModel) -> BackoffModel:
    """Scale each context's quantised probabilities to sum to one again, so that what is left over can be trusted."""
    if not model.quantised:
        return model
    logprobs = model.logprobs[:1]
    for level, logprob, backoff in zip(model.levels[1:], model.logprobs[1:], model.backoffs, strict=True):
        unseen = np.maximum(1 - level.total(10 ** logprobs[-1][level.suffixes].astype(np.float64)), 0)
        seen, handed = level.total(10 ** logprob.astype(np.float64)), unseen * 10 ** backoff.astype(np.float64)
        logprobs.append(logprob - level.spread(log10(seen + handed)))
    return replace(model, logprobs=logprobs, backoffs=backoffs_for(model.levels, logprobs), quantised=False)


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
        backoffs[context] = math.log10(here / below) if below > _TINY else 0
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
