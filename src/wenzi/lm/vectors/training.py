"""Trains vectors by noise-contrastive estimation (Gutmann and Hyvärinen 2010): to tell each word from random ones."""

from collections.abc import Sequence

import numpy as np

from wenzi.core.compiled import Array, inline, kernel, prefetch, single, unordered
from wenzi.lm.counts import Source
from wenzi.lm.vectors.model import (
    BAG,
    STRETCH,
    TOPIC,
    WORD,
    Vectors,
    add_scaled,
    add_to_bag,
    clear,
    fill_bag,
    neighbour_of,
    recall,
    score_in,
    share_of,
)
from wenzi.lm.vocabulary import BOS, EOS

_NOISE = 6  # random words for each real one
_DRAWN = 1 << 22
_RATE, _BIAS_RATE, _GAIN_RATE = 0.025, 0.2, 0.001  # the last two are shares of the first
_DECAY = 0.004  # Each use shrinks a vector by this share of the rate.
_STEP = 0.25  # A stored number is rounded to this share of its vector's root mean square, which compresses well.
_STRETCHES = 1 << 16  # that are learned in one call


def train_vectors(sources: Sequence[Source], size: int, dimensions: int, passes: float) -> Vectors:
    """A word's score is its log10 mutual information with its history. Heavier text is learned more often."""
    generator, frequencies = np.random.default_rng(0), frequencies_of(sources, size)
    parts = [tokens[tokens != BOS] for tokens, _ in sources]
    tokens = np.concatenate([[EOS], *parts, [EOS]], dtype=np.int32)
    noise = frequencies**0.75 / np.sum(frequencies**0.75)
    drawn, odds = generator.choice(size, _DRAWN, p=noise).astype(np.int32), np.log(frequencies / noise)
    vectors, starts = _untrained(size, dimensions, generator), _stretches(tokens)
    vectors.words["bias"] = odds
    weights = np.array([weight for _, weight in sources])[np.searchsorted(np.cumsum(list(map(len, parts))), starts)]
    times = weights * (passes / weights.mean()) + generator.random(len(starts))
    order = generator.permutation(np.repeat(starts, times.astype(np.int32)))
    for first in range(0, len(order), _STRETCHES):
        _learn(vectors, tokens, order[first:][:_STRETCHES], drawn, first, len(order))
    vectors.words["bias"] -= odds
    return rescaled(_quantised(vectors), 1 / np.log(10), 0, 0)


def rescaled(vectors: Vectors, factor: float, added: Array | float, share: float) -> Vectors:
    """Each word's score is multiplied, and then added to."""
    words = vectors.words.copy()
    words["own"] *= factor
    words["bias"] = factor * words["bias"] + added
    return vectors._replace(words=words, share=np.array([share], np.float32))


def frequencies_of(sources: Sequence[Source], size: int) -> Array:
    counts = sum(np.bincount(tokens, minlength=size) * weight for tokens, weight in sources) + np.full(size, 0.01)
    counts[BOS] = 0.01
    return np.asarray(counts / counts.sum())


def _stretches(tokens: Array) -> Array:
    """Where each starts. One runs to the end of its clause, or for `STRETCH` words."""
    starts = np.flatnonzero(tokens[:-2] == EOS).astype(np.int32) + 1
    lengths = np.diff(starts, append=len(tokens) - 1)
    long = zip(starts[lengths > STRETCH].tolist(), lengths[lengths > STRETCH].tolist(), strict=True)
    later = [place for start, length in long for place in range(start + STRETCH, start + length, STRETCH)]
    return np.append(starts, np.array(later, np.int32))


def _untrained(size: int, dimensions: int, generator: np.random.Generator) -> Vectors:
    """The places start with different gains, or nothing would tell them apart."""
    quarters = np.arange(dimensions) * 4 // dimensions
    gains = np.array([[1, 1, 1, 0.3], [0, 0, 0.5, 0.5], [0, 0, 0, 0.5]], np.float32)[:, quarters].copy()
    neighbours = generator.normal(0, 0.1, (size, dimensions)).astype(np.float32)
    return Vectors(neighbours, np.zeros_like(neighbours), np.ones(size, WORD), gains, np.zeros(1, np.float32))


