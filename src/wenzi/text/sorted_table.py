"""The bundled look-up tables. A line is a key and its fields, between tabs, and the lines are sorted by key."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

_MODELS = Path(__file__).parents[1] / "models"
_LAST_BYTE = b"\xff"  # UTF-8 has no such byte, so it sorts after any text.

Row = list[str]


class SortedTable:
    """It is read when it is first asked, and no line is parsed until it is found."""

    def __init__(self, name: str, folder: str = "tables") -> None:
        self.path = _MODELS / folder / name

    def get(self, key: str) -> list[Row]:
        """The fields of each line that has this key."""
        return [row[1:] for row in self.starting_with(key + "\t")]

    def starting_with(self, start: str) -> list[Row]:
        """The key and fields of each line that starts so."""
        lines, prefix = self._lines, start.encode(errors="replace")
        first = bisect_left(lines, prefix)
        if first == len(lines) or not lines[first].startswith(prefix):
            return []
        stop = bisect_left(lines, prefix + _LAST_BYTE, first)
        return [line.decode().split("\t") for line in lines[first:stop]]

    def write(self, rows: Iterable[Sequence[object]]) -> None:
        """Rows with the same key keep their order."""
        lines = ["\t".join(map(str, row)) + "\n" for row in sorted(rows, key=lambda row: str(row[0]))]
        self.path.write_bytes("".join(lines).encode())

    @cached_property
    def _lines(self) -> list[bytes]:
        return self.path.read_bytes().splitlines()
