"""The handwriting model's files: the templates that drawings are matched with, and the weights learned from them.

Each source of templates has a file of its own, as their licences differ.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wenzi.channels.strokes.ink import Ink
from wenzi.channels.strokes.matching import MAX_COORDINATE, Shapes
from wenzi.core.compiled import Array
from wenzi.storage import arrayfile

BUNDLED = Path(__file__).parents[2] / "models" / "strokes"
SOURCES = ("kanjivg.bin", "arphic.bin")
WEIGHTS = "weights.bin"
FORMAT = arrayfile.Format("stroke templates", 1)
WEIGHTS_FORMAT = arrayfile.Format("stroke weights", 1)
UNIT = 8  # A sketch is stored as whole numbers, of which this many make one standard deviation among writers.


class Templates(NamedTuple):
    """Model drawings of characters, end to end in flat arrays."""

    characters: Array  # The code point of each template.
    strokes: Array  # How many strokes each template has.
    sizes: Array  # How many points each stroke has.
    points: Array  # The x and the y of each point, from 0 to `MAX_COORDINATE`.
    sketches: Array  # The few numbers to which each template's direction map is projected.

    @classmethod
    def of(cls, characters: Sequence[str], inks: Sequence[Ink]) -> Templates:
        """Templates that have no sketches yet."""
        sizes = [np.diff(ink.bounds) for ink in inks]
        points = np.concatenate([MAX_COORDINATE * ink.points.ravel() for ink in inks])
        return cls(
            characters=np.array([ord(character) for character in characters], np.int32),
            strokes=np.array([len(own) for own in sizes]).astype(np.uint8),
            sizes=np.concatenate(sizes).astype(np.uint8),
            points=np.round(points).astype(np.uint8),
            sketches=np.empty(0, np.int8),
        )

    @classmethod
    def load(cls, folder: Path, sources: Sequence[str] = SOURCES) -> Templates:
        files = [arrayfile.read(folder / name, FORMAT).arrays for name in sources]
        return cls._make(np.concatenate([file[field] for file in files]) for field in cls._fields)

    def save(self, path: Path, notice: str) -> None:
        arrayfile.write(path, FORMAT, {"notice": np.frombuffer(notice.encode(), np.uint8), **self._asdict()})

    @property
    def shapes(self) -> Shapes:
        point_bounds = np.append(0, np.cumsum(self.sizes, dtype=np.int64))
        stroke_bounds = np.append(0, np.cumsum(self.strokes, dtype=np.int64))
        return Shapes(self.points.reshape(-1, 2), point_bounds, stroke_bounds)

    def drawings(self) -> list[list[Array]]:
        """The strokes of each template, with coordinates from 0 to 1."""
        points, point_bounds, stroke_bounds = self.shapes
        strokes = np.split(points / MAX_COORDINATE, point_bounds[1:-1])
        return [strokes[start:stop] for start, stop in pairwise(stroke_bounds)]


class Weights(NamedTuple):
    """What training learns from the templates."""

    projection: Array  # The matrix that turns a direction map, less `centre`, into a sketch.
    centre: Array
    measures: Array  # The weight of each feature of a match in its cost.

    @classmethod
    def load(cls, folder: Path) -> Weights:
        stored = cls(**arrayfile.read(folder / WEIGHTS, WEIGHTS_FORMAT).arrays)
        return stored._replace(projection=stored.projection.reshape(len(stored.centre), -1))

    def save(self, folder: Path) -> None:
        arrayfile.write(folder / WEIGHTS, WEIGHTS_FORMAT, {name: own.ravel() for name, own in self._asdict().items()})

    def sketch(self, directions: Array) -> Array:
        return np.asarray((directions - self.centre) @ self.projection)
