"""The user's database. It holds strings and no numbers of any model, and several processes may have it open.

Each change stamps its rows with a new revision, so that others read only what is new. Taking a row away starts a new
epoch, and then they read everything.
"""

import logging
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from wenzi.errors import WenziError
from wenzi.limits import MAX_USER_WORDS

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

    def read(self, since: tuple[int, int] = (0, 0)) -> Contents:
        """What has changed since a state, or everything if the epoch is another. Habits come whole with any change."""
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
        undo: Undo = []
        with self._change() as (database, revision):

            def remember(table: str, key: str, values: tuple[object, ...]) -> tuple[float, ...]:
                row = database.execute(f"SELECT * FROM {table} WHERE {key}", values).fetchone()
                restore = f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row or ()))})"
                undo.insert(0, (restore, row) if row else (f"DELETE FROM {table} WHERE {key}", values))
                return row[len(values) :] if row else (0, 0)

            for text, reading, _, _ in lesson.words:
                weight, picks, *_ = remember("words", "text = ? AND reading = ?", (text, reading))
                database.execute(
                    "REPLACE INTO words VALUES (?, ?, ?, ?, ?)", (text, reading, weight, picks + 1, revision)
                )
            for pin in lesson.pins:
                remember("pins", "layout = ? AND keys = ?", pin[:2])
                database.execute("REPLACE INTO pins VALUES (?, ?, ?, ?, ?)", (*pin, revision))
            for name, new in lesson.habits.items():
                sums = [
                    old * _FADING ** new[1] + more
                    for old, more in zip(remember("habits", "name = ?", (name,)), new, strict=True)
                ]
                database.execute("REPLACE INTO habits VALUES (?, ?, ?)", (name, *sums))
        return undo

    def undo(self, statements: Undo) -> None:
        with self._change(removing=True) as (database, _):
            for statement in statements:
                database.execute(*statement)

    def forget(self, text: str | None) -> int:
        """One word and the picks that hold it, or else everything. Returns how many there were."""
        with self._change(removing=True) as (database, _):
            count = database.execute("DELETE FROM words WHERE ?1 IS NULL OR text = ?1", (text,)).rowcount
            count += database.execute("DELETE FROM pins WHERE ?1 IS NULL OR instr(text, ?1)", (text,)).rowcount
            database.execute("DELETE FROM habits WHERE ? IS NULL", (text,))
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # so that no copy stays in the log
        return count

    @contextmanager
    def _change(self, removing: bool = False) -> Iterator[tuple[sqlite3.Connection, int]]:
        with self._transaction("BEGIN IMMEDIATE") as database:
            database.execute("UPDATE state SET epoch = epoch + ?, revision = revision + 1", (removing,))
            yield database, database.execute("SELECT revision FROM state").fetchone()[0]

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
        aside = self.path.with_name(f"{FILE}.damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}")
        self._close()
        for suffix in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
        logging.getLogger("wenzi").warning(
            f"wenzi: {self.path} was damaged, and is kept as {aside}; starting a new one"
        )
        return f"{self.path}: was damaged, so nothing was changed; try again"


class BusyError(WenziError):
    """Another process holds the file."""


class DamagedError(WenziError):
    """The file has been set aside."""
