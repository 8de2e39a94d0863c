"""Reorders the first pass's best conversions by a weighted sum of features.

A model's feature is its score less the first pass's score of the same words. So however much the models are trusted,
the language keeps its weight beside the typing.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array
from wenzi.lm.stored import tries_of, tries_to_arrays
from wenzi.pipeline.nbest import NBest
from wenzi.pipeline.pipeline import Pipeline
from wenzi.rescore.structured.hypotheses import Hypotheses, depth_for
from wenzi.rescore.structured.models import SCORERS, View, score
from wenzi.rescore.structured.statistics import Statistics
from wenzi.storage import arrayfile

FIXED = ("first pass", "lexicon", "words")  # the dense features that come before the models


class Features(NamedTuple):
    dense: Array  # a row for each hypothesis
    owners: Array  # with `ngrams`, lists each hypothesis's words and pairs of words, perhaps twice
    ngrams: Array


def features_of(hypotheses: Hypotheses, statistics: Statistics, models: Sequence[str], analyses: int) -> Features:
    view, words = View(hypotheses, statistics), hypotheses.words.astype(np.int64)
    gains = [score(SCORERS[name], view, analyses) - hypotheses.language for name in models]
    dense = np.column_stack([hypotheses.first_pass, hypotheses.lexicon, hypotheses.lengths, *gains])
    return Features(dense, np.tile(hypotheses.owners, 2), np.append(words, (np.roll(words, 1) + 1) << 32 | words))


class Weights(NamedTuple):
    dense: Array
    ngrams: Array  # sorted
    sparse: Array  # for each of those, however often it occurs in a hypothesis

    def scores(self, features: Features) -> Array:
        owners, numbers = held_by(features, self.ngrams)
        return np.asarray(features.dense @ self.dense + np.bincount(owners, self.sparse[numbers], len(features.dense)))


def held_by(features: Features, ngrams: Array) -> tuple[Array, Array]:
    """Each different pair of a hypothesis and the number of an n-gram that it holds."""
    numbers = np.searchsorted(ngrams, features.ngrams)
    pairs = np.sort((features.owners << 32 | numbers)[np.append(ngrams, -1)[numbers] == features.ngrams])
    pairs = pairs[np.diff(pairs, prepend=-1) != 0]
    return pairs >> 32, pairs & 0xFFFFFFFF


class Reranker(NamedTuple):
    models: list[str]
    n: int  # how many conversions are reordered
    analyses: int
    weights: Weights
    statistics: Statistics

    def gains(self, hypotheses: Hypotheses) -> Array:
        """What each hypothesis gains over its score from the first pass, whose own weight is always 1."""
        features = features_of(hypotheses, self.statistics, self.models, self.analyses)
        return self.weights._replace(dense=np.append(0.0, self.weights.dense[1:])).scores(features)

    def arrays(self) -> dict[str, Array]:
        settings = json.dumps({"models": self.models, "n": self.n, "analyses": self.analyses})
        arrays = {"settings": np.frombuffer(settings.encode(), np.uint8), **self.weights._asdict()}
        return arrays | arrayfile.under("fact", self.statistics.facts) | tries_to_arrays(self.statistics.tables)

    @classmethod
    def of(cls, arrays: Mapping[str, Array]) -> Reranker:
        weights, settings = Weights._make(map(arrays.get, Weights._fields)), json.loads(arrays["settings"].tobytes())
        return cls(
            **settings, weights=weights, statistics=Statistics(arrayfile.within("fact", arrays), tries_of(arrays))
        )


class StructuredRescorer:
    name = "structured"
    is_slow = True

    def __init__(self, reranker: Reranker, pipeline: Pipeline) -> None:
        self.depth = depth_for(reranker.n)
        self._reranker, self._script, self._letters = reranker, pipeline.script, pipeline.language.letters

    def score(self, lists: Sequence[NBest]) -> list[list[float]]:
        hypotheses = Hypotheses(lists, self._script, self._letters)
        gains = np.split(self._reranker.gains(hypotheses), np.cumsum(hypotheses.sizes)[:-1])
        return [own.tolist() for own in gains]
