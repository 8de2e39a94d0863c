"""Simulated handwriting, made from a template."""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array

_POINTS = 12  # of each stroke


class Hand(NamedTuple):
    sloppiness: float = 1.0
    swaps: float = 0.0  # the chance that a stroke changes places with a near one
    joins: float = 0.0  # the chance that the pen stays down after a stroke


def distort(strokes: list[Array], hand: Hand, generator: np.random.Generator) -> list[Array]:
    """Each stroke is cut short, moved and turned. Then the whole is warped, slanted, turned and stretched."""

    def noise(spread: float, *shape: int) -> Array:
        return generator.normal(0, spread * hand.sloppiness, shape)

    points = np.array([_along(stroke, *np.minimum(abs(noise(0.06, 2)), 0.3)) for stroke in strokes])
    middles = points.mean(axis=1, keepdims=True)
    points = (
        (points - middles) @ (np.eye(2) + noise(0.09, len(points), 2, 2)) + middles + noise(0.02, len(points), 1, 2)
    )
    points += np.sin(points @ generator.normal(0, 4, (2, 4)) + generator.uniform(0, 7, 4)) @ noise(0.018, 4, 2)
    points = (points + noise(0.003, *points.shape)) @ (np.eye(2) + noise(1, 2, 2) * [[0.12, 0.07], [0.12, 0.12]])
    order = list(range(len(points)))
    for place in np.flatnonzero(generator.random(len(order) - 1) < hand.swaps):
        order.insert(int(place + generator.integers(1, 4)), order.pop(place))
    lifts = np.flatnonzero(generator.random(len(order) - 1) >= hand.joins) + 1
    return [stroke.reshape(-1, 2) for stroke in np.split(points[order], lifts)]


def _along(stroke: Array, start: float, end: float) -> Array:
    """Evenly spaced points, without a share of it at each end."""
    lengths = np.append(0, np.cumsum(np.hypot(*np.diff(stroke, axis=0).T)))
    places = np.linspace(start, 1 - end, _POINTS) * lengths[-1]
    return np.column_stack([np.interp(places, lengths, axis) for axis in stroke.T])
