"""A binary tree of questions, and its file."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.storage import arrayfile

FORMAT = arrayfile.Format("decision tree", 1)
Table = Mapping[str, Sequence[Any] | Array]  # a column of numbers or of strings for each feature
_LOWEST = -1e30  # stands for a number that is missing


class Measure(NamedTuple):
    """A feature's number, or else whether it has some value."""

    feature: str
    value: str | None = None

    def of(self, table: Table) -> Array:
        if self.feature not in table:
            raise WenziError(f"the table lacks the column {self.feature!r}, which the tree asks about")
        if self.value is not None:
            return np.asarray(np.asarray(table[self.feature], object) == self.value, float)
        numbers = np.nan_to_num(np.asarray(table[self.feature], float), nan=_LOWEST)
        return np.asarray(np.clip(numbers, _LOWEST, -_LOWEST))


class Node(NamedTuple):
    answer: Any  # the commonest class, or the mean
    size: int  # how many rows reached it
    error: float  # among those: the share of other classes, or the standard deviation
    measure: Measure | None = None  # none at a leaf
    threshold: float = 0.0
    low: int = 0  # the next node, if the measure is at most the threshold
    high: int = 0


@dataclass(frozen=True)
class Tree:
    nodes: list[Node]  # each before its children

    @property
    def measures(self) -> list[Measure]:
        return list(dict.fromkeys(node.measure for node in self.nodes if node.measure))

    @property
    def is_regression(self) -> bool:
        return isinstance(self.nodes[0].answer, float)

    def predict(self, table: Table) -> list[Any]:
        columns = {measure: measure.of(table) for measure in self.measures}
        answers = np.empty(len(next(iter(table.values()))), object)
        waiting = [(self.nodes[0], np.arange(len(answers)))]
        while waiting:
            node, rows = waiting.pop()
            if node.measure and len(rows):
                is_low = columns[node.measure][rows] <= node.threshold
                waiting += [(self.nodes[node.low], rows[is_low]), (self.nodes[node.high], rows[~is_low])]
            else:
                answers[rows] = node.answer
        return list(answers)

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        waiting = [(self.nodes[0], "all", 0)]
        while waiting:
            node, condition, depth = waiting.pop()
            quality = f"±{node.error:.3g}" if self.is_regression else f"{1 - node.error:.1%} right"
            answer = f"{node.answer:.6g}" if self.is_regression else node.answer
            yield "  " * depth + condition + f": {answer}  ({node.size:,} rows, {quality})" * (not node.measure)
            if node.measure:
                (feature, value), threshold = node.measure, f"{node.threshold:.12g}"
                low, high = (f"≤ {threshold}", f"> {threshold}") if value is None else (f"≠ {value!r}", f"= {value!r}")
                low, high = ("is missing", "is given") if node.threshold < _LOWEST / 4 else (low, high)
                waiting.append((self.nodes[node.high], f"{feature} {high}", depth + 1))
                waiting.append((self.nodes[node.low], f"{feature} {low}", depth + 1))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        return cls.of(read_parts(path, FORMAT)["nodes"])

    @classmethod
    def of(cls, rows: list[list[Any]]) -> Self:
        return cls([Node._make([*row[:3], row[3] and Measure(*row[3]), *row[4:]]) for row in rows])

    def save(self, path: str | PathLike[str]) -> None:
        write_parts(path, FORMAT, nodes=self.nodes)


def write_parts(path: str | PathLike[str], form: arrayfile.Format, **parts: object) -> None:
    arrays = {name: np.frombuffer(json.dumps(part).encode(), np.uint8) for name, part in parts.items()}
    arrayfile.write(Path(path), form, arrays)


def read_parts(path: str | PathLike[str], form: arrayfile.Format) -> dict[str, Any]:
    return {name: json.loads(array.tobytes()) for name, array in arrayfile.read(Path(path), form).arrays.items()}
