"""Keeps the pipeline in step with the user's database."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock

from wenzi.channels.typing.channel import TypingChannel
from wenzi.core.errors import WenziError
from wenzi.lexicon.dictionary import Dictionary, NewWord
from wenzi.text.script import Script
from wenzi.user import tables
from wenzi.user.history import History, Seen
from wenzi.user.phrases import Phrases
from wenzi.user.pins import Pin, Pins
from wenzi.user.readings import is_code
from wenzi.user.respelling import Respeller
from wenzi.user.store import BusyError, DamagedError, Store
from wenzi.user.tables import NO_STATE, Contents, Lesson, Undo, Word
from wenzi.user.weighing import Learning, as_imported, conjugated, weigh

_WAIT = 0.1  # After so many seconds, a lesson is put off until the database is free.
_RATES = (0.0, 0.05, 0.2, 0.5, 0.8)  # A habit's rate is rounded down to one of these, so that costs seldom change.


class Memory:
    """With no folder it holds nothing. Typing goes on whatever becomes of the database. Threads may share it."""

    def __init__(
        self,
        stock: Dictionary,
        channel: TypingChannel,
        script: Script,
        learning: Learning,
        lang: str,
        folder: Path | None,
    ) -> None:
        self.learning, self.lang = learning, lang
        self.stock, self.channel, self.script = stock, channel, script
        self.layout = channel.name if script.is_simplified else f"{channel.name}/{script.name}"  # Pins are kept by it.
        self._dictionary = stock
        self._store = Store(folder, _WAIT) if folder else None
        self._lock = RLock()
        self._state = NO_STATE
        self._pins, self._history = Pins(), History.of([], 0, learning.history)
        self._phrases = Phrases(lang)
        self._imported_count = 0
        self._rates: dict[str, float] = {}
        self._respeller = Respeller(stock, script, learning.reading_prefix)
        self._has_warned = self._is_warm = False
        if self._store:
            with suppress(BusyError):
                self._read(self._store)

    @property
    def dictionary(self) -> Dictionary:
        """The model's words and the user's. It is replaced whenever those change."""
        return self._dictionary

    @property
    def history(self) -> History:
        return self._history

    @property
    def phrases(self) -> Phrases:
        return self._phrases

    @property
    def has_forms(self) -> bool:
        """Whether any pick was of a date or a number."""
        return self._pins.has_forms

    @property
    def learns(self) -> bool:
        return self._store is not None

    def warm_up(self) -> None:
        """Load or compile the code that learns. That copies the lexicon, so it is done once for all sessions."""
        if self._store and not self._is_warm:
            self.stock.plus([NewWord("a", next(iter(self.stock.sounds)), 1.0, 1.0, 1.0)])
            History.of([Seen("a", 1.0, 0)], 0, self.learning.history).holds("a")
            self.channel.align("", [])
            self._is_warm = True

    def pinned(self, keys: str, context: str, lead_of: Callable[[str], str]) -> Pin | None:
        """The pick that wins outright for these keys after this context."""
        return self._pins.winner(self.channel.usual_form(keys), context, lead_of) if self._pins else None

    def pinned_after(self, start: str) -> list[Pin]:
        """A few picks for longer keys that begin so."""
        with self._lock:
            return self._pins.longer_than(start)

    def close(self) -> None:
        """Let go of the database until it is next used, as Windows cannot remove a file that is open."""
        if self._store:
            with self._lock:
                self._store.close()

    def refresh(self) -> None:
        """Take in what other processes have written."""
        if self._store:
            with self._using(self._store):
                pass

    def learn(self, lesson: Lesson) -> Undo:
        if self._store:
            with self._using(self._store) as store:
                return store.learn(lesson._replace(words=list(map(self._respeller.stored, lesson.words))))
        return Undo()

    def undo(self, lessons: Sequence[Undo]) -> bool:
        """Returns whether it was done, as it is not while another program writes."""
        if self._store:
            with self._using(self._store) as store:
                store.undo(lessons)
                return True
        return False

    def forget(self, texts: set[str]) -> None:
        if self._store:
            with self._using(self._store) as store:
                for text in texts | self._respeller.originals(texts):
                    store.forget(text)

    @contextmanager
    def _using(self, store: Store) -> Iterator[Store]:
        """Afterwards, all changes are taken in. A fault of the database is reported once, and never raised."""
        with self._lock:
            try:
                yield store
                self._read(store)
            except (DamagedError, BusyError):
                pass
            except (WenziError, OSError) as error:
                if not self._has_warned:
                    logging.getLogger("wenzi").warning(f"wenzi: nothing is being learned: {error}")
                    self._has_warned = True

    def _read(self, store: Store) -> None:
        contents = store.read(self._state)
        if contents.state == self._state:
            return
        is_whole = contents.state.epoch != self._state.epoch  # In a new epoch, the contents are all that there is.
        self._state = contents.state

        if is_whole:
            self._take_whole(contents, store)
        else:
            self._take_changes(contents, store)

        rates = {name: rate for name, counts in contents.habits.items() if (rate := _rate(*counts))}
        if rates != self._rates:
            self._rates = rates
            self.channel.expect(rates)

    def _take_whole(self, contents: Contents, store: Store) -> None:
        self._phrases = Phrases(self.lang, contents.words)
        words = self._respeller.offered(contents.words)
        idle = store.read_idle() if contents.state.revision > tables.IDLE else set()
        idle_words = set(self._respeller.offered([word for word in contents.words if word[:2] in idle] if idle else []))
        words = [as_imported(word) if word in idle_words else word for word in words]
        self._imported_count = sum(1 for word in words if not word.picks and not is_code(word.reading))
        self._pins = Pins(self._own_pins(contents))
        self._dictionary = self.stock.plus(self._weighed(words))
        self._history = History.of(contents.history, contents.state.clock, self.learning.history)

    def _take_changes(self, contents: Contents, store: Store) -> None:
        self._pins.add(self._own_pins(contents))
        self._phrases.add(contents.words)
        self._dictionary = self._dictionary.plus(self._weighed(self._respeller.offered(contents.words)))
        if self._history.has_room_for(contents.history):
            self._history.update(contents.history, contents.state.clock)
        else:  # Reading it anew also leaves out the strings that have been dropped.
            self._history = History.of(store.read_history(), contents.state.clock, self.learning.history)

    def _own_pins(self, contents: Contents) -> list[Pin]:
        return [pin for pin in contents.pins if pin.layout == self.layout]

    def _weighed(self, words: Sequence[Word]) -> list[NewWord]:
        """Stems come first, so that one that was also picked keeps its class."""
        weighed = [weigh(word, self.learning, self._imported_count, self._respeller.rival_of(word)) for word in words]
        stems = [stem for word in weighed if is_code(word.reading) for stem in conjugated(word)]
        return stems + weighed


def _rate(shown: float, chances: float) -> float:
    """Showing a habit once is no evidence of an accent."""
    return max(rate for rate in _RATES if rate <= max(shown - 1, 0) / (chances + 3))
