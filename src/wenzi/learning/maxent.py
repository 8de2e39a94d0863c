"""Maximum entropy: the weights that give the right candidates of each list the most probability."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, minimize

from wenzi.core.compiled import Array
from wenzi.learning.lists import Lists

_STRENGTHS = {1: (3, 1.5, 0.8, 0.4, 0.2, 0.1), 2: (10, 3, 1, 0.3, 0.1, 0.03)}


class Fit(NamedTuple):
    weights: Array
    loss: float  # minus the log likelihood, with the penalty
    iterations: int


def fit(lists: Lists, start: Array, norm: int = 2, strength: float = 1e-6, tolerance: float = 1e-6) -> Fit:
    """The penalty is `strength` times the sum of |w|, or of w²/2. For L1, a weight is two positive parts."""
    matrix, is_right = lists.matrix(len(start)), lists.is_right

    def loss(weights: Array) -> tuple[float, Array]:
        scores = lists.bases + matrix @ weights
        (total, shares), (right, right_shares) = (
            softmax(lists, s) for s in (scores, np.where(is_right, scores, -np.inf))
        )
        return total - right, (shares - right_shares) @ matrix

    def with_l2(weights: Array) -> tuple[float, Array]:
        value, gradient = loss(weights)
        return value + strength * float(weights @ weights) / 2, gradient + strength * weights

    def with_l1(parts: Array) -> tuple[float, Array]:
        value, gradient = loss(np.subtract(*np.split(parts, 2)))
        return value + strength * parts.sum(), np.append(gradient, -gradient) + strength

    options = {"method": "L-BFGS-B", "jac": True, "options": {"ftol": tolerance, "maxiter": 1000}}
    if norm == 2:
        found = minimize(with_l2, start, **options)
        return Fit(found.x, found.fun, found.nit)
    found = minimize(with_l1, np.maximum(np.append(start, -start), 0), bounds=Bounds(0, np.inf), **options)
    return Fit(np.subtract(*np.split(found.x, 2)), found.fun, found.nit)


def maxent(lists: Lists, width: int, norm: int) -> Iterator[tuple[Array, int]]:
    """The weights under ever weaker penalties, and the iterations so far."""
    weights, iterations = np.zeros(width), 0
    for strength in _STRENGTHS[norm]:
        weights, _, taken = fit(lists, weights, norm, strength, 1e-5)
        yield weights, (iterations := iterations + taken)


def softmax(lists: Lists, scores: Array) -> tuple[float, Array]:
    """The sum over the lists of log Σ exp(score), and each candidate's share of its list."""
    highest = np.maximum.reduceat(scores, lists.bounds[:-1])
    shares = np.exp(scores - lists.spread(highest))
    totals = np.add.reduceat(shares, lists.bounds[:-1])
    return float(np.sum(highest + np.log(totals))), shares / lists.spread(totals)
