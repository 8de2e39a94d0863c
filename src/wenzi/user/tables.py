"""The tables of the user's database. They hold strings, and no numbers of any model.

Each change stamps its rows with a new revision, or in the history with a later time, so that other processes read only
what is new. Taking a row away, or importing, starts a new epoch, and then they read everything.
"""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from sqlite3 import Connection
from types import MappingProxyType
from typing import Any, NamedTuple

from wenzi.user.history import BREAK, LONGEST, SPAN, Seen, faded
from wenzi.user.pins import Pin

# Each of these leads to the next version of the format. A new database takes them all.
_MIGRATIONS = [
    """
    CREATE TABLE words (
        text TEXT, reading TEXT, weight REAL, picks INTEGER, revision INTEGER, PRIMARY KEY (text, reading)
    );
    CREATE TABLE pins (layout TEXT, keys TEXT, text TEXT, reading TEXT, revision INTEGER, PRIMARY KEY (layout, keys));
    CREATE TABLE habits (name TEXT PRIMARY KEY, shown REAL, chances REAL);
    CREATE TABLE state (epoch INTEGER, revision INTEGER);
    CREATE INDEX new_words ON words (revision);
    CREATE INDEX new_pins ON pins (revision);
    INSERT INTO state VALUES (abs(random() / 2), 0)
    """,
    f"""
    ALTER TABLE pins RENAME TO old_pins;
    CREATE TABLE pins (
        layout TEXT, keys TEXT, lead TEXT, text TEXT, reading TEXT, revision INTEGER, PRIMARY KEY (layout, keys, lead)
    ) WITHOUT ROWID;
    INSERT INTO pins SELECT layout, keys, '{BREAK}', text, reading, revision FROM old_pins;
    DROP TABLE old_pins;
    CREATE INDEX new_pins ON pins (revision);
    CREATE TABLE history (text TEXT PRIMARY KEY, weight REAL, time INTEGER) WITHOUT ROWID;
    CREATE INDEX new_history ON history (time);
    ALTER TABLE state ADD COLUMN clock INTEGER DEFAULT 0
    """,
]
VERSION = len(_MIGRATIONS)
IDLE = 8000  # A word is idle after so many commits without it.
_HABIT_FADING = 0.98  # What is known of a habit fades so with each new chance to show it.
_NOTHING: Mapping[str, Any] = MappingProxyType({})
_INTO_PINS = "INTO pins (layout, keys, text, reading, lead, revision) VALUES (?, ?, ?, ?, ?, ?)"
_INTO_HABITS = "INTO habits VALUES (?, ?, ?)"

Habits = Mapping[str, tuple[float, float]]  # These are how often each showed, and how often it could have.
Statement = tuple[str, tuple[object, ...]]  # This is some SQL, with its parameters.


class Word(NamedTuple):
    text: str
    reading: str  # These are sounds, with spaces between them.
    weight: float = 0.0  # This is its count in a list that was imported.
    picks: int = 0


class Lesson(NamedTuple):
    words: Sequence[Word] = ()  # Each was picked once more.
    pins: Sequence[Pin] = ()
    habits: Habits = _NOTHING
    strings: Mapping[str, int] = _NOTHING  # Each was committed so many times more.

    @classmethod
    def of_json(cls, data: bytes) -> Lesson:
        words, pins, habits, strings = json.loads(data)
        return cls([Word(*word) for word in words], [Pin(*pin) for pin in pins], habits, strings)


class Undo(NamedTuple):
    """How to take a lesson back."""

    pins: Sequence[Pin] = ()  # The lesson made these.
    statements: Sequence[Statement] = ()
    epoch: int = 0  # In any other epoch, the statements could bring back what has been forgotten.


class State(NamedTuple):
    epoch: int
    revision: int
    clock: int  # So many characters have been committed.


NO_STATE = State(0, 0, 0)


