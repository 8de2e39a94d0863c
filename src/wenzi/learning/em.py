"""Expectation maximisation (Dempster, Laird and Rubin 1977)."""

from collections.abc import Callable

import numpy as np

from wenzi.core.compiled import Array


def climb[Parameters](
    step: Callable[[Parameters], tuple[Parameters, float]], start: Parameters, rounds: int, tolerance: float
) -> tuple[Parameters, list[float]]:
    """Repeats a step, which gives better parameters and the log likelihood of those that it was given.

    It stops once the relative gain is less than `tolerance`. Returns the last parameters, and each log likelihood.
    """
    parameters, logs = start, list[float]()
    while len(logs) < rounds and (len(logs) < 2 or abs(logs[-1] - logs[-2]) >= tolerance * abs(logs[-2])):
        parameters, log = step(parameters)
        logs.append(log)
    return parameters, logs


def fit_weights(probabilities: Array, tolerance: float = 1e-11) -> Array:
    """Of a mixture, from a row for each part. A weight becomes its part's expected share of the events."""

    def step(weights: Array) -> tuple[Array, float]:
        mixed = weights @ probabilities
        return weights * (probabilities / mixed).mean(axis=1), float(np.log10(mixed).sum())

    return climb(step, np.full(len(probabilities), 1 / len(probabilities)), 1000, tolerance)[0]
