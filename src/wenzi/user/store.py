"""The user's database. It holds strings and no numbers of any model, and several processes may have it open.

Each change stamps its rows with a new revision, so that others read only what is new. Taking a row away starts a new
epoch, and then they read everything.

While another process is writing, a lesson waits in a file beside the database, so that it outlasts its own process.
"""

import json
import logging
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from wenzi.core.errors import WenziError
from wenzi.core.limits import MAX_USER_WORDS
from wenzi.text.outputs import write_blocks

FILE, VERSION = "user.db", 1
_SCHEMA = f"""
CREATE TABLE words (text TEXT, reading TEXT, weight REAL, picks INTEGER, revision INTEGER, PRIMARY KEY (text, reading));
CREATE TABLE pins (layout TEXT, keys TEXT, text TEXT, reading TEXT, revision INTEGER, PRIMARY KEY (layout, keys));
CREATE TABLE habits (name TEXT PRIMARY KEY, shown REAL, chances REAL);
CREATE TABLE state (epoch INTEGER, revision INTEGER);
CREATE INDEX new_words ON words (revision);
CREATE INDEX new_pins ON pins (revision);
INSERT INTO state VALUES (abs(random() / 2), 0);
PRAGMA user_version = {VERSION}
"""
_WAITING, _DAMAGED = "waiting", "damaged"  # These name the files that may lie beside the database.
_FADING = 0.98  # of what is known of a habit, with each new chance to show it


def user_folder() -> Path:
    """Where the commands keep the database and look for settings."""
    return Path(os.environ.get("WENZI_USER_DIR") or user_data_path("wenzi", appauthor=False)).expanduser()


class Word(NamedTuple):
    text: str
    reading: str  # sounds, with spaces between them
    weight: float = 0.0  # its count in a list that was imported
    picks: int = 0


class Pin(NamedTuple):
    """What was last picked for some keys."""

    layout: str
    keys: str
    text: str
    reading: str


class Lesson(NamedTuple):
    words: list[Word]  # each was picked once more
    pins: list[Pin]
    habits: Mapping[str, tuple[float, float]]  # how often each showed, and how often it could have


class Contents(NamedTuple):
    state: tuple[int, int]  # the epoch and the revision
    words: list[Word]
    pins: list[Pin]
    habits: dict[str, tuple[float, float]]


Undo = list[tuple[str, tuple[object, ...]]]  # statements


