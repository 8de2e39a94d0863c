"""Symbols, emoji and kaomoji, by their names. `recipes/symbols.py` makes the tables."""

import re
from functools import cached_property
from typing import NamedTuple

from wenzi.pipeline.candidates import CandidateSource
from wenzi.pipeline.extras import Extra
from wenzi.text.sorted_table import SortedTable

_is_emoji = re.compile(
    "[\U0001f000-\U0001faff\ufe0f⌚⌛⏩-⏳☔☕♈-♓♿⚓⚡⚪⚫⚽⚾⛄-⛽✅✊✋✨❌❎❓-❗➕-➿⬛⬜⭐⭕]"
).search


class Named(NamedTuple):
    """A name, and what it stands for, best first."""

    name: str
    own_count: int  # So many of the symbols are called by this name. It only describes the others.
    symbols: list[str]


class Symbols:
    """A row has a reading, and then the fields of a `Named`."""

    def __init__(self, lang: str) -> None:
        self.table = SortedTable(f"{lang}-symbols.txt")

    def read_as(self, reading: str) -> list[Named]:
        return [Named(name, int(count), symbols) for name, count, *symbols in self.table.get(reading)]

    def called(self, name: str) -> list[Named]:
        """For keys that are not the table's readings."""
        return [each for each in self.read_as(self._readings.get(name, "")) if each.name == name]

    @cached_property
    def _readings(self) -> dict[str, str]:
        return {name: reading for reading, name, *_ in self.table.starting_with("")}


def as_extra(symbol: str, place: int, note: str = "") -> Extra:
    source = CandidateSource.EMOJI if _is_emoji(symbol) else CandidateSource.TABLE
    return Extra(symbol, place, source, note, is_literal=True)
