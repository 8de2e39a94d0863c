"""Discriminative and robust adaptive learning (Su and Lee 1994).

In each list, d is the best wrong score less the right one, and the loss is arctan(d / d0). While the right candidate is
not ahead by a margin, the weights take a step of -ε U ∇loss. The rate ε falls with each round. U is diagonal: it
divides each weight's step by the root of the sum of its squared gradients, so features of any scale learn alike.
"""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, kernel
from wenzi.learning.lists import Lists, score_of

_HISTORY = np.dtype([("gradient", "f4"), ("squares", "f4"), ("updates", "i4")])


class Margin(NamedTuple):
    margin: float = 1.0  # δ, for each error
    softness: float = 4.0  # d0
    rate: float = 0.1  # ε in the first round
    decay: float = 0.1  # ε is rate / (1 + decay * round)


class MarginLearner:
    """It changes `weights` in place."""

    def __init__(self, weights: Array, settings: Margin) -> None:
        self.weights, self._settings, self._start = weights, Margin._make(map(float, settings)), weights.copy()
        self._history = np.zeros(len(weights), _HISTORY)

    def learn(self, lists: Lists, round_number: int) -> float:
        """One pass over some lists, in order. Returns the loss of those that fell short, over that at the margin."""
        rate = self._settings.rate / (1 + self._settings.decay * round_number)
        return _learn(lists, self.weights, self._history, self._settings._replace(rate=rate))

    def discard(self, least: int) -> None:
        """A weight that was moved fewer than `least` times is unreliable, and goes back to where it started."""
        np.copyto(self.weights, self._start, where=self._history["updates"] < least)


@kernel
def _learn(lists: Lists, weights: Array, history: Array, settings: Margin) -> float:
    loss, softness = 0.0, settings.softness
    for number in range(len(lists.bounds) - 1):
        right, rival, distance = _contenders(lists, weights, number, settings.margin)
        margin = settings.margin * (lists.errors[rival] - lists.errors[right])
        if distance > -margin:
            loss += np.arctan(distance / softness) + np.arctan(margin / softness)
            slope = softness / (softness**2 + distance**2)
            for candidate, sign in ((right, -slope), (rival, slope)):
                for place in range(lists.feature_bounds[candidate], lists.feature_bounds[candidate + 1]):
                    history[lists.features[place]].gradient += np.float32(sign * lists.values[place])
            for candidate in (right, rival):
                for place in range(lists.feature_bounds[candidate], lists.feature_bounds[candidate + 1]):
                    _descend(weights, history, lists.features[place], settings)
    return loss


@inline
def _contenders(lists: Lists, weights: Array, number: int, margin: float) -> tuple[int, int, float]:
    """The best right candidate, the wrong one that is furthest within its margin, and the distance d."""
    right = rival = lists.bounds[number]
    right_score = rival_score = threat = -np.inf
    for candidate in range(lists.bounds[number], lists.bounds[number + 1]):
        right = candidate if lists.errors[candidate] < lists.errors[right] else right
    for candidate in range(lists.bounds[number], lists.bounds[number + 1]):
        score, errors = score_of(lists, weights, candidate), lists.errors[candidate] - lists.errors[right]
        if errors == 0 and score > right_score:
            right, right_score = candidate, score
        elif errors and score + margin * errors > threat:
            rival, rival_score, threat = candidate, score, score + margin * errors
    return right, rival, rival_score - right_score


@inline
def _descend(weights: Array, history: Array, feature: int, settings: Margin) -> None:
    own = history[feature]
    if abs(own.gradient) > 1e-7:  # what both candidates have cancels out
        own.squares, own.updates = own.squares + own.gradient**2, own.updates + 1
        weights[feature] -= settings.rate * own.gradient / np.sqrt(own.squares + settings.softness**-2)
    own.gradient = 0
