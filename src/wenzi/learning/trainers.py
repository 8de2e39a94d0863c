"""The trainers of lists by name, each stopped where it does best on lists that are held out; and forward selection."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array
from wenzi.core.limits import TRAINERS, check_choice
from wenzi.learning.boosting import boosting
from wenzi.learning.lists import Lists
from wenzi.learning.margin import Margin, MarginLearner
from wenzi.learning.maxent import maxent
from wenzi.learning.perceptron import perceptron

_PATIENCE, _MOST_STOPS = 2, 10


class Trained(NamedTuple):
    weights: Array
    iterations: int


def train(name: str, lists: Lists, held_out: Lists, width: int) -> Trained:
    trainers: dict[str, Callable[[Lists, int], Iterator[tuple[Array, int]]]] = {
        "perceptron": perceptron,
        "maxent-l2": partial(maxent, norm=2),
        "maxent-l1": partial(maxent, norm=1),
        "boosting": boosting,
        "blasso": partial(boosting, lasso=True),
        "margin": _margin,
    }
    tried = [(held_out.errors_with(np.zeros(width)), 0, Trained(np.zeros(width), 0))]
    for weights, iterations in islice(trainers[check_choice("trainer", name, TRAINERS)](lists, width), _MOST_STOPS):
        tried.append((held_out.errors_with(weights), len(tried), Trained(weights, iterations)))
        if len(tried) - min(tried[1:])[1] > _PATIENCE:
            break
    return min(tried)[2]


def _margin(lists: Lists, width: int) -> Iterator[tuple[Array, int]]:
    learner = MarginLearner(np.zeros(width, np.float32), Margin(margin=1.5, rate=0.3))
    for done in count():
        learner.learn(lists, done)
        yield learner.weights.astype(float), done + 1


def select[Feature](features: Sequence[Feature], loss: Callable[[list[Feature]], float], gain: float) -> list[Feature]:
    """Sequential forward selection: add the feature that lowers the loss most, while that is by `gain` at least."""
    chosen, least = list[Feature](), loss([])
    while rest := [feature for feature in features if feature not in chosen]:
        lowest, number = min((loss([*chosen, feature]), number) for number, feature in enumerate(rest))
        if lowest > least - gain:
            break
        chosen, least = [*chosen, rest[number]], lowest
    return chosen
