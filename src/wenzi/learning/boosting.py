"""Boosting (Collins 2000) and the boosted lasso (Zhao and Yu 2004), which change one weight at a time.

Both lower the sum of exp(-margin) over the pairs of a list's right candidate and a wrong one. A feature counts only by
which of the two has more of it. Its best step follows from the losses of the pairs that it speaks for and against.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, kernel
from wenzi.learning.lists import Lists

_SMOOTHING = 1.0  # loss that is added to both sides of a feature, so that a step stays finite
_LASSO_STEP = 0.25
_BLOCK = 256  # features whose best step is remembered together


class _Sparse(NamedTuple):
    bounds: Array
    others: Array
    signs: Array


class _State(NamedTuple):
    by_pair: _Sparse
    by_feature: _Sparse
    losses: Array  # of each pair
    sides: Array  # for each feature, the summed loss of the pairs that it speaks against, and for
    weights: Array
    leaders: Array  # for each block, its best feature for a step forward and back; -1 once that is out of date
    penalty: Array  # one number: the lasso's λ


def boosting(lists: Lists, width: int, lasso: bool = False, first: int = 250) -> Iterator[tuple[Array, int]]:
    """The weights after ever more steps, and how many."""
    is_right = lists.is_right
    rights, wrongs = lists.spread(lists.best(np.where(is_right, lists.bases, -np.inf)))[~is_right], ~is_right
    matrix = lists.matrix(width)
    pairs = (matrix[rights] - matrix[wrongs]).sign()
    pairs.eliminate_zeros()
    losses = np.exp(np.minimum(lists.bases[wrongs] - lists.bases[rights], 10))
    sides = np.column_stack([losses @ (pairs < 0), losses @ (pairs > 0)])
    tables = (_Sparse(each.indptr, each.indices, each.data.astype(np.int8)) for each in (pairs, pairs.tocsc()))
    leaders = np.full((-(-width // _BLOCK), 2), -1)
    state, done = _State._make([*tables, losses, sides, np.zeros(width), leaders, np.array([np.inf])]), 0
    for doubling in count():
        _steps(state, (first << doubling) - done, lasso)
        yield state.weights.copy(), (done := first << doubling)


@kernel
def _steps(state: _State, steps: int, lasso: bool) -> None:
    """The lasso steps back towards zero if that lowers the loss with its penalty, and else forward."""
    for _ in range(steps):
        feature = _leader(state, 1, lasso) if lasso else 0
        step = _step_of(state, feature, 1, lasso)
        if not (lasso and step and -_gain(state, feature, step) < state.penalty[0] * abs(step) - 1e-6):
            feature = _leader(state, 0, lasso)
            step = _step_of(state, feature, 0, lasso)
            if step:
                state.penalty[0] = min(state.penalty[0], _gain(state, feature, step) / abs(step))
        _move(state, feature, step)


@inline
def _step_of(state: _State, feature: int, back: int, lasso: bool) -> float:
    if back:
        return min(max(-state.weights[feature], -_LASSO_STEP), _LASSO_STEP)
    step: float = (
        np.log((max(state.sides[feature, 1], 0) + _SMOOTHING) / (max(state.sides[feature, 0], 0) + _SMOOTHING)) / 2
    )
    return min(max(step, -_LASSO_STEP), _LASSO_STEP) if lasso else step


@inline
def _gain(state: _State, feature: int, step: float) -> float:
    """How much a step lowers the loss."""
    factor = np.exp(step)
    return state.sides[feature, 0] * (1 - factor) + state.sides[feature, 1] * (1 - 1 / factor)  # type: ignore[no-any-return]


@inline
def _merit(state: _State, feature: int, back: int, lasso: bool) -> float:
    step = _step_of(state, feature, back, lasso)
    return (_gain(state, feature, step) / abs(step) if back else _gain(state, feature, step)) if step else -np.inf


@inline
def _leader(state: _State, back: int, lasso: bool) -> int:
    best, most = 0, -np.inf
    for block in range(len(state.leaders)):
        if state.leaders[block, back] < 0:
            state.leaders[block, back] = _best_of(state, block * _BLOCK, back, lasso)
        merit = _merit(state, state.leaders[block, back], back, lasso)
        if merit > most:
            best, most = state.leaders[block, back], merit
    return best


@inline
def _best_of(state: _State, first: int, back: int, lasso: bool) -> int:
    best, most = first, -np.inf
    for feature in range(first, min(first + _BLOCK, len(state.weights))):
        merit = _merit(state, feature, back, lasso)
        if merit > most:
            best, most = feature, merit
    return best


@inline
def _move(state: _State, feature: int, step: float) -> None:
    by_pair, by_feature = state.by_pair, state.by_feature
    state.weights[feature] += step
    for place in range(by_feature.bounds[feature], by_feature.bounds[feature + 1]):
        pair = by_feature.others[place]
        change = state.losses[pair] * (np.exp(-step * by_feature.signs[place]) - 1)
        state.losses[pair] += change
        for other in range(by_pair.bounds[pair], by_pair.bounds[pair + 1]):
            touched = by_pair.others[other]
            state.sides[touched, int(by_pair.signs[other] > 0)] += change
            state.leaders[touched // _BLOCK, 0] = state.leaders[touched // _BLOCK, 1] = -1
