"""The directional features of a character: a blurred map of where its ink runs in each direction.

The map knows nothing of the order of the strokes. The recogniser projects it to a sketch, by which it makes a short
list of templates to match in full.
"""

import numpy as np

from wenzi.channels.strokes.ink import ACROSS, DOWN, X, Y
from wenzi.core.compiled import Array

GRID = 8  # The map has this many cells on each side.
DIRECTIONS = 8

_CELL_CENTRES = np.linspace(-1.85, 1.85, GRID, dtype=np.float32)  # These are in standard deviations of the ink,
_BLUR = 0.3  # and so is the width of the Gaussian that spreads a segment over the cells.
_DIRECTION_NUMBERS = np.arange(DIRECTIONS, dtype=np.float32)
_HALF_TURN = DIRECTIONS / 2


def direction_map(segments: Array) -> Array:
    """The square root of the amount of ink for each direction, row and column, as one vector."""
    offsets = segments[[X, Y], :, None] - _CELL_CENTRES
    by_column, by_row = np.exp(-((offsets / _BLUR) ** 2) / 2)
    by_cell = (by_row[:, :, None] * by_column[:, None]).reshape(len(by_row), -1)

    # Each segment is shared between the two directions that are nearest to its own.
    angles = np.arctan2(segments[DOWN], segments[ACROSS])[:, None] * (_HALF_TURN / np.pi)
    turns = (angles - _DIRECTION_NUMBERS + _HALF_TURN) % DIRECTIONS - _HALF_TURN
    by_direction = np.maximum(1 - abs(turns), 0)
    return np.asarray(np.sqrt(by_direction.T @ by_cell).ravel())
