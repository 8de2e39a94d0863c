"""A blurred map of where a character's ink runs in each direction. It knows nothing of the order of the strokes."""

import numpy as np

from wenzi.channels.strokes.ink import ACROSS, DOWN, X, Y
from wenzi.core.compiled import Array

GRID = DIRECTIONS = 8
_CELLS = np.linspace(-1.85, 1.85, GRID, dtype=np.float32)
_BLUR = 0.3
_ANGLES = np.arange(DIRECTIONS, dtype=np.float32)


def direction_map(segments: Array) -> Array:
    across, down = np.exp(-(((segments[[X, Y], :, None] - _CELLS) / _BLUR) ** 2) / 2)
    angles = np.arctan2(segments[DOWN], segments[ACROSS])[:, None] * (DIRECTIONS / 2 / np.pi)
    shares = np.maximum(1 - abs((angles - _ANGLES + DIRECTIONS / 2) % DIRECTIONS - DIRECTIONS / 2), 0)
    return np.asarray(np.sqrt(shares.T @ (down[:, :, None] * across[:, None]).reshape(len(shares), -1)).ravel())
