"""A lexicon with the words that were added to it: an index for the search, and strings for everything else."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array
from wenzi.lexicon.additions import Additions, add, with_room
from wenzi.lexicon.index import index_of
from wenzi.lexicon.table import Lexicon, Role
from wenzi.lm.predict import unigram_logprobs
from wenzi.lm.stored import Stored

_RARE_WORD = "<word>"  # This word of the language model stands for all those that have no n-grams of their own.


class NewWord(NamedTuple):
    """The three probabilities are as in `Additions`."""

    text: str
    reading: str  # These are sounds, with spaces between them.
    mass: float
    floor: float
    whole_floor: float
    word_class: str = _RARE_WORD  # If the language model lacks this class, the word joins the usual one.


class Dictionary:
    def __init__(self, lexicon: Lexicon, language_model: Stored) -> None:
        self._lexicon, self.language_model = lexicon, language_model
        self.sounds = lexicon.sounds
        self.index, self.frequencies = index_of(lexicon, language_model.trie)
        self.stored_size = len(lexicon.entries.words)  # Added entries are numbered on from here.
        self._text_bounds = lexicon.entries.text_bounds.data
        self._sound_numbers = {sound: number for number, sound in enumerate(lexicon.alphabet)}
        self._added_readings: dict[int, str] = {}
        self._classes: dict[str, tuple[int, float]] = {}

    def is_added(self, entry: int) -> bool:
        return entry >= self.stored_size

    def text(self, entry: int) -> str:
        """It is empty for an entry that leaves the input as it is."""
        if entry < self.stored_size:
            return self._lexicon.text[self._text_bounds[entry] : self._text_bounds[entry + 1]]
        entries = self.index.entries
        return entries.text[entries.text_bounds[entry] : entries.text_bounds[entry + 1]].tobytes().decode("utf-32-le")

    def reading(self, entry: int) -> str:
        """Its sounds, with spaces between them."""
        if self.is_added(entry):
            return self._added_readings.get(entry, "")
        readings, sounds = self._lexicon.readings, []
        node = bisect_right(readings.entry_bounds.data, entry) - 1
        while node:
            sounds.append(self._lexicon.alphabet[readings.sounds[node]])
            node = bisect_right(readings.child_bounds.data, node) - 1
        return " ".join(reversed(sounds))

    def role(self, entry: int) -> Role:
        return Role.NONE if self.is_added(entry) else Role(int(self._lexicon.roles[entry]))

    def readings(self, text: str) -> list[str]:
        """The readings of a stored word, likeliest first."""
        return [self.reading(entry) for entry in self._entries_by_text.get(text, [])]

    def likeliest_twin(self, entry: int) -> int:
        """Of the stored entries that have this one's text and word, the one with the commonest reading."""
        words = self._lexicon.entries.words
        return next(twin for twin in self._entries_by_text[self.text(entry)] if words[twin] == words[entry])

    def plus(self, new: Sequence[NewWord]) -> Dictionary:
        """A dictionary with more words, or new masses. Words with a sound that the lexicon lacks are left out.

        The two may share their arrays, so only a dictionary to which nothing was ever added is sure to stay as it is.
        """
        by_class = defaultdict(list)
        for word in new:
            by_class[word.word_class].append(word)
        larger = self
        for word_class, words in by_class.items():
            larger = larger._plus(words, word_class)
        return larger

    def words_read(self, sounds: Sequence[str]) -> dict[str, float]:
        """The texts of the stored words that have this reading, likeliest first, with their unigram probabilities."""
        readings, entries, node = self._lexicon.readings, self._lexicon.entries, 0
        for sound in sounds:
            low, high = readings.child_bounds[node : node + 2]
            number = self._sound_numbers.get(sound, -1)
            node = bisect_left(readings.sounds.data, number, low, high)
            if node == high or readings.sounds[node] != number:
                return {}
        first, stop = readings.entry_bounds[node : node + 2]
        costs = entries.costs[first:stop] - self._unigrams[entries.words[first:stop]]
        found: dict[str, float] = {}
        for entry in np.argsort(costs, kind="stable").tolist():
            found.setdefault(self.text(first + entry), 10 ** -float(costs[entry]))
        return found

    def readings_among(self, texts: Collection[str]) -> dict[str, tuple[float, str]]:
        """For those of a few texts that are stored words, the unigram cost and the sounds of the likeliest entry."""
        entries, found = self._lexicon.entries, self._lexicon.entries_among(texts)
        costs = [(float(entries.costs[entry] - self._unigrams[entries.words[entry]]), entry) for entry, _ in found]
        return {self.text(entry): (cost, self.reading(entry)) for cost, entry in sorted(costs, reverse=True)}

    def spellings_of_words(self) -> list[tuple[str, int]]:
        """The text and the word of each stored entry that is no member of a class. The likeliest come last."""
        entries = self._lexicon.entries
        is_class = np.array([word.startswith("<") for word in self.language_model.vocabulary.words])
        own = np.flatnonzero(~is_class[entries.words])
        own = own[np.argsort(self._unigrams[entries.words[own]] - entries.costs[own], kind="stable")]
        return list(zip(map(self.text, own.tolist()), entries.words[own].tolist(), strict=True))

    def _plus(self, new: Sequence[NewWord], word_class: str) -> Dictionary:
        spelled = ((word, list(map(self._sound_numbers.get, word.reading.split()))) for word in new)
        known = [(word, sounds) for word, sounds in spelled if None not in sounds]
        if not known:
            return self
        texts, readings, masses, floors, whole_floors, _ = zip(*(word for word, _ in known), strict=True)
        more = Additions(
            np.array([sound for _, sounds in known for sound in sounds], np.int64),
            np.cumsum([0, *(len(sounds) for _, sounds in known)]),
            np.frombuffer("".join(texts).encode("utf-32-le"), np.int32),
            np.cumsum([0, *map(len, texts)]),
            np.array(masses),
            np.array(floors),
            np.array(whole_floors),
        )
        rare_class = self._class_named(word_class)
        larger = copy(self)
        larger.index = with_room(self.index, more)
        if larger.index is not self.index:
            larger._added_readings = dict(self._added_readings)
        entries = add(larger.index, self.language_model.trie, more, *rare_class)
        larger._added_readings.update(zip(entries.tolist(), readings, strict=True))
        return larger

    def _class_named(self, name: str) -> tuple[int, float]:
        """The class that a new word joins, and the cost of its rarest stored member."""
        if name not in self._classes:
            entries, vocabulary = self._lexicon.entries, self.language_model.vocabulary
            word = vocabulary.find(name if name in vocabulary.numbers else _RARE_WORD)
            self._classes[name] = word, float(entries.costs[entries.words == word].max(initial=0))
        return self._classes[name]

    @cached_property
    def _unigrams(self) -> Array:
        return unigram_logprobs(self.language_model.trie)

    @cached_property
    def _entries_by_text(self) -> dict[str, list[int]]:
        entries = defaultdict(list)
        for entry in np.argsort(self._lexicon.entries.costs, kind="stable").tolist():
            entries[self.text(entry)].append(entry)
        return entries
