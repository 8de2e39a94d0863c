"""What the reader of each format gives: rows as they were written, and the rules by which to take them."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from wenzi.core.errors import WenziError
from wenzi.text.clauses import HAN
from wenzi.text.numbers import is_number
from wenzi.user.tables import Contents

has_han = re.compile(f"[{HAN}]").search
is_all_han = re.compile(f"[{HAN}]+").fullmatch
has_kana = re.compile("[ぁ-ヺｦ-ﾝ]").search

MOST_LOG_WEIGHT = 15
_MOST_WEIGHT = 10**MOST_LOG_WEIGHT


class Entry(NamedTuple):
    place: int  # The number of its line, or its place in a binary file.
    text: str
    spelled: str = ""  # Its reading or its code.
    weight: str = ""
    picks: str = ""
    remark: str = ""  # The first further field of its row.
    lang: str = ""  # Set only where the format tells.
    fault: str = ""  # Why the row cannot be read, and the cure.
    conjugation: str = ""  # That of a Japanese verb or adjective.


class Spelling(Enum):
    """What a list gives beside each word."""

    READINGS = auto()  # Anything else is likely to be a slip.
    READINGS_OR_CODES = auto()
    CODES = auto()  # None is pinyin, even if it looks so.


@dataclass
class WordList:
    path: Path
    entries: list[Entry] = field(default_factory=list)
    spelling: Spelling = Spelling.READINGS
    has_log_weights: bool = False
    unit: str = "line"  # What the place of an entry counts.
    imports: list[Path] = field(default_factory=list)
    learned: Contents | None = None  # An export holds this besides its words.
    notes: dict[str, list[tuple[int, str]]] = field(default_factory=dict)

    def note(self, what: str, place: int, text: str = "") -> None:
        """Record that a good row is passed over, or is taken in a way that the user may not expect."""
        self.notes.setdefault(what, []).append((place, text))

    def messages(self) -> list[str]:
        """One for each kind of note, which names its first row and counts the others."""
        messages = []
        for what, rows in self.notes.items():
            place, text = rows[0]
            shown = "".join(filter(str.isprintable, text[:40].replace("\t", " ")))
            others = f" and {len(rows) - 1:,} more" if len(rows) > 1 else ""
            first = f"{self.where(place)} ({shown})" if shown else self.where(place)
            messages.append(f"{first}{others}: {what}")
        return messages

    def where(self, place: int) -> str:
        return f"{self.path}, {self.unit} {place}"

    def counts(self, entry: Entry) -> tuple[float, int]:
        """An entry's weight as a count, and its picks."""
        if not all(map(is_number, filter(None, [entry.weight, entry.picks]))):
            raise WenziError("the weight is not a number; mend or remove the row")
        if not entry.weight or entry.weight.endswith("%"):  # A percentage is of a count that only Rime knows.
            weight = 1.0
        elif self.has_log_weights:
            weight = float(f"{10 ** min(float(entry.weight), MOST_LOG_WEIGHT):.12g}")
        else:
            weight = float(entry.weight)
        picks = float(entry.picks.rstrip("%") or 0)
        if not (0 <= weight <= _MOST_WEIGHT and 0 <= picks <= _MOST_WEIGHT and picks.is_integer()):
            raise WenziError("expected a count of 0 or more, and perhaps a number of picks; mend or remove the row")
        return weight, int(picks)

    def weights(self) -> list[float]:
        return [float(entry.weight.rstrip("%")) for entry in self.entries if is_number(entry.weight)]

    def note_weights(self, what: str) -> None:
        for entry in self.entries:
            if is_number(entry.weight) and float(entry.weight.rstrip("%")):
                self.note(what, entry.place, f"{entry.text} {entry.weight}")


def first_rows(lines: list[str], comment: str | tuple[str, ...] = "#") -> list[str]:
    """Enough rows to tell a format by."""
    rows = (line.strip() for line in lines if line.strip(" \t,;") and not line.startswith(comment))
    return list(islice(rows, 200))


def mostly(verdicts: list[bool]) -> bool:
    return verdicts.count(True) > len(verdicts) / 2
