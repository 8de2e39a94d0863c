import math

import numpy as np
import pytest

from wenzi.learning.em import climb, fit_weights
from wenzi.learning.lists import Lists
from wenzi.learning.margin import Margin, MarginLearner

ANIMALS = np.array([125, 18, 20, 34])


def test_the_197_animals_by_the_tutorials_steps():
    def step(pi):
        hidden = 125 * (pi / 4) / (1 / 2 + pi / 4)
        return (hidden + 34) / (hidden + 34 + 18 + 20), ANIMALS @ np.log([2 + pi, 1 - pi, 1 - pi, pi])

    pi, logs = climb(step, 0.5, 30, 0)
    assert round(pi, 10) == 0.6268214979 == round((15 + math.sqrt(53809)) / 394, 10)  # printed as 0.6268214980
    assert pi == pytest.approx(0.6268214980, abs=2e-10) and min(np.diff(logs)) > -1e-12


def test_the_197_animals_as_a_mixture():
    parts = np.repeat([[3 / 4, 0, 0, 1 / 4], [1 / 2, 1 / 4, 1 / 4, 0]], ANIMALS, axis=1)
    assert fit_weights(parts, tolerance=0)[0] == pytest.approx(0.6268214980, abs=2e-10)


def lists_of(values, errors):
    count, size, width = values.shape
    features = np.tile(np.arange(width, dtype=np.int32), count * size)
    bounds, ends = np.arange(count + 1) * size, np.arange(count * size + 1) * width
    return Lists(bounds, errors.ravel(), np.zeros(count * size), ends, features, values.astype("f4").ravel())


def test_it_learns_until_the_right_candidate_leads_by_the_margin():
    values = np.random.default_rng(0).normal(size=(300, 4, 3)) * [1, 10, 1]
    scores = values @ [2, -0.1, 0]
    clear = np.diff(np.sort(scores))[:, -1] > 0.5
    values, errors = values[clear], (scores < scores.max(axis=1, keepdims=True))[clear] * 1.0
    learner = MarginLearner(np.zeros(3, "f4"), Margin(margin=1, rate=1, decay=0.01))
    losses = [learner.learn(lists_of(values, errors), number) for number in range(300)]
    learned = values @ learner.weights
    assert losses[0] > losses[-1] == 0
    assert min(learned[errors == 0] - np.where(errors, learned, -np.inf).max(axis=1)) >= 1


def test_a_step_follows_the_slope_of_the_arctangent_at_a_falling_rate():
    def moved(distance, round_number):
        learner = MarginLearner(np.zeros(1, "f4"), Margin(softness=2, rate=0.1, decay=1))
        lists = lists_of(np.array([[[1], [0]]]), np.array([[0.0, 1]]))._replace(bases=np.array([0.0, distance]))
        learner.learn(lists, round_number)
        return learner.weights[0]

    slope = 2 / (2**2 + 3**2)
    assert moved(3, 0) == pytest.approx(0.1 * slope / math.hypot(slope, 1 / 2)) == 2 * moved(3, 1)
    assert moved(-1.5, 0) == 0 < moved(100, 0) < moved(3, 0) < moved(-0.5, 0)


def test_unreliable_weights_are_discarded():
    learner = MarginLearner(np.full(3, 0.1, "f4"), Margin())
    learner.learn(lists_of(np.array([[[1, 1, 1], [0, 0, 1]], [[1, 0, 1], [0, 0, 1]]]), np.array([[0.0, 1]] * 2)), 0)
    assert (learner.weights > 0.11).tolist() == [True, True, False]
    learner.discard(2)
    assert (learner.weights > 0.11).tolist() == [True, False, False]
