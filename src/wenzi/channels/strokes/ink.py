"""The first step of handwriting: checking a drawn character, and reducing it to a row of short segments.

The segments do not depend on the drawing's size or place, nor on how often the pen was sampled. Templates are reduced
in the same way, and `directions` and `matching` see nothing else.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wenzi.core.compiled import Array, inline, kernel, routine
from wenzi.core.errors import WenziError
from wenzi.core.limits import MAX_POINTS, MAX_STROKES

# An array of segments has a column for each. Its rows are the middle, the unit direction, and the stroke's number.
X, Y, ACROSS, DOWN, STROKE = range(5)

_SEGMENT_LENGTH = 0.3  # This is in standard deviations of the ink.
_MAX_SEGMENTS = 200  # Segments are made longer where there would be many more than this.
_TREMOR = 0.015  # A move is ignored if it is shorter than this share of the character's size.
_DOT_LENGTH = 1e-6  # Each segment is moved this far right and down, which gives a dot a direction.
_MIN_LENGTH = 1e-9
_MIN_VARIANCE = 1e-4
_ASPECT_POWER = 0.7  # The lower this is, the more a flat character is stretched towards a square.
_MAX_COORDINATE = 1e100

Strokes = Sequence[ArrayLike]  # A stroke is a list of points. A point starts with its x and its y, which grows down.


class Ink(NamedTuple):
    """The strokes of one character, end to end."""

    points: Array  # Coordinates from 0 to 1.
    bounds: Array  # Stroke s has the points bounds[s]:bounds[s + 1].

    @classmethod
    def of(cls, strokes: Strokes) -> Ink:
        """Check some strokes, and scale them into the unit square."""
        if isinstance(strokes, str | dict) or not hasattr(strokes, "__len__") or not len(strokes):
            raise WenziError("there are no strokes; give a list of them, each a list of [x, y]")
        if len(strokes) > MAX_STROKES:
            raise WenziError(f"{len(strokes):,} strokes are past the limit of {MAX_STROKES}; give one character")
        checked = [_points_of(stroke, number) for number, stroke in enumerate(strokes, 1)]
        points = np.concatenate(checked)
        if len(points) > MAX_POINTS:
            raise WenziError(f"{len(points):,} points are past the limit of {MAX_POINTS:,}; give fewer of them")
        if not (abs(points) < _MAX_COORDINATE).all():
            raise WenziError(f"a coordinate is not finite, or is past {_MAX_COORDINATE:g}; leave that point out")
        size = np.ptp(points, axis=0).max()
        if size == 0:
            raise WenziError("the trace is a single point; draw a line")
        return cls((points - points.min(axis=0)) / size, np.cumsum([0, *map(len, checked)]))


def _points_of(stroke: ArrayLike, number: int) -> Array:
    try:
        points = np.asarray(stroke)
    except ValueError:
        points = np.empty(0)
    if points.ndim != 2 or not len(points) or points.shape[1] < 2 or points.dtype.kind not in "iuf":
        raise WenziError(f"stroke {number} is not a list of points; give each as two numbers, [x, y]")
    return points[:, :2].astype(float)


@kernel
def segments_of(ink: Ink) -> Array:
    """`resample`, for callers in Python."""
    return resample(ink)


@routine
def resample(ink: Ink) -> Array:
    """Centre and scale the ink, and cut each stroke into segments of equal length."""
    points = _without_tremor(ink)
    _normalise(points, ink.bounds)
    travelled = _distances_travelled(points, ink.bounds)
    step = max(_SEGMENT_LENGTH, travelled[-1] / _MAX_SEGMENTS)

    segments = np.empty((STROKE + 1, _MAX_SEGMENTS + len(ink.bounds) + 1), np.float32)
    count = 0
    for stroke in range(len(ink.bounds) - 1):
        first, last = ink.bounds[stroke], ink.bounds[stroke + 1] - 1
        length = travelled[last] - travelled[first]
        parts = max(int(length / step + 0.5), 1)
        x, y = points[first, X], points[first, Y]
        after = first
        for part in range(1, parts + 1):
            # The segment ends between the points `before` and `after`.
            goal = travelled[first] + length * part / parts
            while after < last and travelled[after] < goal:
                after += 1
            before = max(after - 1, first)
            overshoot = (travelled[after] - goal) / max(travelled[after] - travelled[before], _MIN_LENGTH)
            across = points[after, X] + overshoot * (points[before, X] - points[after, X]) - x + _DOT_LENGTH
            down = points[after, Y] + overshoot * (points[before, Y] - points[after, Y]) - y + _DOT_LENGTH

            norm = np.sqrt(across**2 + down**2)
            segment = segments[:, count]
            segment[X], segment[Y] = x + across / 2, y + down / 2
            segment[ACROSS], segment[DOWN] = across / norm, down / norm
            segment[STROKE] = stroke
            x, y = x + across, y + down
            count += 1
    return segments[:, :count].copy()


@inline
def _distance_from_previous(points: Array, index: int) -> float:
    across = points[index, X] - points[index - 1, X]
    down = points[index, Y] - points[index - 1, Y]
    return float(np.sqrt(across**2 + down**2))


@routine
def _distances_travelled(points: Array, bounds: Array) -> Array:
    """How far the pen has moved on the paper when it reaches each point."""
    travelled = np.empty(len(points))
    total = 0.0
    for stroke in range(len(bounds) - 1):
        travelled[bounds[stroke]] = total
        for index in range(bounds[stroke] + 1, bounds[stroke + 1]):
            total += _distance_from_previous(points, index)
            travelled[index] = total
    return travelled


@routine
def _without_tremor(ink: Ink) -> Array:
    """A copy of the points, in which the pen stays still until it has moved far enough or the stroke ends."""
    points = ink.points.copy()
    for stroke in range(len(ink.bounds) - 1):
        for index in range(ink.bounds[stroke] + 1, ink.bounds[stroke + 1] - 1):
            if _distance_from_previous(points, index) < _TREMOR:
                points[index, X], points[index, Y] = points[index - 1, X], points[index - 1, Y]
    return points


@routine
def _normalise(points: Array, bounds: Array) -> None:
    """Centre and scale the points in place, by the moments of the lines between them.

    The narrower axis is stretched only part of the way, so that a flat character stays flat.
    """
    first_moments = np.zeros(2)
    second_moments = np.zeros(2)
    mass = 0.0
    for stroke in range(len(bounds) - 1):
        for index in range(bounds[stroke], bounds[stroke + 1]):
            # The first point of a stroke has a little weight of its own, so that a dot counts.
            previous = max(index - 1, bounds[stroke])
            weight = _distance_from_previous(points, index) if index > previous else _TREMOR
            for axis in range(2):
                start, end = points[previous, axis], points[index, axis]
                first_moments[axis] += weight * (start + end) / 2
                second_moments[axis] += weight * (start**2 + start * end + end**2) / 3
            mass += weight

    deviations = np.empty(2)
    for axis in range(2):
        variance = second_moments[axis] / mass - (first_moments[axis] / mass) ** 2
        deviations[axis] = np.sqrt(max(variance, _MIN_VARIANCE))
    widest = max(deviations[X], deviations[Y])
    for axis in range(2):
        mean = first_moments[axis] / mass
        scale = np.sin(np.pi / 2 * deviations[axis] / widest) ** _ASPECT_POWER / deviations[axis]
        for point in points:
            point[axis] = (point[axis] - mean) * scale
