"""Matches the segments of a drawn character with those of a template, by dynamic programming.

It is the one-stage search of connected speech, with the template's strokes for words. A drawn segment is matched to
the next segment of a stroke, or else lies between two strokes, as where they are joined. Any stroke may follow any
other, at a cost unless it is the next. A path remembers the strokes that it has used, so that each counts once.
"""

from typing import NamedTuple

import numpy as np

from wenzi.channels.strokes.ink import ACROSS, DOWN, STROKE, Ink, X, Y, resample
from wenzi.core.compiled import Array, Record, inline, kernel, routine, single, unordered

MAX_COORDINATE = 255  # A template's points are stored as bytes.

# These are measured of each template.
MEASURES = 4
_PATH_COST = 0  # The cost of the best path, for each drawn segment.
_DRAWN_COST = 1  # The mean cost from a drawn segment to the nearest of the template's.
_TEMPLATE_COST = 2  # The mean cost from a template's segment to the nearest drawn one.
_DISPLACEMENT = 3  # The mean square of how far the drawing was first moved to fit.

_SEARCH_RATIO = 1.4  # Search for a path only if its estimated cost is below this many times the best estimate so far.
_STIFFNESS = 0.15  # This is the ridge penalty against moving the drawing onto a template.
_MISSING_STROKE_SEGMENTS = 2  # A stroke that is not used counts as this many segments longer than it is.
_MAX_ADVANCE = 2  # A path moves on by no more template segments than this for each drawn one.
_CONSTANT = 2  # An affine map has a term for X, one for Y, and this one.

_INDEX_MASK = 511  # These bits of a packed cost hold the index of a segment.
_MAX_PACKED = np.int32(2**31 - 1)
_PATH = np.dtype([("cost", "f4"), ("used", "i8")], align=True)  # `used` has a bit for each stroke of the template.


class Costs(NamedTuple):
    """What each difference between a drawing and a template costs."""

    distance: float = 2.0  # This multiplies the squared distance between two segments.
    turn: float = 1.6  # This multiplies one minus the cosine of the angle between them.
    worst: float = 5.62  # The cost of a turn stops at this, and that of a distance levels off at twice this.
    stay: float = 0.33  # A path stays on the same segment of the template.
    skip: float = 0.11  # A path skips a segment of the template.
    trim: float = 0.45  # A segment is missing at either end of a stroke.
    between: float = 1.2  # A drawn segment lies between strokes.
    join: float = 0.9  # Two strokes are drawn as one.
    lift: float = 2.25  # The pen is lifted within a stroke.
    reorder: float = 0.53  # A stroke is drawn out of turn.
    missing: float = 0.47  # A segment belongs to a stroke that is not drawn at all.


class Shapes(NamedTuple):
    """The ink of all templates, end to end."""

    points: Array  # Coordinates from 0 to `MAX_COORDINATE`.
    point_bounds: Array  # Where the points of each stroke start.
    stroke_bounds: Array  # Where the strokes of each template start.


@kernel
def match(drawn: Array, shapes: Shapes, templates: Array, costs: Costs) -> Array:
    """A row of `MEASURES` for each of some templates, against the drawn segments."""
    all_measures = np.zeros((len(templates), MEASURES))
    best_estimate = np.inf
    for number, template in enumerate(templates):
        measures = all_measures[number]
        model = _segments_of_template(shapes, template)
        table = np.empty((drawn.shape[1], model.shape[1]), np.float32)

        # Move the drawing towards the template, and then compare the two again.
        _fill_cost_table(drawn, model, costs, table)
        pairs = _pair_nearest(table, measures)
        moved = drawn.copy()
        measures[_DISPLACEMENT] = _fit_affine(moved, model, pairs)
        _fill_cost_table(moved, model, costs, table)
        _pair_nearest(table, measures)

        estimate = measures[_DRAWN_COST] + measures[_TEMPLATE_COST]
        if estimate < _SEARCH_RATIO * best_estimate:
            best_estimate = min(best_estimate, estimate)
            measures[_PATH_COST] = _best_path_cost(drawn[STROKE], model[STROKE], table, costs) / len(table)
        else:
            measures[_PATH_COST] = estimate
    return all_measures


