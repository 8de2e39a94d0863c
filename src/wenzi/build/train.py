"""Trains the language model of a conversion model, and fits it into its bytes."""

import numpy as np

from wenzi.build.recipe import Recipe
from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.lexicon.table import Lexicon
from wenzi.lm.counts import Counts, Source
from wenzi.lm.interpolate import interpolate, with_prior
from wenzi.lm.ngrams import BackoffModel
from wenzi.lm.pack import pack
from wenzi.lm.pruning import importance, prune, threshold_for
from wenzi.lm.smoothing.kneser_ney import kneser_ney
from wenzi.lm.stored import Stored
from wenzi.lm.vectors.model import WORD, Vectors
from wenzi.lm.vectors.training import frequencies_of, rescaled, train_vectors

_LEAST_TOKENS = 3_000_000
_SHARE, _INFORMATION, _WORD_COST = 0.48, 0.51, 0.15  # the vectors' share, and the weight of what they tell
_OVERHEAD = 50_000  # bytes left for manifests and a model card
_LEAST_STAKE = 0.1  # a word with no homophone still competes with other splits of its letters


def smooth(counts: Counts, prior: Array, recipe: Recipe) -> BackoffModel:
    return interpolate(counts, with_prior(kneser_ney(counts, recipe.caution), prior, recipe.prior))


def vectors_for(sources: list[Source], prior: Array, lexicon: dict[str, Array], recipe: Recipe) -> Vectors:
    """With their weight and the unigram probabilities built in. A small text, or little room, gives none."""
    room = _room(lexicon, recipe) // 3 // len(prior) - WORD.itemsize
    dimensions = min(recipe.dimensions, room // 2 // 8 * 8)
    if dimensions < 8 or sum(len(tokens) for tokens, _ in sources) < _LEAST_TOKENS:
        return Vectors.none()
    unigrams = 0.7 * frequencies_of(sources, len(prior)) + 0.3 * prior / prior.sum()
    vectors = train_vectors(sources, len(prior), dimensions, recipe.passes)
    return rescaled(vectors, _INFORMATION, _SHARE * np.log10(unigrams) - _WORD_COST, _SHARE)


def _room(lexicon: dict[str, Array], recipe: Recipe) -> int:
    return int(recipe.megabytes * 1e6) - _OVERHEAD - sum(array.nbytes for array in lexicon.values())


def fit(model: BackoffModel, frequencies: list[Array], lexicon: dict[str, Array], recipe: Recipe, taken: int) -> Stored:
    """The largest part of a model that fits beside the lexicon and some more bytes, near enough."""
    budget = _room(lexicon, recipe) - taken
    scores = importance(model, frequencies, _ambiguity(model, Lexicon.of(lexicon)))
    size = min(sum(model.sizes), budget // 2)  # too many: an n-gram takes more than two bytes
    while True:
        pruned = prune(model, scores, threshold_for(scores, size))
        packed = pack(pruned, recipe.bits)
        if packed.nbytes <= budget:
            return packed
        if size <= model.sizes[0]:
            least = recipe.megabytes + (packed.nbytes - budget) / 1e6
            raise WenziError(f"the words alone take {least:.1f} MB, of {recipe.megabytes:g}; raise `megabytes`")
        size = int(sum(pruned.sizes) * max(budget, 0) / packed.nbytes * 0.997)


def _ambiguity(model: BackoffModel, lexicon: Lexicon) -> Array:
    """For each word, the chance that its reading means another. N-grams are worth most where that is high."""
    entries, bounds = lexicon.entries, lexicon.readings.entry_bounds
    likelihoods = 10.0 ** (model.logprobs[0][entries.words] - entries.costs).astype(np.float64)
    readings = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
    mistaken = likelihoods * (1 - likelihoods / np.bincount(readings, likelihoods)[readings])
    totals = np.bincount(entries.words, likelihoods, model.sizes[0])
    chances = np.bincount(entries.words, mistaken, model.sizes[0]) / np.where(totals > 0, totals, 1)
    return np.maximum(chances, _LEAST_STAKE).astype(np.float32)
