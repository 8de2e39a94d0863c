"""The lattice of tags for some sentences, and the features of a word's surroundings that add to its lexical scores.

A feature is hashed to a place among the weights, and its weight for a tag lies that many places on.
"""

from typing import NamedTuple

import numpy as np

from wenzi.analysis.tagging.lexicon import Options
from wenzi.analysis.tagging.traits import GAP, LOWER, PREFIX, SHAPE, SUFFIX, WORD
from wenzi.core.compiled import Array, inline, kernel, prefetch
from wenzi.search.lattice import SPAN, Entries, Lattice

FEATURES = 26
_MULTIPLIER = 0x2545F4914F6CDD1D
_WIDTH = 3.0  # a tag whose own score is further below the best is not searched
_UNLISTED = -3.0  # the lexical score of a right tag that a word's options lack


class Scoring(NamedTuple):
    traits: Array
    options: Options
    weights: Array  # the scores of all transitions, and then those of any features
    size: int  # how many tags there are, the reserved ones included


@kernel
def lattice_of(scoring: Scoring, tokens: Array, right: Array, margin: float) -> Lattice:
    """If the `right` tags are given, all others gain `margin`, so that the best path holds those that come too near."""
    options, most = scoring.options, 0
    for word in tokens:
        most += options.bounds[word + 1] - options.bounds[word]
    tags, costs, spans = np.empty(most, np.int32), np.empty(most, np.float32), np.empty(len(tokens) - 1, SPAN)
    features, size = np.empty(FEATURES if len(scoring.weights) > scoring.size**2 else 0, np.int64), 0
    for place in range(1, len(tokens)):
        low, high = options.bounds[tokens[place]], options.bounds[tokens[place] + 1]
        weighed = features[: len(features) if high - low > 1 or len(right) else 0]
        list_features(scoring, tokens, place, weighed)
        span, least = spans[place - 1], np.inf
        for option in range(low, high):
            tag, score = options.tags[option], options.scores[option]
            for feature in weighed:
                score += scoring.weights[feature + tag]
            costs[size + option - low] = -score - (margin if len(right) and tag != right[place] else 0)
            least = min(least, costs[size + option - low])
        span.start, span.first, span.cost, span.exact = place - 1, size, 0, True
        for option in range(low, high):
            tags[size], costs[size] = options.tags[option], costs[span.first + option - low]
            size += costs[size] < least + _WIDTH or not len(features)
        span.stop = size
    bounds, texts = np.arange(-1, len(tokens)), np.arange(size + 1).astype(np.int32)
    return Lattice(Entries(tags, costs, texts, tags), spans, bounds, bounds[1:])


@inline
def lexical_score(options: Options, word: int, tag: int) -> float:
    for option in range(options.bounds[word], options.bounds[word + 1]):
        if options.tags[option] == tag:
            return float(options.scores[option])
    return _UNLISTED


@inline
def list_features(scoring: Scoring, tokens: Array, place: int, features: Array) -> None:
    if not len(features):
        return
    if tokens[place] == GAP:
        features[:] = 0
        return
    before, after, tags = tokens[place - 1], tokens[place + 1], scoring.options.likeliest
    earlier, later = GAP if before == GAP else tokens[place - 2], GAP if after == GAP else tokens[place + 2]
    own, left, right = scoring.traits[tokens[place]], scoring.traits[before], scoring.traits[after]
    word, guess = own[LOWER], tags[tokens[place]]
    codes = (
        own[WORD],
        word,
        own[SUFFIX],
        own[SUFFIX + 1],
        own[SUFFIX + 2],
        own[SUFFIX + 3],
        own[PREFIX],
        own[PREFIX + 1],
        own[PREFIX + 2],
        _pair(own[SHAPE], int(before == GAP)),
        _pair(guess, scoring.options.bounds[tokens[place] + 1] - scoring.options.bounds[tokens[place]] > 3),
        left[LOWER],
        right[LOWER],
        left[SUFFIX + 2],
        right[SUFFIX + 2],
        scoring.traits[earlier, LOWER],
        scoring.traits[later, LOWER],
        _pair(left[LOWER], word),
        _pair(word, right[LOWER]),
        _pair(word, tags[before]),
        _pair(word, tags[after]),
        _pair(tags[earlier], tags[before]),
        _pair(tags[before], tags[after]),
        _pair(tags[after], tags[later]),
        _pair(_pair(left[SHAPE], own[SHAPE]), right[SHAPE]),
        _pair(guess, tags[after]),
    )
    first, room = scoring.size**2, len(scoring.weights) - scoring.size**2 - scoring.size
    for number in range(FEATURES):
        features[number] = first + (_pair(_pair(codes[number], number), 0) >> 32 & room - 1)
        prefetch(scoring.weights, features[number] + guess)


@inline
def _pair(first: int, second: int) -> int:
    return (first ^ first >> 29) * _MULTIPLIER + second
