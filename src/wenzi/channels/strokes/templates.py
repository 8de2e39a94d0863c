"""The files of templates: one for each source, as their licences differ, and one of what was learned from them."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wenzi.channels.strokes.ink import Ink
from wenzi.channels.strokes.matching import Shapes
from wenzi.core.compiled import Array
from wenzi.storage import arrayfile

BUNDLED = Path(__file__).parents[2] / "models" / "strokes"
SOURCES, WEIGHTS = ("kanjivg.bin", "arphic.bin"), "weights.bin"
FORMAT, WEIGHTS_FORMAT = arrayfile.Format("stroke templates", 1), arrayfile.Format("stroke weights", 1)
UNIT = 8  # steps of a stored sketch in one standard deviation of a writer


class Templates(NamedTuple):
    characters: Array  # the code point of each
    strokes: Array  # how many each has
    sizes: Array  # how many points each stroke has
    points: Array  # x and y, from 0 to 255
    sketches: Array  # the few numbers to which each one's direction map is projected

    @classmethod
    def of(cls, characters: Sequence[str], inks: Sequence[Ink]) -> "Templates":
        """With no sketches yet."""
        sizes = [np.diff(ink.bounds) for ink in inks]
        columns = (
            list(map(len, sizes)),
            np.concatenate(sizes),
            np.concatenate([255 * ink.points.ravel() for ink in inks]),
        )
        narrow = (np.round(column).astype(np.uint8) for column in columns)
        return cls._make([np.array(list(map(ord, characters)), np.int32), *narrow, np.empty(0, np.int8)])

    @classmethod
    def load(cls, folder: Path, sources: Sequence[str] = SOURCES) -> "Templates":
        files = [arrayfile.read(folder / name, FORMAT).arrays for name in sources]
        return cls._make(np.concatenate([file[field] for file in files]) for field in cls._fields)

    def save(self, path: Path, notice: str) -> None:
        arrayfile.write(path, FORMAT, {"notice": np.frombuffer(notice.encode(), np.uint8), **self._asdict()})

    @property
    def shapes(self) -> Shapes:
        point_bounds, stroke_bounds = (
            np.append(0, np.cumsum(each, dtype=np.int64)) for each in (self.sizes, self.strokes)
        )
        return Shapes(self.points.reshape(-1, 2), point_bounds, stroke_bounds)

    def drawings(self) -> list[list[Array]]:
        """The strokes of each."""
        points, point_bounds, stroke_bounds = self.shapes
        strokes = np.split(points / 255, point_bounds[1:-1])
        return [strokes[start:stop] for start, stop in pairwise(stroke_bounds)]


class Weights(NamedTuple):
    projection: Array  # from a direction map, less `centre`, to a sketch
    centre: Array
    measures: Array  # from what is measured of a template to its cost

    @classmethod
    def load(cls, folder: Path) -> "Weights":
        stored = cls(**arrayfile.read(folder / WEIGHTS, WEIGHTS_FORMAT).arrays)
        return stored._replace(projection=stored.projection.reshape(len(stored.centre), -1))

    def save(self, folder: Path) -> None:
        arrayfile.write(folder / WEIGHTS, WEIGHTS_FORMAT, {name: own.ravel() for name, own in self._asdict().items()})

    def sketch(self, directions: Array) -> Array:
        return np.asarray((directions - self.centre) @ self.projection)
