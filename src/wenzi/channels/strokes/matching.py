"""Matches the segments of a drawn character with those of a template, by dynamic programming.

It is the one-stage search of connected speech, with the template's strokes for words. A drawn segment is matched to
the next segment of a stroke, or else lies between two strokes, as where they are joined. Any stroke may follow any
other, at a cost unless it is the next. A path remembers the strokes that it has used, so that each counts once.
"""

from typing import NamedTuple

import numpy as np

from wenzi.channels.strokes.ink import ACROSS, DOWN, STROKE, Ink, X, Y, reduced
from wenzi.core.compiled import Array, Record, inline, kernel, routine, single, unordered

MEASURES = 4  # see `match`
_PATH = np.dtype([("cost", "f4"), ("used", "i8")], align=True)
_PLACE, _MOST = 511, np.int32(2**31 - 1)
_HOPEFUL = 1.4
_STIFFNESS = 0.15  # against moving the drawing onto a template


class Costs(NamedTuple):
    distance: float = 2.0  # times its square
    turn: float = 1.6  # times one less the cosine
    worst: float = 5.62  # that either can cost
    stay: float = 0.33  # on a template's segment
    skip: float = 0.11  # one of them
    trim: float = 0.45  # for each that is missing at a stroke's ends
    between: float = 1.2  # for a drawn segment that lies between strokes
    join: float = 0.9  # two strokes
    lift: float = 2.25  # the pen within one
    reorder: float = 0.53
    missing: float = 0.47  # for each segment of a stroke that is not used, and two more


class Shapes(NamedTuple):
    """The ink of all templates."""

    points: Array  # from 0 to 255
    point_bounds: Array  # of each stroke
    stroke_bounds: Array  # of each template


@kernel
def match(drawn: Array, shapes: Shapes, templates: Array, costs: Costs) -> Array:
    """For each template, the means of four things.

    They are the best path's cost for a drawn segment; the least cost of each drawn segment, and of each of the
    template's; and the square of how far the drawing was first moved to fit.
    """
    measures, least = np.zeros((len(templates), MEASURES)), np.inf
    for number, template in enumerate(templates):
        bounds = shapes.point_bounds[shapes.stroke_bounds[template] : shapes.stroke_bounds[template + 1] + 1]
        model, own = reduced(Ink(shapes.points[bounds[0] : bounds[-1]] / 255, bounds - bounds[0])), measures[number]
        table, moved = np.empty((drawn.shape[1], model.shape[1]), np.float32), drawn.copy()
        _compare(drawn, model, costs, table)
        own[3] = _fit(moved, model, _nearest(table, own))
        _compare(moved, model, costs, table)
        _nearest(table, own)
        own[0] = own[1] + own[2]  # about what a path would cost, if it is not worth finding
        if own[0] < _HOPEFUL * least:
            least, own[0] = min(least, own[0]), _best_path(drawn[STROKE], model[STROKE], table, costs) / len(table)
    return measures


@unordered
def _compare(drawn: Array, model: Array, costs: Costs, table: Array) -> None:
    distance, turn, worst = single(costs.distance), single(costs.turn), single(costs.worst)
    for i in range(table.shape[0]):
        x, y, across, down = drawn[X, i], drawn[Y, i], drawn[ACROSS, i], drawn[DOWN, i]
        for j in range(table.shape[1]):
            far = distance * ((x - model[X, j]) * (x - model[X, j]) + (y - model[Y, j]) * (y - model[Y, j]))
            turned = turn * (single(1) - across * model[ACROSS, j] - down * model[DOWN, j])
            table[i, j] = far / (single(1) + far / (worst + worst)) + (turned if turned < worst else worst)


@routine
def _nearest(table: Array, measures: Array) -> Array:
    """Pairs each segment of either with its cheapest of the other, and notes the two mean costs.

    A cost's last bits give way to its place, so that the least of some integers is both, and takes no branch.
    """
    (rows, columns), bits = table.shape, table.view(np.int32)
    pairs, least = np.empty((rows + columns, 2), np.int64), np.full(columns, _MOST, np.int32)
    measures[1] = measures[2] = 0
    for i in range(rows):
        lowest = _MOST
        for j in range(columns):
            lowest = min(lowest, np.int32(bits[i, j] & ~_PLACE | j))
            least[j] = min(least[j], np.int32(bits[i, j] & ~_PLACE | i))
        pairs[i, 0], pairs[i, 1] = i, lowest & _PLACE
        measures[1] += abs(table[i, lowest & _PLACE]) / rows
    for j in range(columns):
        pairs[rows + j, 0], pairs[rows + j, 1] = least[j] & _PLACE, j
        measures[2] += abs(table[least[j] & _PLACE, j]) / columns
    return pairs