@routine
def _segments_of_template(shapes: Shapes, template: int) -> Array:
    bounds = shapes.point_bounds[shapes.stroke_bounds[template] : shapes.stroke_bounds[template + 1] + 1]
    points = shapes.points[bounds[0] : bounds[-1]] / MAX_COORDINATE
    return resample(Ink(points, bounds - bounds[0]))


@unordered
def _fill_cost_table(drawn: Array, model: Array, costs: Costs, table: Array) -> None:
    """Set table[i, j] to the cost of matching drawn segment i with segment j of the template."""
    distance_weight = single(costs.distance)
    turn_weight = single(costs.turn)
    worst = single(costs.worst)
    for i in range(table.shape[0]):
        x, y = drawn[X, i], drawn[Y, i]
        across, down = drawn[ACROSS, i], drawn[DOWN, i]
        for j in range(table.shape[1]):
            dx, dy = x - model[X, j], y - model[Y, j]
            distance = distance_weight * (dx * dx + dy * dy)
            turn = turn_weight * (single(1) - across * model[ACROSS, j] - down * model[DOWN, j])
            table[i, j] = distance / (single(1) + distance / (worst + worst)) + (turn if turn < worst else worst)


@inline
def _pack(cost_bits: int, index: int) -> np.int32:
    """A cost whose last bits have given way to an index.

    Positive floats sort as their bits do. So one `min` of such integers finds both the least cost and its index, with
    no branch, and the compiler can take many at a time.
    """
    return np.int32(cost_bits & ~_INDEX_MASK | index)


@routine
def _pair_nearest(table: Array, measures: Array) -> Array:
    """Pair each segment of either side with its cheapest of the other, and note the two mean costs in `measures`."""
    rows, columns = table.shape
    bits = table.view(np.int32)
    pairs = np.empty((rows + columns, 2), np.int64)
    column_minima = np.full(columns, _MAX_PACKED, np.int32)
    measures[_DRAWN_COST] = 0
    measures[_TEMPLATE_COST] = 0
    for i in range(rows):
        row_minimum = _MAX_PACKED
        for j in range(columns):
            row_minimum = min(row_minimum, _pack(bits[i, j], j))
            column_minima[j] = min(column_minima[j], _pack(bits[i, j], i))
        nearest = row_minimum & _INDEX_MASK
        pairs[i, 0], pairs[i, 1] = i, nearest
        measures[_DRAWN_COST] += abs(table[i, nearest]) / rows
    for j in range(columns):
        nearest = column_minima[j] & _INDEX_MASK
        pairs[rows + j, 0], pairs[rows + j, 1] = nearest, j
        measures[_TEMPLATE_COST] += abs(table[nearest, j]) / columns
    return pairs


@routine
def _fit_affine(drawn: Array, model: Array, pairs: Array) -> float:
    """Shift, stretch and shear a drawing towards its pairs, and return the mean square of how far it moved.

    This is ridge regression. The ink is centred, so each term of the map is fitted by itself.
    """
    products = np.zeros((2, 3))
    squares = np.zeros(3)
    for pair in pairs:
        i, j = pair[0], pair[1]
        for term, value in enumerate((drawn[X, i], drawn[Y, i], single(1))):
            squares[term] += value**2 + _STIFFNESS
            for axis in (X, Y):
                products[axis, term] += value * (model[axis, j] - drawn[axis, i])

    displacement = 0.0
    for i in range(drawn.shape[1]):
        x, y = drawn[X, i], drawn[Y, i]
        across, down = drawn[ACROSS, i], drawn[DOWN, i]
        for axis in range(2):
            by_x = products[axis, X] / squares[X]
            by_y = products[axis, Y] / squares[Y]
            shift = by_x * x + by_y * y + products[axis, _CONSTANT] / squares[_CONSTANT]
            drawn[axis, i] += shift
            drawn[ACROSS + axis, i] += by_x * across + by_y * down
            displacement += shift**2 / drawn.shape[1]
        length = np.sqrt(drawn[ACROSS, i] ** 2 + drawn[DOWN, i] ** 2)
        drawn[ACROSS, i] /= length
        drawn[DOWN, i] /= length
    return displacement