class Contents(NamedTuple):
    state: State = NO_STATE
    words: Sequence[Word] = ()
    pins: Sequence[Pin] = ()  # The oldest comes first.
    habits: Habits = _NOTHING
    history: Sequence[Seen] = ()


def version_of(database: Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    return version


def migrate(database: Connection) -> None:
    """Make the tables, or bring them up to date. It must run in a transaction, so that it is done whole and once."""
    for version in range(version_of(database), VERSION):
        for statement in _MIGRATIONS[version].split(";"):
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {version + 1}")


def read(database: Connection, since: State) -> Contents:
    state = _state_of(database)
    if state == since:
        return Contents(state)
    is_whole = state.epoch != since.epoch
    after = (-math.inf if is_whole else since.revision,)
    words = database.execute("SELECT text, reading, weight, picks FROM words WHERE revision > ?", after)
    pins = database.execute(
        "SELECT layout, keys, text, reading, lead FROM pins WHERE revision > ? ORDER BY revision", after
    )
    habits = {name: (shown, chances) for name, shown, chances in database.execute("SELECT * FROM habits")}
    history = read_history(database, None if is_whole else since.clock)
    return Contents(state, list(map(Word._make, words)), list(map(Pin._make, pins)), habits, history)


def read_history(database: Connection, after: int | None = None) -> list[Seen]:
    if after is None:
        return list(map(Seen._make, database.execute("SELECT * FROM history")))
    return list(map(Seen._make, database.execute("SELECT * FROM history WHERE time > ?", (after,))))


def read_idle(database: Connection) -> set[tuple[str, str]]:
    """The text and reading of each word that was picked, but not in many commits."""
    last = _state_of(database).revision - IDLE
    return set(database.execute("SELECT text, reading FROM words WHERE revision < ? AND picks > 0", (last,)))


def add_words(database: Connection, revision: int, words: Iterable[Word]) -> int:
    """A word that is there takes the new weight, and keeps its picks if they are more. Returns how many there are."""
    database.executemany(
        """INSERT INTO words VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
        SET weight = excluded.weight, picks = max(picks, excluded.picks), revision = excluded.revision""",
        ((*word, revision) for word in words),
    )
    count: int = database.execute("SELECT count(*) FROM words").fetchone()[0]
    return count


def add_learned(database: Connection, learned: Contents) -> None:
    """Take in the pins, habits and history of another database. Where both have a pin or a habit, this one's stays."""
    old_clock = _state_of(database).clock
    clock = max(old_clock, learned.state.clock)
    shift = clock - learned.state.clock  # Each string keeps its age.
    database.execute("UPDATE history SET time = time + ?", (clock - old_clock,))
    pins = ((*pin, revision) for revision, pin in enumerate(learned.pins, -len(learned.pins)))  # They count as older.
    database.executemany(f"INSERT OR IGNORE {_INTO_PINS}", pins)
    habits = ((name, *counts) for name, counts in learned.habits.items())
    database.executemany(f"INSERT OR IGNORE {_INTO_HABITS}", habits)
    database.executemany(
        """INSERT INTO history VALUES (?, ?, ?) ON CONFLICT DO UPDATE
        SET weight = max(weight, excluded.weight), time = max(time, excluded.time)""",
        ((text, weight, time + shift) for text, weight, time in learned.history),
    )
    database.execute("UPDATE state SET clock = ?", (clock,))


def write_lesson(database: Connection, revision: int, lesson: Lesson) -> Undo:
    undo: list[Statement] = []
    epoch, _, clock = _state_of(database)

    def remember(table: str, key: str, values: tuple[object, ...]) -> tuple[float, ...]:
        """Note how to restore a row. Returns its fields after the key, or zeros if there is no such row."""
        row = database.execute(f"SELECT * FROM {table} WHERE {key}", values).fetchone()
        if not row:
            undo.append((f"DELETE FROM {table} WHERE {key}", values))
            return 0, 0
        undo.append((f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row))
        return tuple(row[len(values) :])

    for text, reading, _, _ in lesson.words:
        weight, picks, *_ = remember("words", "text = ? AND reading = ?", (text, reading))
        database.execute("REPLACE INTO words VALUES (?, ?, ?, ?, ?)", (text, reading, weight, picks + 1, revision))
    for pin in lesson.pins:
        remember("pins", "layout = ? AND keys = ? AND lead = ?", (pin.layout, pin.keys, pin.lead))
        database.execute(f"REPLACE {_INTO_PINS}", (*pin, revision))
    for name, (shown, chances) in lesson.habits.items():
        old_shown, old_chances = remember("habits", "name = ?", (name,))
        fading = _HABIT_FADING**chances
        database.execute(f"REPLACE {_INTO_HABITS}", (name, old_shown * fading + shown, old_chances * fading + chances))
    if lesson.strings:
        undo += _count_strings(database, clock, lesson.strings)
    return Undo(lesson.pins, undo[::-1], epoch)


def _count_strings(database: Connection, clock: int, strings: Mapping[str, int]) -> Iterator[Statement]:
    """Add to the history. Yields how to undo that, whether or not a string has been written again by then."""
    clock += sum(count for text, count in strings.items() if len(text) == 1)
    for text, count in strings.items():
        old = database.execute("SELECT weight, time FROM history WHERE text = ?", (text,)).fetchone()
        weight = count + (faded(old[0], clock - old[1]) if old else 0)
        database.execute("REPLACE INTO history VALUES (?, ?, ?)", (text, round(weight, 3), clock))
        yield "UPDATE history SET weight = max(weight - ?, 1) WHERE text = ? AND time > ?", (count, text, clock)
        if old:
            yield "UPDATE history SET weight = ?, time = ? WHERE text = ? AND time = ?", (*old, text, clock)
        else:
            yield "DELETE FROM history WHERE text = ? AND time = ?", (text, clock)
    database.execute("UPDATE state SET clock = ?", (clock,))
    database.execute("DELETE FROM history WHERE time < ?", (clock - SPAN,))


def take_back(database: Connection, lessons: Sequence[Undo]) -> None:
    """They come latest first. This starts a new epoch."""
    epoch = _state_of(database).epoch
    for statement in (statement for lesson in lessons if lesson.epoch == epoch for statement in lesson.statements):
        database.execute(*statement)
    database.execute("UPDATE state SET epoch = epoch + 1")


def forget(database: Connection, text: str) -> bool:
    """Returns whether the text was known. Afterwards, no string or lead holds two of its characters in a row."""
    count = database.execute("DELETE FROM words WHERE text = ?", (text,)).rowcount
    count += database.execute("DELETE FROM pins WHERE instr(text, ?)", (text,)).rowcount
    finding = "SELECT 1 FROM history WHERE text = ?"
    if not count and not all(database.execute(finding, part).fetchone() for part in _parts(text, LONGEST)):
        return False

    database.executemany("DELETE FROM history WHERE text = ?", _parts(text, 1))
    if len(text) == 1:  # These are the strings that speak for it.
        database.execute("DELETE FROM history WHERE substr(text, -1) = ?", (text,))
    else:
        database.executemany("DELETE FROM history WHERE instr(text, ?)", _parts(text, 2))
        database.executemany("DELETE FROM pins WHERE instr(lead, ?)", _parts(text, 2))
    return True


def _parts(text: str, size: int) -> list[tuple[str]]:
    """Each stretch of so many characters, or else the whole text, as the parameter of a statement."""
    return [(text[start : start + size],) for start in range(max(len(text) - size + 1, 1))]


def erase(database: Connection) -> None:
    for table in ("words", "pins", "habits", "history"):
        database.execute(f"DELETE FROM {table}")
    database.execute("UPDATE state SET clock = 0")


def _state_of(database: Connection) -> State:
    return State._make(database.execute("SELECT epoch, revision, clock FROM state").fetchone())