@routine
def _fit(drawn: Array, model: Array, pairs: Array) -> float:
    """Shifts, stretches and shears a drawing towards its pairs. The ink is centred, so each is fitted by itself."""
    pulls, sizes, moved = np.zeros((2, 3)), np.zeros(3), 0.0
    for pair in pairs:
        for term, value in enumerate((drawn[X, pair[0]], drawn[Y, pair[0]], single(1))):
            sizes[term] += value**2 + _STIFFNESS
            for axis in range(2):
                pulls[axis, term] += value * (model[axis, pair[1]] - drawn[axis, pair[0]])
    for i in range(drawn.shape[1]):
        x, y, across, down = drawn[X, i], drawn[Y, i], drawn[ACROSS, i], drawn[DOWN, i]
        for axis in range(2):
            shift = pulls[axis, X] / sizes[X] * x + pulls[axis, Y] / sizes[Y] * y + pulls[axis, 2] / sizes[2]
            drawn[axis, i], moved = drawn[axis, i] + shift, moved + shift**2 / drawn.shape[1]
            drawn[ACROSS + axis, i] += pulls[axis, X] / sizes[X] * across + pulls[axis, Y] / sizes[Y] * down
        norm = np.sqrt(drawn[ACROSS, i] ** 2 + drawn[DOWN, i] ** 2)
        drawn[ACROSS, i], drawn[DOWN, i] = drawn[ACROSS, i] / norm, drawn[DOWN, i] / norm
    return moved


@routine
def _best_path(drawn: Array, strokes: Array, table: Array, costs: Costs) -> float:
    """`drawn` and `strokes` number the stroke of each segment. `ended[s]` has left stroke s - 1, or not yet begun."""
    bounds: Array = np.zeros(int(strokes[-1]) + 2, np.int64)
    for j, stroke in enumerate(strokes):
        bounds[int(stroke) + 1] = j + 1
    within, ended, entering = _no_paths(len(strokes)), _no_paths(len(bounds)), _no_paths(len(bounds))
    ended[0].cost = 0
    for i in range(len(drawn)):
        is_lifted = i == 0 or drawn[i] != drawn[i - 1]
        _enter(ended, entering, costs, 0.0 if is_lifted else costs.join)
        for path in ended:
            path.cost += costs.between
        for stroke in range(len(bounds) - 1):
            part = slice(bounds[stroke], bounds[stroke + 1])
            _advance(within[part], table[i, part], entering[stroke], ended[stroke + 1], costs, costs.lift * is_lifted)
    best = np.inf
    for path in ended:
        for stroke in range(len(bounds) - 1):
            path.cost += costs.missing * (bounds[stroke + 1] - bounds[stroke] + 2) * (1 - (path.used >> stroke & 1))
        best = min(best, path.cost)
    return abs(best)


@routine
def _no_paths(size: int) -> Array:
    paths: Array = np.empty(size, _PATH)
    for number in range(size):
        paths[number].cost, paths[number].used = np.inf, 0
    return paths


@inline
def _enter(ended: Array, entering: Array, costs: Costs, toll: float) -> None:
    """The best way into each stroke."""
    for stroke in range(len(ended) - 1):
        best, used = np.inf, 0
        for last, path in enumerate(ended):
            cost = np.inf if path.used >> stroke & 1 else path.cost + costs.reorder * (last != stroke)
            best, used = (cost, path.used) if cost < best else (best, used)
        entering[stroke].cost, entering[stroke].used = best + toll, used | 1 << stroke


@inline
def _advance(within: Array, row: Array, entering: Record, ended: Record, costs: Costs, toll: float) -> None:
    """Moves the paths in one stroke on by a drawn segment."""
    for j in range(len(within) - 1, -1, -1):
        best, used = entering.cost + costs.trim * j, entering.used
        for back in range(3):
            path = within[np.uint64(max(j - back, 0))]
            cost = path.cost + toll + (costs.stay if back == 0 else costs.skip * (back - 1)) if back <= j else np.inf
            best, used = (cost, path.used) if cost < best else (best, used)
        within[j].cost, within[j].used = best + row[j], used
        leaving = best + row[j] + costs.trim * (len(within) - 1 - j)
        ended.cost, ended.used = (leaving, used) if leaving < ended.cost else (ended.cost, ended.used)