@routine
def _best_path_cost(drawn_strokes: Array, model_strokes: Array, table: Array, costs: Costs) -> float:
    """The cost of the best path through the table. The first two arguments give the stroke of each segment."""
    stroke_count = int(model_strokes[-1]) + 1
    bounds: Array = np.zeros(stroke_count + 1, np.int64)
    for j, stroke in enumerate(model_strokes):
        bounds[int(stroke) + 1] = j + 1

    within = _no_paths(len(model_strokes))  # The best path that is on each segment of the template.
    entering = _no_paths(stroke_count)  # The best path into each stroke.
    ended = _no_paths(stroke_count + 1)  # The best path that has begun no stroke, and then that has left each.
    ended[0].cost = 0
    for i in range(len(drawn_strokes)):
        was_lifted = i == 0 or drawn_strokes[i] != drawn_strokes[i - 1]
        join_cost = 0.0 if was_lifted else costs.join
        lift_cost = costs.lift if was_lifted else 0.0
        _enter_strokes(ended, entering, costs, join_cost)
        for path in ended:
            path.cost += costs.between
        for stroke in range(stroke_count):
            part = slice(bounds[stroke], bounds[stroke + 1])
            _advance_in_stroke(within[part], table[i, part], entering[stroke], ended[stroke + 1], costs, lift_cost)

    best = np.inf
    for path in ended:
        for stroke in range(stroke_count):
            if not _has_used(path, stroke):
                path.cost += costs.missing * (bounds[stroke + 1] - bounds[stroke] + _MISSING_STROKE_SEGMENTS)
        best = min(best, path.cost)
    return abs(best)  # Rounding may leave a perfect match just below zero.


@routine
def _no_paths(size: int) -> Array:
    paths: Array = np.empty(size, _PATH)
    for number in range(size):
        paths[number].cost = np.inf
        paths[number].used = 0
    return paths


@inline
def _has_used(path: Record, stroke: int) -> bool:
    return bool(path.used >> stroke & 1)


@inline
def _enter_strokes(ended: Array, entering: Array, costs: Costs, join_cost: float) -> None:
    """Find the best way into each stroke, among the paths that are between strokes and have not used it."""
    for stroke in range(len(entering)):
        best_cost = np.inf
        best_used = 0
        for next_in_order, path in enumerate(ended):
            reorder_cost = 0.0 if stroke == next_in_order else costs.reorder
            cost = np.inf if _has_used(path, stroke) else path.cost + reorder_cost
            if cost < best_cost:
                best_cost = cost
                best_used = path.used
        entering[stroke].cost = best_cost + join_cost
        entering[stroke].used = best_used | 1 << stroke


@inline
def _advance_in_stroke(
    within: Array, row: Array, entering: Record, ended: Record, costs: Costs, lift_cost: float
) -> None:
    """Move the paths in one stroke on by a drawn segment, whose costs against that stroke are `row`."""
    last = len(within) - 1
    for j in range(last, -1, -1):
        best_cost = entering.cost + costs.trim * j
        best_used = entering.used
        for advance in range(_MAX_ADVANCE + 1):
            if advance > j:
                break
            path = within[np.uint64(j - advance)]  # An unsigned index spares the test for a negative one.
            advance_cost = costs.stay if advance == 0 else costs.skip * (advance - 1)
            cost = path.cost + lift_cost + advance_cost
            if cost < best_cost:
                best_cost = cost
                best_used = path.used
        best_cost += row[j]
        within[j].cost = best_cost
        within[j].used = best_used

        leaving_cost = best_cost + costs.trim * (last - j)
        if leaving_cost < ended.cost:
            ended.cost = leaving_cost
            ended.used = best_used
