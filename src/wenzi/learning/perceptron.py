"""The averaged perceptron (Collins 2002)."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from wenzi.core.compiled import Array, kernel
from wenzi.learning.lists import Lists, score_of


def perceptron(lists: Lists, width: int, rate: float = 0.3) -> Iterator[tuple[Array, int]]:
    """After each round: the mean of the weights after every list so far, and the round."""
    weights, late, size = np.zeros(width), np.zeros(width), len(lists.bounds) - 1
    for done in count():
        _round(lists, lists.is_right, weights, late, done * size, rate)
        yield weights - late / ((done + 1) * size), done + 1


@kernel
def _round(lists: Lists, is_right: Array, weights: Array, late: Array, seen: int, rate: float) -> None:
    """`late` sums each change times the number of lists before it."""
    for number in range(len(lists.bounds) - 1):
        first, stop = lists.bounds[number], lists.bounds[number + 1]
        scores = np.array([score_of(lists, weights, candidate) for candidate in range(first, stop)])
        best, right = first + np.argmax(scores), first + np.argmax(np.where(is_right[first:stop], scores, -np.inf))
        for candidate, step in ((right, rate), (best, -rate)):
            for place in range(lists.feature_bounds[candidate], lists.feature_bounds[candidate + 1] * (best != right)):
                weights[lists.features[place]] += step * lists.values[place]
                late[lists.features[place]] += step * lists.values[place] * (seen + number)
