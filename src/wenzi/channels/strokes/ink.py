"""A drawn character, and the row of short segments to which it is reduced, whatever its size and place."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wenzi.core.compiled import Array, inline, kernel, routine
from wenzi.core.errors import WenziError
from wenzi.core.limits import MAX_POINTS, MAX_STROKES

X, Y, ACROSS, DOWN, STROKE = range(5)  # the rows of some segments: their middles, their directions, their strokes
_STEP = 0.3  # a segment's length, in standard deviations of the ink
_MOST_STEPS = 200
_TREMOR = 0.015  # of the character's size: a shorter move is none
_LARGEST = 1e100

Strokes = Sequence[ArrayLike]  # each is some points, and a point starts with its x and its y, which grows downwards


class Ink(NamedTuple):
    points: Array  # from 0 to 1
    bounds: Array  # of each stroke's

    @classmethod
    def of(cls, strokes: Strokes) -> "Ink":
        if isinstance(strokes, str | dict) or not hasattr(strokes, "__len__") or not len(strokes):
            raise WenziError("there are no strokes; give a list of them, each a list of [x, y]")
        if len(strokes) > MAX_STROKES:
            raise WenziError(f"{len(strokes):,} strokes are past the limit of {MAX_STROKES}; give one character")
        parts = [_points(stroke, number) for number, stroke in enumerate(strokes, 1)]
        points = np.concatenate(parts)
        if len(points) > MAX_POINTS:
            raise WenziError(f"{len(points):,} points are past the limit of {MAX_POINTS:,}; give fewer of them")
        if not (abs(points) < _LARGEST).all():
            raise WenziError(f"a coordinate is not finite, or is past {_LARGEST:g}; leave that point out")
        if not (size := np.ptp(points, axis=0).max()):
            raise WenziError("the trace is a single point; draw a line")
        return cls((points - points.min(axis=0)) / size, np.cumsum([0, *map(len, parts)]))


def _points(stroke: ArrayLike, number: int) -> Array:
    try:
        points = np.asarray(stroke)
    except ValueError:
        points = np.empty(0)
    if points.ndim != 2 or not len(points) or points.shape[1] < 2 or points.dtype.kind not in "iuf":
        raise WenziError(f"stroke {number} is not a list of points; give each as two numbers, [x, y]")
    return points[:, :2].astype(float)


@kernel
def segments_of(ink: Ink) -> Array:
    return reduced(ink)


@routine
def reduced(ink: Ink) -> Array:
    """Each stroke is cut into equal parts, after the ink is centred and scaled by its moments."""
    points, lengths = _normalised(_steadied(ink), ink.bounds), np.zeros(len(ink.points))
    for stroke in range(len(ink.bounds) - 1):
        for place in range(ink.bounds[stroke], ink.bounds[stroke + 1]):
            lengths[place] = lengths[max(place - 1, 0)] + _move(points, place) * (place > ink.bounds[stroke])
    step, size = max(_STEP, lengths[-1] / _MOST_STEPS), 0
    segments = np.empty((STROKE + 1, _MOST_STEPS + len(ink.bounds) + 1), np.float32)
    for stroke in range(len(ink.bounds) - 1):
        place, last = ink.bounds[stroke], ink.bounds[stroke + 1] - 1
        first, length, x, y = lengths[place], lengths[last] - lengths[place], points[place, X], points[place, Y]
        parts = max(int(length / step + 0.5), 1)
        for part in range(1, parts + 1):
            goal = first + length * part / parts
            while place < last and lengths[place] < goal:
                place += 1
            before = max(place - 1, ink.bounds[stroke])
            back = (lengths[place] - goal) / max(lengths[place] - lengths[before], 1e-9)
            across = points[place, X] + back * (points[before, X] - points[place, X]) - x + 1e-6  # a dot falls
            down = points[place, Y] + back * (points[before, Y] - points[place, Y]) - y + 1e-6  # to the right
            norm, segment = np.sqrt(across**2 + down**2), segments[:, size]
            segment[X], segment[Y], segment[STROKE] = x + across / 2, y + down / 2, stroke
            segment[ACROSS], segment[DOWN] = across / norm, down / norm
            x, y, size = x + across, y + down, size + 1
    return segments[:, :size].copy()


@inline
def _move(points: Array, place: int) -> float:
    """From the point before."""
    return float(
        np.sqrt((points[place, X] - points[place - 1, X]) ** 2 + (points[place, Y] - points[place - 1, Y]) ** 2)
    )


@routine
def _steadied(ink: Ink) -> Array:
    points = ink.points.copy()
    for stroke in range(len(ink.bounds) - 1):
        for place in range(ink.bounds[stroke] + 1, ink.bounds[stroke + 1] - 1):
            if _move(points, place) < _TREMOR:
                points[place, X], points[place, Y] = points[place - 1, X], points[place - 1, Y]
    return points


@routine
def _normalised(points: Array, bounds: Array) -> Array:
    """The narrower axis is stretched only part of the way, so that a flat character stays flat."""
    means, spreads, mass = np.zeros(2), np.zeros(2), 0.0
    for stroke in range(len(bounds) - 1):
        for place in range(bounds[stroke], bounds[stroke + 1]):
            before = max(place - 1, bounds[stroke])
            weight = _move(points, place) if place > before else _TREMOR
            for axis in range(2):
                start, end = points[before, axis], points[place, axis]
                means[axis] += weight * (start + end) / 2
                spreads[axis] += weight * (start**2 + start * end + end**2) / 3
            mass += weight
    for axis in range(2):
        spreads[axis] = np.sqrt(max(spreads[axis] / mass - (means[axis] / mass) ** 2, 1e-4))
    for axis in range(2):
        scale = np.sin(np.pi / 2 * spreads[axis] / max(spreads[X], spreads[Y])) ** 0.7 / spreads[axis]
        for point in points:
            point[axis] = (point[axis] - means[axis] / mass) * scale
    return points
