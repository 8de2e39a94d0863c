"""Keeps the pipeline in step with the user's database, and turns counts there into probabilities."""

import logging
import math
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock

from wenzi.channels.typing.channel import TypingChannel
from wenzi.core.errors import WenziError
from wenzi.lexicon.dictionary import Dictionary, NewWord
from wenzi.text.script import Script
from wenzi.user.simplified import Simplifier, simplified_forms
from wenzi.user.store import BusyError, DamagedError, Lesson, Pin, Store, Undo, Word

_PICKED_WORD_MASS, _PICKED_CHARACTER_MASS = 5e-6, 1e-6  # A first pick adds this much probability.
_IMPORTED_MASS, _MOST_IMPORTED_MASS = 1e-6, 1e-4
_IMPORTED_WHOLE_MASS, _PICKED_WHOLE_MASS = 1e-5, 1e-4  # These count when the word is the whole input.
_WAIT = 0.1  # After so many seconds, a lesson is put off until the database is free.
_RATES = (0.0, 0.05, 0.2, 0.5, 0.8)  # A habit's rate is rounded down to one of these, so that costs seldom change.
_MOST_LONGER_PINS = 3


class Memory:
    """With no folder it holds nothing. Typing goes on whatever becomes of the database. Threads may share it."""

    def __init__(self, stock: Dictionary, channel: TypingChannel, script: Script, folder: Path | None) -> None:
        self.stock, self.channel, self.script = stock, channel, script
        self.layout = channel.name if script.is_simplified else f"{channel.name}/{script.name}"  # Pins are kept by it.
        self._dictionary = stock
        self._store = Store(folder, _WAIT) if folder else None
        self._lock = RLock()
        self._state = (0, 0)
        self._pins: dict[str, Pin] = {}
        self._sorted_keys: list[str] = []  # The pins' keys are sorted only when that is needed.
        self._rates: dict[str, float] = {}
        self._simplifier = Simplifier()
        self._has_warned = self._is_warm = False
        if self._store:
            with suppress(BusyError):
                self._read(self._store)

    @property
    def dictionary(self) -> Dictionary:
        """The model's words and the user's. It is replaced whenever those change."""
        return self._dictionary

    @property
    def learns(self) -> bool:
        return self._store is not None

    def warm_up(self) -> None:
        """Load or compile the code that learns. That copies the lexicon, so it is done once for all sessions."""
        if self._store and not self._is_warm:
            self.stock.plus([NewWord("a", next(iter(self.stock.sounds)), 1.0, 1.0)])
            self.channel.align("", [])
            self._is_warm = True

    def pinned(self, keys: str) -> Pin | None:
        """What was last picked for these keys."""
        return self._pins.get(self.channel.usual_form(keys)) if self._pins else None

    def pinned_after(self, start: str) -> list[Pin]:
        """A few picks for longer keys that begin so."""
        with self._lock:
            self._sorted_keys = self._sorted_keys or sorted(self._pins)
            first = bisect_right(self._sorted_keys, start)
            following = self._sorted_keys[first : first + _MOST_LONGER_PINS]
            return [self._pins[keys] for keys in following if start and keys.startswith(start)]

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

    def undo(self, undo: Undo) -> bool:
        """Returns whether it was done, as it is not while another program writes."""
        if self._store:
            with self._using(self._store) as store:
                store.undo(undo)
                return True
        return False

    def forget(self, texts: set[str]) -> None:
        if self._store:
            with self._using(self._store) as store:
                for text in texts | self._simplifier.originals(texts):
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
        is_whole = contents.state[0] != self._state[0]  # In a new epoch, the contents are all that there is.
        self._state = contents.state

        words = self._in_own_script(contents.words, is_whole, store)
        self._dictionary = (self.stock if is_whole else self._dictionary).plus(list(map(_weigh, words)))
        if is_whole:
            self._pins = {}
        if is_whole or contents.pins:
            self._sorted_keys = []
        self._pins.update((pin.keys, pin) for pin in contents.pins if pin.layout == self.layout)
        rates = {name: rate for name, counts in contents.habits.items() if (rate := _rate(*counts))}
        if rates != self._rates:
            self._rates = rates
            self.channel.expect(rates)

    def _in_own_script(self, words: list[Word], is_whole: bool, store: Store) -> list[Word]:
        """A traditional script writes the words itself, so only the simplified one needs this."""
        if self.script.name != "simplified":
            return words
        if is_whole:
            return self._simplifier.start(words)
        if simplified_forms(words):  # A word that was just imported may join one that was read before.
            return self._simplifier.start(store.read().words)
        return self._simplifier.more(words)


def _weigh(word: Word) -> NewWord:
    """In a sentence, a weight counts for little, as lists differ in scale. Typed alone, a heavy word comes first."""
    is_character = len(word.text) == 1
    picked = (_PICKED_CHARACTER_MASS if is_character else _PICKED_WORD_MASS) * math.sqrt(word.picks)
    imported = min(_IMPORTED_MASS * math.sqrt(max(word.weight, 0.01)), _MOST_IMPORTED_MASS)
    whole = _IMPORTED_WHOLE_MASS * word.weight**1.5
    if word.picks and not is_character:
        whole += _PICKED_WHOLE_MASS
    return NewWord(word.text, word.reading, picked + imported, whole)


def _rate(shown: float, chances: float) -> float:
    """Showing a habit once is no evidence of an accent."""
    return max(rate for rate in _RATES if rate <= max(shown - 1, 0) / (chances + 3))