def _quantised(vectors: Vectors) -> Vectors:
    """To a byte for each number."""
    words, tables = vectors.words.copy(), []
    for name, table in (("neighbour", vectors.neighbours), ("own", vectors.owns)):
        step = _STEP * np.sqrt(np.square(table).mean(axis=1))
        words[name] = np.maximum(np.abs(table).max(axis=1) / 127, step) + 1e-12
        tables.append(np.round(table / words[name][:, None]).astype(np.int8))
    return vectors._replace(neighbours=tables[0], owns=tables[1], words=words)


@kernel
def _learn(vectors: Vectors, tokens: Array, starts: Array, drawn: Array, done: int, total: int) -> None:
    """The rate falls in a straight line. Half the stretches are learned without the words before them."""
    scratch = np.empty((2 + STRETCH, vectors.gains.shape[1]), np.float32)
    for number, start in enumerate(starts):
        prefetch(tokens, starts[min(number + 2, len(starts) - 1)])
        rate = single(_RATE * (1.01 - (done + number) / total))
        first = start - 1 if number % 2 and tokens[start - 1] == EOS else max(start - TOPIC, 0)
        draw = (done + number) * 8 * _NOISE % (len(drawn) - (STRETCH + 1) * _NOISE)
        _learn_stretch(vectors, tokens[first:], start - first, drawn[draw:], rate, scratch)


@inline
def _learn_stretch(vectors: Vectors, tokens: Array, start: int, drawn: Array, rate: float, scratch: Array) -> None:
    """A pull is how a history should change. The bag's words follow theirs at the end, each all those after it."""
    bag, history, pulls, place = scratch[0], scratch[1], scratch[2:], start
    size = fill_bag(vectors, tokens[: max(start - BAG - 1, 0)], bag)
    while place == start or (tokens[place - 1] != EOS and place - start < STRETCH):
        pull, noise = pulls[place - start], drawn[(place - start) * _NOISE :]
        _expect(vectors.owns, tokens[place + 1], noise[_NOISE : 2 * _NOISE])
        size += add_to_bag(vectors, tokens[place - BAG - 1], bag) if place > BAG else 0
        recall(vectors, tokens, place, bag, size, history)
        clear(pull)
        _contrast(vectors, tokens[place], 1, rate, history, pull)
        for word in noise[:_NOISE]:
            _contrast(vectors, word, 0, rate, history, pull)
        for distance in range(BAG):
            _follow(vectors.neighbours[neighbour_of(tokens, place, distance)], vectors.gains[distance], pull)
        _pass_to_bag(bag, share_of(size), vectors.gains[BAG], pull)
        for row in (vectors.owns[tokens[place]], vectors.neighbours[tokens[place - 1]]):
            _shrink(row, single(1 - _DECAY * rate))
        place += 1
    clear(history)
    for earlier in range(place - BAG - 2, -1, -1):
        if earlier + BAG + 1 >= start:
            add_scaled(history, pulls[earlier + BAG + 1 - start], single(1))
        add_scaled(vectors.neighbours[tokens[earlier]], history, single(tokens[earlier] > EOS))


@inline
def _expect(table: Array, word: int, others: Array) -> None:
    for dimension in range(0, table.shape[1], 16):
        prefetch(table, word * table.shape[1] + dimension)
        for other in others:
            prefetch(table, other * table.shape[1] + dimension)


@inline
def _contrast(vectors: Vectors, word: int, is_real: int, rate: float, history: Array, pull: Array) -> None:
    step = single(rate * (is_real - 1 / (1 + _NOISE * np.exp(-score_in(vectors, word, history)))))
    add_scaled(pull, vectors.owns[word], step)
    add_scaled(vectors.owns[word], history, step)
    vectors.words[word].bias += single(_BIAS_RATE) * step


@inline
def _shrink(row: Array, factor: float) -> None:
    for dimension in range(len(row)):
        row[dimension] *= factor


@unordered
def _follow(row: Array, gains: Array, pull: Array) -> None:
    for dimension in range(len(row)):
        gains[dimension] += single(_GAIN_RATE) * pull[dimension] * row[dimension]
        row[dimension] += pull[dimension] * gains[dimension]


@unordered
def _pass_to_bag(bag: Array, share: float, gains: Array, pull: Array) -> None:
    for dimension in range(len(bag)):
        gains[dimension] += single(_GAIN_RATE) * pull[dimension] * share * bag[dimension]
        pull[dimension] *= share * gains[dimension]
