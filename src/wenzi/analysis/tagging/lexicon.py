"""P(tag | word), for any word. It backs off from the word to its lower case, its endings and its shape."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wenzi.analysis.tagging.traits import ENDING, GAP, LEVELS, WORD
from wenzi.core.compiled import Array, enlarged, kernel
from wenzi.core.hashtable import ABSENT, slot_of, table_of
from wenzi.lm.vocabulary import EOS

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_RARE = 10  # words that are seen at most this often stand for the unknown
_DOUBT = (0.5, 0.5, 2, 2, 2, 2, 2, 0)  # at each level: how many occurrences each different tag leaves to the next
_LEAST = 0.002  # of the likeliest tag's probability
_MOST_OPTIONS = 24


class Lexicon(NamedTuple):
    """A row for each trait that was seen."""

    table: Array  # from its hash to its row
    bounds: Array
    tags: Array
    shares: Array  # of probability, for each of those tags
    leftovers: Array  # for each row, the share that it leaves to the next level


class Options(NamedTuple):
    """Word w may have the tags bounds[w]:bounds[w + 1], which are in order."""

    bounds: Array
    tags: Array
    scores: Array  # log10
    likeliest: Array  # for each word


def estimate(traits: Array, counts: csr_array, closed: int = 0) -> Lexicon:
    """From a row of counts for each word, by Witten and Bell. The first `closed` words can have no other tags."""
    from scipy.sparse import csr_array, vstack

    totals = counts.sum(axis=1)
    totals[GAP], keys, rows, leftovers = 0, [], [], []
    for level in range(LEVELS):
        words = np.flatnonzero((totals > 0) & ((level < ENDING) | (totals <= max(_RARE, np.median(totals) + 1))))
        words = words if len(words) else np.flatnonzero(totals)
        hashes, groups = np.unique(traits[words, level], return_inverse=True)
        summed = csr_array((np.ones(len(words)), (groups, words)), (len(hashes), len(totals))) @ counts
        doubt = _DOUBT[level] * summed.minimum(1).sum(axis=1)
        doubt[groups[(words <= closed) & (level == WORD)]] = 0
        keys.append(hashes)
        rows.append(summed.multiply(1 / (summed.sum(axis=1) + doubt)[:, None]))
        leftovers.append(doubt / (summed.sum(axis=1) + doubt))
    joined = vstack(rows, "csr")
    parts = (joined.indptr, "i4"), (joined.indices, "i4"), (joined.data, "f4"), (np.concatenate(leftovers), "f4")
    return Lexicon(table_of(np.concatenate(keys)), *(array.astype(kind) for array, kind in parts))


@kernel
def options_of(lexicon: Lexicon, traits: Array, priors: Array) -> Options:
    """A score is log10 P(tag | word) less the tag's entry of `priors`."""
    bounds, likeliest = np.zeros(len(traits) + 1, np.int32), np.full(len(traits), EOS, np.int32)
    tags, scores = np.empty(_MOST_OPTIONS, np.int32), np.empty(_MOST_OPTIONS, np.float32)
    shares, found = np.zeros(len(priors)), np.empty(len(priors), np.int32)
    bounds[1], tags[GAP], scores[GAP] = 1, EOS, 0
    for word in range(1, len(traits)):
        left, size, count = 1.0, bounds[word], 0
        for level in range(LEVELS):
            row = lexicon.table[slot_of(lexicon.table, traits[word, level]), 1] if left > _LEAST else ABSENT
            if row != ABSENT:
                for place in range(lexicon.bounds[row], lexicon.bounds[row + 1]):
                    tag = lexicon.tags[place]
                    if shares[tag] == 0:
                        found[count], count = tag, count + 1
                    shares[tag] += left * lexicon.shares[place] + 1e-30
                    likeliest[word] = tag if shares[tag] > shares[likeliest[word]] else likeliest[word]
                left *= lexicon.leftovers[row]
        if size + _MOST_OPTIONS > len(tags):
            tags, scores = enlarged(tags, 2 * len(tags)), enlarged(scores, 2 * len(tags))
        least = shares[likeliest[word]] * _LEAST
        for tag in found[:count]:
            if shares[tag] >= least and (size - bounds[word] < _MOST_OPTIONS - 1 or tag == likeliest[word]):
                place, size = size, size + 1
                while place > bounds[word] and tags[place - 1] > tag:
                    tags[place], scores[place], place = tags[place - 1], scores[place - 1], place - 1
                tags[place], scores[place] = tag, np.log10(shares[tag]) - priors[tag]
            shares[tag] = 0
        bounds[word + 1] = size
    return Options(bounds, tags[: bounds[-1]], scores[: bounds[-1]], likeliest)
