"""The rows of a TSV or CSV export that hold what was learned besides words. To other programs they are comments."""

import csv
import math
import re
from collections.abc import Iterator, Sequence

from wenzi.user.history import LONGEST, SPAN, Seen
from wenzi.user.pins import Pin
from wenzi.user.tables import Contents, State

# A spreadsheet would take such a field for a formula, or a reader for a comment, so an apostrophe goes before it.
NEEDS_GUARD = re.compile(r"'*[=+@#-]")
ROW_START = r'"?#(?:pick|habit|history|written)"?([\t,;])'
_ROW_START = re.compile(ROW_START)
_LONGEST_ROW = 20_000
_MOST_COUNT = 1e15


def guarded(text: str) -> str:
    return f"'{text}" if NEEDS_GUARD.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and NEEDS_GUARD.match(text) else text


def rows_of(contents: Contents) -> Iterator[Sequence[object]]:
    for pin in contents.pins:
        yield "#pick", *map(guarded, (pin.layout, pin.keys, pin.lead, pin.text, pin.reading))
    for name, (shown, chances) in contents.habits.items():
        yield "#habit", guarded(name), shown, chances
    if contents.history:
        yield "#written", contents.state.clock
    for text, weight, time in sorted(contents.history):
        yield "#history", text, weight, contents.state.clock - time


class LearnedRows:
    """Gathers such rows."""

    def __init__(self) -> None:
        self._pins: list[Pin] = []
        self._habits: dict[str, tuple[float, float]] = {}
        self._aged: list[tuple[str, float, int]] = []
        self._clock = 0

    @property
    def contents(self) -> Contents | None:
        if not (self._pins or self._habits or self._aged):
            return None
        clock = max([self._clock, *(age for _, _, age in self._aged)])
        history = [Seen(text, weight, clock - age) for text, weight, age in self._aged]
        return Contents(State(0, 0, clock), [], self._pins, self._habits, history)

    def take(self, line: str) -> bool:
        """Whether the line is such a row. A damaged one raises `ValueError`."""
        start = _ROW_START.match(line)
        if not start:
            return False
        [fields] = csv.reader([line[:_LONGEST_ROW]], delimiter=start[1])
        match [*map(unguarded, fields), ""]:  # A spreadsheet may add empty fields at the end, or drop them.
            case ["#pick", layout, keys, lead, text, reading, *_] if keys and lead and text:
                self._pins.append(Pin(layout, keys, text, reading, lead))
            case ["#habit", name, shown, chances, *_] if _count(shown) <= _count(chances):
                self._habits[name] = _count(shown), _count(chances)
            case ["#history", text, weight, age, *_] if 0 < len(text) <= LONGEST:
                self._aged.append((text, _count(weight), min(int(_count(age)), SPAN)))
            case ["#written", clock, *_]:
                self._clock = int(_count(clock))
            case _:
                raise ValueError
        return True


def _count(field: str) -> float:
    count = float(field.replace(",", "."))
    if not (math.isfinite(count) and 0 <= count <= _MOST_COUNT):
        raise ValueError
    return count
