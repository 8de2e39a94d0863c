from itertools import islice

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from wenzi.core.limits import TRAINERS
from wenzi.learning import maxent, trainers
from wenzi.learning.boosting import boosting
from wenzi.learning.lists import Lists
from wenzi.learning.perceptron import perceptron

TRUTH = np.array([2, -1.5, 1, 0, 0, 0])


def problem(seed, count=400, size=2, noise=1.0):
    """Each candidate has some of six features. The right one has the best score, with some noise."""
    generator = np.random.default_rng(seed)
    values = generator.integers(0, 2, (count, size, len(TRUTH)))
    scores = values @ TRUTH + noise * generator.gumbel(size=(count, size))
    errors = scores < scores.max(axis=1, keepdims=True)
    matrix = csr_array(values.reshape(-1, len(TRUTH)))
    return Lists.of(np.full(count, size), errors.ravel(), np.zeros(count * size), matrix), values, errors


def right_less_wrong(values, errors):
    return values[~errors] - values[errors]


@pytest.mark.parametrize("norm", [1, 2])
def test_maxent_on_pairs_is_logistic_regression(norm):
    lists, values, errors = problem(0)
    reference = LogisticRegression(alpha=8, l1_ratio=2 - norm, solver="newton-cd", fit_intercept=False, tol=1e-9)
    expected = reference.fit(values[:, 0] - values[:, 1], errors[:, 1]).coef_[0]
    weights = maxent.fit(lists, np.zeros(6), norm, 8, tolerance=1e-14).weights
    assert weights == pytest.approx(expected, abs=1e-4) and np.array_equal(weights == 0, expected == 0)


def test_the_perceptron_gives_the_mean_of_its_weights():
    lists, values, errors = problem(1, 30, 4)
    weights, history = np.zeros(6), []
    for rows, wrong in [*zip(values, errors, strict=True)] * 3:
        weights = weights + rows[wrong.argmin()] - rows[np.argmax(rows @ weights)]
        history.append(weights)
    *_, (found, rounds) = islice(perceptron(lists, 6, rate=1), 3)
    assert rounds == 3 and found == pytest.approx(np.mean(history, axis=0))


@pytest.mark.parametrize("lasso", [False, True])
def test_boosting_reaches_the_least_exponential_loss(lasso):
    lists, *rest = problem(2)
    pairs = right_less_wrong(*rest)
    expected = minimize(lambda weights: np.exp(-pairs @ weights).sum(), np.zeros(6)).x
    assert next(boosting(lists, 6, lasso, first=2000))[0] == pytest.approx(expected, abs=0.01)


def test_the_boosted_lasso_steps_back_from_a_feature_that_only_stands_in_for_others():
    generator = np.random.default_rng(0)
    parts = generator.choice([-1, 1], (3000, 3))
    signs = np.where(parts.sum(axis=1) * 1.2 + generator.logistic(size=3000) > 0, 1, -1)
    stand_in = np.sign(parts.sum(axis=1)) * generator.choice([1, -1], 3000, p=[0.9, 0.1])
    pairs = np.column_stack([parts, stand_in]) * signs[:, None]
    rows = csr_array(np.stack([pairs > 0, pairs < 0], axis=1).reshape(-1, 4))
    lists = Lists.of(np.full(3000, 2), np.tile([0, 1], 3000), np.zeros(6000), rows)
    path = [weights[3] for weights, _ in islice(boosting(lists, 4, lasso=True, first=1), 8)]
    assert path[0] == 0.25 and abs(path[-1]) < 0.1


@pytest.mark.parametrize("name", TRAINERS)
def test_each_trainer_comes_near_the_true_weights_errors(name):
    lists, held_out, test = (problem(seed, size=5, noise=0.3)[0] for seed in range(3))
    weights, iterations = trainers.train(name, lists, held_out, 6)
    assert iterations and test.errors_with(weights) < 1.15 * test.errors_with(TRUTH) < test.errors_with(0 * TRUTH) / 2


def test_forward_selection_passes_over_what_adds_nothing():
    covers = {"a": {1, 2}, "b": {1, 2, 3}, "c": {4, 5}, "d": {6}}
    assert trainers.select("abcd", lambda chosen: -len(set().union(*map(covers.get, chosen))), 1.5) == ["b", "c"]