class Store:
    """The file is made when something is first written. Threads must take turns."""

    def __init__(self, folder: Path, wait: float = 10) -> None:
        """`wait` is how many seconds another process may take to finish writing."""
        self.path, self._wait, self._identity = folder / FILE, wait, 0
        self._connection: sqlite3.Connection | None = None
        self.was_damaged = False
        self._has_waiting = bool(self._beside(_WAITING))

    def read(self, since: tuple[int, int] = (0, 0)) -> Contents:
        """What has changed since a state, or everything if the epoch is another. Habits come whole with any change."""
        if self._has_waiting:
            with suppress(WenziError), self._change():  # Any change takes in the lessons that wait.
                pass
        with suppress(DamagedError):
            if self.path.exists():
                with self._transaction("BEGIN") as database:
                    state = database.execute("SELECT epoch, revision FROM state").fetchone()
                    if state == since:
                        return Contents(state, [], [], {})
                    after = (since[1] if state[0] == since[0] else -1,)
                    words = database.execute("SELECT text, reading, weight, picks FROM words WHERE revision > ?", after)
                    pins = database.execute("SELECT layout, keys, text, reading FROM pins WHERE revision > ?", after)
                    habits = {
                        name: (shown, chances) for name, shown, chances in database.execute("SELECT * FROM habits")
                    }
                    return Contents(state, list(map(Word._make, words)), list(map(Pin._make, pins)), habits)
        return Contents((0, 0), [], [], {})

    def add(self, words: Iterable[Word]) -> None:
        """All or none. A word that is there takes the new weight, and keeps its picks if they are more."""
        with self._change() as (database, revision):
            database.executemany(
                """INSERT INTO words VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
                SET weight = excluded.weight, picks = max(picks, excluded.picks), revision = excluded.revision""",
                ((*word, revision) for word in words),
            )
            if database.execute("SELECT count(*) FROM words").fetchone()[0] > MAX_USER_WORDS:
                raise WenziError(f"{self.path}: would pass the limit of {MAX_USER_WORDS:,} words; import fewer")

    def learn(self, lesson: Lesson) -> Undo:
        """A lesson that has to wait cannot be undone."""
        try:
            with self._change() as (database, revision):
                return _write_lesson(database, revision, lesson)
        except BusyError:
            name = f"{FILE}.{_WAITING}-{time.time_ns():020}-{os.urandom(2).hex()}"
            write_blocks(self.path.with_name(name), [json.dumps(lesson).encode()], private=True)
            self._has_waiting = True
            return []

    def undo(self, statements: Undo) -> None:
        with self._change(removing=True) as (database, _):
            for statement in statements:
                database.execute(*statement)

    def forget(self, text: str) -> int:
        """One word, and the picks that hold it. Returns how many there were."""
        with self._change(removing=True) as (database, _):
            count = database.execute("DELETE FROM words WHERE text = ?", (text,)).rowcount
            count += database.execute("DELETE FROM pins WHERE instr(text, ?)", (text,)).rowcount
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # This leaves no copy in the log.
        return count

    def forget_all(self) -> None:
        """No copy stays in the database, in its log, or in any file beside it."""
        with suppress(DamagedError):
            if self.path.exists():
                self._erase()
        for path in [*self._beside(_DAMAGED), *self._beside(_WAITING)]:
            path.unlink(missing_ok=True)

    def _erase(self) -> None:
        with self._change(removing=True) as (database, _):
            for table in ("words", "pins", "habits"):
                database.execute(f"DELETE FROM {table}")
        with self._transaction("VACUUM") as database:
            is_blocked, _, _ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if is_blocked:
            raise BusyError(f"{self.path}: another program is reading it, so a copy stays; try again when that is done")

    def _beside(self, kind: str) -> list[Path]:
        """The oldest first."""
        return sorted(self.path.parent.glob(f"{FILE}.{kind}-*"))

    @contextmanager
    def _change(self, removing: bool = False) -> Iterator[tuple[sqlite3.Connection, int]]:
        """A transaction and its revision. Lessons that wait go first. The lock lets one process at them."""
        with self._transaction("BEGIN IMMEDIATE") as database:
            database.execute("UPDATE state SET epoch = epoch + ?, revision = revision + 1", (removing,))
            [revision] = database.execute("SELECT revision FROM state").fetchone()
            waiting = self._beside(_WAITING)
            for path in waiting:
                with suppress(ValueError, FileNotFoundError):  # One damaged lesson must not stop all learning.
                    words, pins, habits = json.loads(path.read_bytes())
                    lesson = Lesson([Word(*word) for word in words], [Pin(*pin) for pin in pins], habits)
                    _write_lesson(database, revision, lesson)
            yield database, revision
            for path in waiting:
                path.unlink(missing_ok=True)
        self._has_waiting = False

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        try:
            with self._connect() as database:
                database.execute(begin)
                yield database
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 255
            if code == sqlite3.SQLITE_BUSY:
                raise BusyError(f"{self.path}: another program is writing to it; try again when that is done") from None
            if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                raise DamagedError(self._set_aside()) from None
            raise WenziError(f"{self.path}: {error}; free the disk, or let this program write there") from None

    def _connect(self) -> sqlite3.Connection:
        """Anew if another process has put another file in this one's place."""
        if self._connection and self.path.exists() and self.path.stat().st_ino == self._identity:
            return self._connection
        self._close()
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if not self.path.exists():  # SQLite gives its log the file's permissions
            self.path.touch(0o600)
        self._identity = self.path.stat().st_ino
        database = self._connection = sqlite3.connect(
            self.path, self._wait, isolation_level=None, check_same_thread=False
        )
        try:
            self._prepare(database)
        except BaseException:
            self._close()
            raise
        return database

    def _prepare(self, database: sqlite3.Connection) -> None:
        database.executescript("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON")
        if not database.execute("PRAGMA user_version").fetchone()[0]:
            with database:
                database.execute("BEGIN IMMEDIATE")
                for statement in [] if database.execute("PRAGMA user_version").fetchone()[0] else _SCHEMA.split(";"):
                    database.execute(statement)
        if (version := database.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
            raise WenziError(f"{self.path}: format {version} is from a later Wenzi; upgrade to open it")
        with suppress(
            sqlite3.OperationalError
        ):  # another process is making the same change, or the folder is read-only
            database.execute("PRAGMA journal_mode = WAL")

    def _close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _set_aside(self) -> str:
        aside = self.path.with_name(f"{FILE}.{_DAMAGED}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}")
        self._close()
        self.was_damaged = True
        for suffix in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
        logging.getLogger("wenzi").warning(
            f"wenzi: {self.path} was damaged, and is kept as {aside}; starting a new one"
        )
        return f"{self.path}: was damaged, so nothing was changed; try again"


def _write_lesson(database: sqlite3.Connection, revision: int, lesson: Lesson) -> Undo:
    undo: Undo = []

    def remember(table: str, key: str, values: tuple[object, ...]) -> tuple[float, ...]:
        """Note how to restore a row. Returns its fields after the key, or zeros if there is no such row."""
        row = database.execute(f"SELECT * FROM {table} WHERE {key}", values).fetchone()
        if not row:
            undo.insert(0, (f"DELETE FROM {table} WHERE {key}", values))
            return 0, 0
        undo.insert(0, (f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row))
        return tuple(row[len(values) :])

    for text, reading, _, _ in lesson.words:
        weight, picks, *_ = remember("words", "text = ? AND reading = ?", (text, reading))
        database.execute("REPLACE INTO words VALUES (?, ?, ?, ?, ?)", (text, reading, weight, picks + 1, revision))
    for pin in lesson.pins:
        remember("pins", "layout = ? AND keys = ?", pin[:2])
        database.execute("REPLACE INTO pins VALUES (?, ?, ?, ?, ?)", (*pin, revision))
    for name, (shown, chances) in lesson.habits.items():
        old_shown, old_chances = remember("habits", "name = ?", (name,))
        fading = _FADING**chances
        sums = old_shown * fading + shown, old_chances * fading + chances
        database.execute("REPLACE INTO habits VALUES (?, ?, ?)", (name, *sums))
    return undo


class BusyError(WenziError):
    """Another process holds the file."""


class DamagedError(WenziError):
    """The file has been set aside."""
