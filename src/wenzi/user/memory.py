"""Keeps a converter in step with the user's database, and turns counts there into probabilities."""

import logging
import math
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock

from wenzi.core.errors import WenziError
from wenzi.lexicon.dictionary import NewWord
from wenzi.pipeline.converter import Converter
from wenzi.user.simplified import Simplifier, simplified_forms
from wenzi.user.store import BusyError, DamagedError, Lesson, Pin, Store, Undo, Word

_PICKED, _PICKED_CHARACTER = 5e-6, 1e-6  # the probability that a first pick adds
_IMPORTED, _MOST_IMPORTED = 1e-6, 1e-4
_WHOLE, _WHOLE_PICKED = 1e-5, 1e-4
_WAIT = 0.1  # seconds, after which a lesson is put off until the database is free
_RATES = (0.0, 0.05, 0.2, 0.5, 0.8)  # a habit's rate is rounded down to one, so that costs are seldom worked out anew


class Memory:
    """With no folder it holds nothing. Typing goes on whatever becomes of the database. Threads may share it."""

    def __init__(self, converter: Converter, folder: Path | None) -> None:
        self._converter, self._store, self._lock = converter, folder and Store(folder, _WAIT), RLock()
        self._state, self._pins, self._rates = (0, 0), dict[str, Pin](), dict[str, float]()
        self._sorted, self._warned, self._is_warm = list[str](), False, False
        self._simplifier = Simplifier()
        if self._store:
            with suppress(BusyError):
                self._read(self._store)

    @property
    def learns(self) -> bool:
        return self._store is not None

    def warm_up(self) -> None:
        """Load or compile the code that learns. That copies the lexicon, so it is done once for all sessions."""
        if self._store and not self._is_warm:
            self._converter.stock.plus([NewWord("a", next(iter(self._converter.stock.sounds)), 1.0, 1.0)])
            self._converter.channel.align("", [])
            self._is_warm = True

    def pinned(self, keys: str) -> Pin | None:
        return self._pins.get(self._converter.channel.usual_form(keys)) if self._pins else None

    def pinned_after(self, start: str) -> list[Pin]:
        """A few picks for keys that begin so."""
        with self._lock:
            self._sorted = self._sorted or sorted(self._pins)
            first = bisect_right(self._sorted, start)
            return [self._pins[keys] for keys in self._sorted[first : first + 3] if start and keys.startswith(start)]

    def refresh(self) -> None:
        """Take in what other processes have written."""
        if self._store:
            with self._using(self._store):
                pass

    def learn(self, lesson: Lesson) -> Undo:
        if self._store:
            with self._using(self._store) as store:
                return store.learn(lesson)
        return []

    def undo(self, undo: Undo) -> None:
        if self._store:
            with self._using(self._store) as store:
                store.undo(undo)

    def forget(self, texts: set[str]) -> None:
        if self._store:
            with self._using(self._store) as store:
                for text in texts | self._simplifier.originals(texts):
                    store.forget(text)

    @contextmanager
    def _using(self, store: Store) -> Iterator[Store]:
        """Afterwards, all changes are taken in."""
        with self._lock:
            try:
                yield store
                self._read(store)
            except (WenziError, OSError) as error:
                if not self._warned and not isinstance(error, DamagedError | BusyError):
                    logging.getLogger("wenzi").warning(f"wenzi: nothing is being learned: {error}")
                    self._warned = True

    def _read(self, store: Store) -> None:
        converter, contents = self._converter, store.read(self._state)
        if contents.state == self._state:
            return
        afresh, self._state = contents.state[0] != self._state[0], contents.state
        words = self._in_own_script(contents.words, afresh, store)
        converter.dictionary = (converter.stock if afresh else converter.dictionary).plus(list(map(_weigh, words)))
        self._pins, self._sorted = {} if afresh else self._pins, [] if afresh or contents.pins else self._sorted
        self._pins.update((pin.keys, pin) for pin in contents.pins if pin.layout == converter.name)
        rates = {name: rate for name, counts in contents.habits.items() if (rate := _rate(*counts))}
        if rates != self._rates:
            self._rates = rates
            converter.channel.expect(rates)

    def _in_own_script(self, words: list[Word], afresh: bool, store: Store) -> list[Word]:
        """The converter's script writes words for someone who types traditional characters, so those need nothing."""
        if self._converter.lang != "zh" or not self._converter.script.is_simplified:
            return words
        if afresh:
            return self._simplifier.start(words)
        if simplified_forms(words):  # A word that was just imported may join one that was read before.
            return self._simplifier.start(store.read().words)
        return self._simplifier.more(words)


def _weigh(word: Word) -> NewWord:
    """In a sentence, a weight counts for little, as lists differ in scale. Typed alone, a heavy word comes first."""
    picked = (_PICKED if len(word.text) > 1 else _PICKED_CHARACTER) * math.sqrt(word.picks)
    imported = min(_IMPORTED * math.sqrt(max(word.weight, 0.01)), _MOST_IMPORTED)
    whole = _WHOLE * word.weight**1.5 + _WHOLE_PICKED * (word.picks > 0 and len(word.text) > 1)
    return NewWord(word.text, word.reading, picked + imported, whole)


def _rate(shown: float, chances: float) -> float:
    """Showing a habit once is no evidence of an accent."""
    return max(rate for rate in _RATES if rate <= max(shown - 1, 0) / (chances + 3))
