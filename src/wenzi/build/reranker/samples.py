"""N-best lists with their errors and features, and the weights that rank them best."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from scipy.sparse import csr_array, hstack

from wenzi.build.reranker.corpus import Question
from wenzi.core.compiled import Array
from wenzi.core.parallel import in_threads, slices
from wenzi.learning import maxent, trainers
from wenzi.learning.lists import Lists
from wenzi.pipeline.pipeline import Pipeline
from wenzi.rescore.structured.hypotheses import Hypotheses
from wenzi.rescore.structured.reranker import FIXED, Features, Weights, features_of, held_by
from wenzi.rescore.structured.statistics import Statistics

_HYPOTHESES = 50_000  # that are scored together
_LEAST_GAIN = 0.002  # of the loss, for which a model is kept
_HELD_OUT = 5  # one list in so many says when a trainer should stop
_DENSE_SCALE = 0.1  # so that a trainer's steps suit both kinds of feature
_LEAST_SHARE = 0.5  # of its weight, that the first pass keeps


class Sample(NamedTuple):
    sizes: Array  # of each list
    errors: Array  # of each hypothesis
    features: Features

    @classmethod
    def joined(cls, parts: Sequence[Sample]) -> Sample:
        firsts = np.cumsum([0, *(len(part.errors) for part in parts)])
        features = [p.features._replace(owners=p.features.owners + at) for p, at in zip(parts, firsts, strict=False)]
        sizes, errors = (np.concatenate([part[field] for part in parts]) for field in range(2))
        return cls(sizes, errors, Features(*map(np.concatenate, zip(*features, strict=True))))

    def only(self, models: Sequence[int]) -> Sample:
        columns = [*range(len(FIXED)), *(len(FIXED) + model for model in models)]
        return self._replace(features=self.features._replace(dense=self.features.dense[:, columns]))


def sample_of(
    pipeline: Pipeline, questions: Sequence[Question], n: int, scoring: tuple[Statistics, Sequence[str], int]
) -> tuple[Sample, list[list[str]]]:
    """Also gives the texts of each list."""

    def listed(part: slice) -> Hypotheses:
        return Hypotheses.of_lines(pipeline, [question.line for question in questions[part]], n)

    parts, texts, batches = [], list[list[str]](), slices(len(questions), max(_HYPOTHESES // n, 1))
    for part, hypotheses in zip(batches, in_threads(listed, batches), strict=True):
        texts += [[each.text for each in ranked] for ranked in hypotheses.lists]
        errors = [
            min([Levenshtein.distance(text, reference) for reference in question.references])
            for question, own in zip(questions[part], texts[part], strict=True)
            for text in own
        ]
        parts.append(Sample(hypotheses.sizes, np.array(errors), features_of(hypotheses, *scoring)))
    return Sample.joined(parts), texts


def fit_dense(sample: Sample) -> maxent.Fit:
    """By maximum entropy, from the first pass's own ranking. A weak penalty keeps it near that."""
    dense = sample.features.dense
    lists = Lists.of_dense(sample.sizes, sample.errors, dense[:, 0] * np.log(10), dense)
    found = maxent.fit(lists, np.zeros(dense.shape[1]), strength=10)
    return found._replace(weights=found.weights + np.log(10) * np.eye(dense.shape[1])[0])


def select_models(sample: Sample) -> list[int]:
    models, least = range(sample.features.dense.shape[1] - len(FIXED)), _LEAST_GAIN * fit_dense(sample.only([])).loss
    return trainers.select(models, lambda chosen: fit_dense(sample.only(chosen)).loss, least)


def fit(sample: Sample, trainer: str) -> tuple[Weights, int]:
    """The trainer goes on from `fit_dense`, and says how many iterations it took. The first pass's weight becomes 1."""
    dense, start = sample.features.dense, fit_dense(sample).weights
    ngrams, sparse = _contested(sample)
    scale = 0 if trainer in ("boosting", "blasso") else _DENSE_SCALE  # these heed only whether a feature is there
    matrix, bases = hstack([csr_array(scale * dense), sparse], "csr"), dense @ start
    is_held = _held_out(sample)

    def lists(chosen: Array) -> Lists:
        rows = np.repeat(chosen, sample.sizes)
        return Lists.of(sample.sizes[chosen], sample.errors[rows], bases[rows], matrix[rows])

    found, iterations = trainers.train(trainer, lists(~is_held), lists(is_held), matrix.shape[1])
    weights, learned = start + scale * found[: len(start)], found[len(start) :]
    weights[0] = unit = max(weights[0], _LEAST_SHARE)
    return Weights(weights / unit, ngrams[learned != 0], (learned[learned != 0] / unit).astype("f4")), iterations


def errors_held_out(sample: Sample, weights: Weights) -> list[int]:
    """Of the first pass and with the weights, on the lists that no trainer learns from."""
    lists = Lists.of_dense(sample.sizes, sample.errors, sample.errors, np.empty((len(sample.errors), 0)))
    bests = map(lists.best, (sample.features.dense[:, 0], weights.scores(sample.features)))
    return [int(sample.errors[best][_held_out(sample)].sum()) for best in bests]


def _held_out(sample: Sample) -> Array:
    return np.asarray(np.arange(len(sample.sizes)) * 4 * _HELD_OUT // len(sample.sizes) % _HELD_OUT == 0)


def _contested(sample: Sample) -> tuple[Array, csr_array]:
    """The n-grams that set hypotheses apart in two lists or more, and the hypotheses that they set apart."""
    ngrams = np.unique(sample.features.ngrams)
    owners, numbers = held_by(sample.features, ngrams)
    lists = np.repeat(np.arange(len(sample.sizes)), sample.sizes)[owners]
    pairs, places, holders = np.unique(lists << 32 | numbers, return_inverse=True, return_counts=True)
    is_telling = holders < sample.sizes[pairs >> 32]
    is_kept = np.bincount(pairs[is_telling] & 0xFFFFFFFF, minlength=len(ngrams)) > 1
    cells = is_telling[places] & is_kept[numbers]
    matrix = csr_array((np.ones(cells.sum()), (owners[cells], numbers[cells])), (len(sample.errors), len(ngrams)))
    return ngrams[is_kept], matrix[:, np.flatnonzero(is_kept)]
