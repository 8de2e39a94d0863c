"""The tasks of training in parts. Each is a plain function of arrays, and gives a list of results.

An n-gram's pivot is its last word but one. It shares that with its suffix, with the other n-grams of its context and
with those that extend it to the left, which is all that Kneser-Ney looks at above the unigrams. So pivots are dealt out
to parts, and each part is counted and smoothed alone, from just the text around its pivots (Brants et al., 2007).
"""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, kernel
from wenzi.lm.counts import Counts, count_of_counts
from wenzi.lm.interpolate import Shares, interpolate
from wenzi.lm.ngrams import Listed
from wenzi.lm.rows import rows_of
from wenzi.lm.smoothing.kneser_ney import continuation_counts, shares_of
from wenzi.lm.training import Settings, counted, number
from wenzi.lm.vocabulary import BOS, EOS, Vocabulary


class Plan(NamedTuple):
    order: int
    closed: bool
    vocabulary: Array
    edges: Array  # part p has the words edges[p]:edges[p + 1]


class Survey(NamedTuple):
    """What one part adds to the figures that all parts need."""

    continuations: Array  # of each word
    count_of_counts: Array  # for each level from the bigrams up
    sizes: Array  # likewise


class _Found(NamedTuple):
    """Of one level: n-grams with their probabilities, and their contexts with back-off weights and fanout."""

    rows: Array
    logprobs: Array
    contexts: Array
    backoffs: Array
    fanout: Array


def read_chunk(chunk: bytes, settings: Settings) -> list[object]:
    """A chunk's own words with their counts; and its sentences, in the numbers of those words."""
    vocabulary, tokens = number([np.frombuffer(chunk, np.uint8)], settings)
    return [(vocabulary.data, np.bincount(tokens, minlength=len(vocabulary))), tokens]


def deal(plan: Plan, numbers: Array, tokens: Array) -> list[Array]:
    """For each part, the stretches of a chunk that hold its n-grams."""
    owners = np.repeat(np.arange(len(plan.edges) - 1), np.diff(plan.edges))
    tokens, ends = numbers[tokens], np.zeros(len(plan.edges) - 1, np.int64)
    _stretches(tokens, owners, plan.order, ends, np.empty(0, np.int32))
    bounds, dealt = np.cumsum(ends), np.empty(ends.sum(), np.int32)
    _stretches(tokens, owners, plan.order, bounds - ends, dealt)
    return np.split(dealt, bounds[:-1])


def survey(plan: Plan, part: int, stretches: list[Array]) -> list[Survey]:
    counts, own = _count(plan, part, stretches)
    continuations = np.bincount(counts.levels[1].words[own[0]], minlength=plan.edges[-1])
    ours = (continuation_counts(counts, n).count[kept] for n, kept in enumerate(own, 1))
    return [
        Survey(continuations, np.array([count_of_counts(each, 4) for each in ours]), np.array(list(map(np.sum, own))))
    ]


def smooth(plan: Plan, part: int, stretches: list[Array], words: Shares, discounts: Array) -> list[list[_Found]]:
    """The part's n-grams, dealt out again by their first word, which is the order of a model file."""
    counts, own = _count(plan, part, stretches)
    shares = [shares_of(counts.levels[n], continuation_counts(counts, n), each) for n, each in enumerate(discounts, 1)]
    model = interpolate(counts, [words.copy(), *shares])
    rows, dealt = rows_of(model.levels), [list[_Found]() for _ in plan.edges[1:]]
    for n, kept in enumerate(own, 1):
        fanout = np.diff(model.levels[n].bounds)
        pivots = (fanout > 0) & _is_own(plan, part, model.levels[n - 1].words)
        ngrams = _by_first_word(plan, rows[n][kept], model.logprobs[n][kept])
        contexts = _by_first_word(plan, rows[n - 1][pivots], model.backoffs[n - 1][pivots], fanout[pivots])
        for found, ours, theirs in zip(dealt, ngrams, contexts, strict=True):
            found.append(_Found(*ours, *theirs))
    return dealt


def merge(words: Listed, pieces: list[list[_Found]]) -> list[Listed]:
    """Each level of the n-grams that start with some words. All that do not end in </s> are contexts."""
    levels = [words]
    for level in zip(*pieces, strict=True):
        found = _Found(*map(np.concatenate, zip(*level, strict=True)))
        below, by_context, by_row = levels.pop(), np.lexsort(found.contexts.T[::-1]), np.lexsort(found.rows.T[::-1])
        backoffs, fanout = np.zeros(len(below.rows), np.float32), np.zeros(len(below.rows), np.int32)
        places = found.contexts[by_context, 0] - below.rows[0, 0] if below is words else below.rows[:, -1] != EOS
        backoffs[places], fanout[places] = found.backoffs[by_context], found.fanout[by_context]
        levels += [
            Listed(below.rows, below.logprobs, backoffs, fanout),
            Listed(found.rows[by_row], found.logprobs[by_row]),
        ]
    return levels


def _count(plan: Plan, part: int, stretches: list[Array]) -> tuple[Counts, list[Array]]:
    """The counts, and which n-grams of each level above the first are the part's own. Only theirs are whole."""
    counts = counted(Vocabulary(plan.vocabulary), np.concatenate(stretches), Settings(plan.order, closed=plan.closed))
    pairs = zip(counts.levels[1:], counts.levels, strict=False)
    return counts, [level.spread(_is_own(plan, part, below.words)) for level, below in pairs]


def _is_own(plan: Plan, part: int, words: Array) -> Array:
    return np.asarray((plan.edges[part] <= words) & (words < plan.edges[part + 1]))


def _by_first_word(plan: Plan, rows: Array, *columns: Array) -> list[tuple[Array, ...]]:
    cuts = np.searchsorted(rows[:, 0], plan.edges[1:-1])
    return list(zip(*(np.split(column, cuts) for column in (rows, *columns)), strict=True))


@kernel
def _stretches(tokens: Array, owners: Array, order: int, ends: Array, out: Array) -> None:
    """Copy the n-grams around each pivot to its owner's end of `out`, each word once. With no `out`, only measure.

    `EOS` closes a stretch. It follows a word that is no pivot there, so it adds no n-gram of the part's own.
    """
    copied, sentence = np.full(len(ends), -1), 0
    for pivot, word in enumerate(tokens):
        sentence = pivot if word == BOS else sentence
        if word != EOS:
            part, start = owners[word], max(pivot + 2 - order, sentence)
            ends[part] -= start <= copied[part]  # the last stretch goes on, over its EOS
            for position in range(max(start, copied[part]), pivot + 3):
                if len(out):
                    out[ends[part]] = tokens[position] if position < pivot + 2 else EOS
                ends[part] += 1
            copied[part] = pivot + 2
