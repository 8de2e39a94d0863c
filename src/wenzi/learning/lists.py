"""Lists of rival candidates, as discriminative trainers see them."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Lists(NamedTuple):
    """A candidate's score is its base, plus the value of each of its features times that feature's weight."""

    bounds: Array  # list l holds the candidates bounds[l]:bounds[l + 1]
    errors: Array  # of each candidate; those with the fewest in their list are right
    bases: Array
    feature_bounds: Array  # candidate c has the features feature_bounds[c]:feature_bounds[c + 1]
    features: Array  # one may be listed twice
    values: Array

    @classmethod
    def of(cls, sizes: Array, errors: Array, bases: Array, matrix: csr_array) -> Lists:
        """From each list's size, and a row of features for each candidate."""
        parts = (matrix.indptr, np.int64), (matrix.indices, np.int32), (matrix.data, np.float32)
        return cls(np.append(0, np.cumsum(sizes)), errors.astype(float), bases, *(a.astype(kind) for a, kind in parts))

    @classmethod
    def of_dense(cls, sizes: Array, errors: Array, bases: Array, values: Array) -> Lists:
        rows, width = values.shape
        features = width * np.arange(rows + 1), np.tile(np.arange(width, dtype=np.int32), rows)
        return cls(np.append(0, np.cumsum(sizes)), errors.astype(float), bases, *features, values.astype("f4").ravel())

    def matrix(self, width: int) -> csr_array:
        from scipy.sparse import csr_array

        return csr_array((self.values.astype(float), self.features, self.feature_bounds), (len(self.errors), width))

    def spread(self, values: Array) -> Array:
        """For each candidate, the value of its list."""
        return np.repeat(values, np.diff(self.bounds))

    @property
    def is_right(self) -> Array:
        return np.asarray(self.errors == self.spread(np.minimum.reduceat(self.errors, self.bounds[:-1])))

    def best(self, scores: Array) -> Array:
        """The first candidate of each list that has its highest score."""
        is_best = scores == self.spread(np.maximum.reduceat(scores, self.bounds[:-1]))
        return np.minimum.reduceat(np.where(is_best, np.arange(len(scores)), len(scores)), self.bounds[:-1])

    def errors_with(self, weights: Array) -> float:
        return float(self.errors[self.best(self.bases + self.matrix(len(weights)) @ weights)].sum())


@inline
def score_of(lists: Lists, weights: Array, candidate: int) -> float:
    score: float = lists.bases[candidate]
    for place in range(lists.feature_bounds[candidate], lists.feature_bounds[candidate + 1]):
        score += weights[lists.features[place]] * lists.values[place]
    return score
