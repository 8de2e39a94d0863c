"""The file of the user's database, which several processes may have open. `tables.py` has what is in it.

While another process is writing, a lesson waits in a file beside the database, so that it outlasts its own process.
"""

import json
import logging
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from wenzi.core.errors import WenziError
from wenzi.core.limits import MAX_USER_WORDS
from wenzi.text.outputs import write_blocks
from wenzi.user import tables
from wenzi.user.history import Seen
from wenzi.user.tables import Contents, Lesson, State, Undo, Word

FILE = "user.db"
_WAITING, _DAMAGED = "waiting", "damaged"  # These name the files that may lie beside the database.


def user_folder() -> Path:
    """Where the commands keep the database and look for settings."""
    return Path(os.environ.get("WENZI_USER_DIR") or user_data_path("wenzi", appauthor=False)).expanduser()


class Store:
    """The file is made when something is first written. Threads must take turns."""

    def __init__(self, folder: Path, wait: float = 10) -> None:
        """`wait` is how many seconds another process may take to finish writing."""
        self.path, self._wait, self._identity = folder / FILE, wait, 0
        self._connection: sqlite3.Connection | None = None
        self.was_damaged = False
        self._has_waiting = bool(self._beside(_WAITING))

    def read(self, since: State = tables.NO_STATE) -> Contents:
        """What has changed since a state, or everything if the epoch is another. Habits come whole with any change."""
        if self._has_waiting:
            with suppress(WenziError), self._change():  # Any change takes in the lessons that wait.
                pass
        with suppress(DamagedError):
            if self.path.exists():
                with self._transaction("BEGIN") as database:
                    return tables.read(database, since)
        return Contents()

    def read_history(self) -> list[Seen]:
        with self._transaction("BEGIN") as database:
            return tables.read_history(database)

    def read_idle(self) -> set[tuple[str, str]]:
        with self._transaction("BEGIN") as database:
            return tables.read_idle(database)

    def add(self, words: Iterable[Word], learned: Iterable[Contents] = ()) -> None:
        """Import words, and the rest of what any exports held. It is all or none."""
        with self._change(is_new_epoch=True) as (database, revision):
            if tables.add_words(database, revision, words) > MAX_USER_WORDS:
                raise WenziError(f"{self.path}: would pass the limit of {MAX_USER_WORDS:,} words; import fewer")
            for contents in learned:
                tables.add_learned(database, contents)

    def learn(self, lesson: Lesson) -> Undo:
        """A lesson that has to wait cannot be undone."""
        try:
            with self._change() as (database, revision):
                return tables.write_lesson(database, revision, lesson)
        except BusyError:
            name = f"{FILE}.{_WAITING}-{time.time_ns():020}-{os.urandom(2).hex()}"
            write_blocks(self.path.with_name(name), [json.dumps(lesson, default=dict).encode()], private=True)
            self._has_waiting = True
            return Undo()

    def undo(self, lessons: Sequence[Undo]) -> None:
        with self._change() as (database, _):
            tables.take_back(database, lessons)

    def forget(self, text: str) -> bool:
        """One word, the picks that hold it, and its traces in the history. Returns whether it was known."""
        with self._change(is_new_epoch=True) as (database, _):
            was_known = tables.forget(database, text)
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # This leaves no copy in the log.
        return was_known

    def forget_all(self) -> None:
        """No copy stays in the database, in its log, or in any file beside it."""
        with suppress(DamagedError):
            if self.path.exists():
                self._erase()
        for path in [*self._beside(_DAMAGED), *self._beside(_WAITING)]:
            path.unlink(missing_ok=True)

    def _erase(self) -> None:
        with self._change(is_new_epoch=True) as (database, _):
            tables.erase(database)
        with self._transaction("VACUUM") as database:
            is_blocked, _, _ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if is_blocked:
            raise BusyError(f"{self.path}: another program is reading it, so a copy stays; try again when that is done")

    def _beside(self, kind: str) -> list[Path]:
        """The oldest first."""
        return sorted(self.path.parent.glob(f"{FILE}.{kind}-*"))

    @contextmanager
    def _change(self, is_new_epoch: bool = False) -> Iterator[tuple[sqlite3.Connection, int]]:
        """A transaction and its revision. Lessons that wait go first. The lock lets one process at them."""
        with self._transaction("BEGIN IMMEDIATE") as database:
            database.execute("UPDATE state SET epoch = epoch + ?, revision = revision + 1", (is_new_epoch,))
            [revision] = database.execute("SELECT revision FROM state").fetchone()
            waiting = self._beside(_WAITING)
            for path in waiting:
                with suppress(ValueError, FileNotFoundError):  # One damaged lesson must not stop all learning.
                    tables.write_lesson(database, revision, Lesson.of_json(path.read_bytes()))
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
        self.close()
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if not self.path.exists():  # SQLite gives its log the file's permissions
            self.path.touch(0o600)
        self._identity = self.path.stat().st_ino
        database = self._connection = sqlite3.connect(
            self.path, timeout=self._wait, isolation_level=None, check_same_thread=False
        )
        try:
            self._prepare(database)
        except BaseException:
            self.close()
            raise
        return database

    def _prepare(self, database: sqlite3.Connection) -> None:
        database.executescript("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON")
        if tables.version_of(database) < tables.VERSION:
            with database:
                database.execute("BEGIN IMMEDIATE")
                tables.migrate(database)
        if (version := tables.version_of(database)) > tables.VERSION:
            raise WenziError(f"{self.path}: format {version} is from a later Wenzi; upgrade to open it")
        # Another process may be making the same change, or the folder may be read-only.
        with suppress(sqlite3.OperationalError):
            database.execute("PRAGMA journal_mode = WAL")

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _set_aside(self) -> str:
        aside = self.path.with_name(f"{FILE}.{_DAMAGED}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}")
        self.close()
        self.was_damaged = True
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
