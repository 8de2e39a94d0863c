"""A lexicon with the words that were added to it: arrays for the search, and strings for everything else."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wenzi.lexicon.additions import Additions, add, with_room
from wenzi.lexicon.index import words_of
from wenzi.lexicon.table import Lexicon, child
from wenzi.lm.stored import Stored


class NewWord(NamedTuple):
    text: str
    reading: str  # sounds, with spaces between them
    mass: float  # as in `Additions`
    whole: float


class Dictionary:
    def __init__(self, lexicon: Lexicon, model: Stored) -> None:
        self._lexicon, self._model, self._stored = lexicon, model, len(lexicon.entries.words)
        self.sounds = lexicon.sounds
        self.words, self.frequencies = words_of(lexicon, model.trie)
        self._bounds, self._added = lexicon.entries.text_bounds.data, dict[int, str]()

    def is_added(self, entry: int) -> bool:
        return entry >= self._stored

    def text(self, entry: int) -> str:
        """Empty for an entry that leaves the input as it is."""
        if entry < self._stored:
            return self._lexicon.text[self._bounds[entry] : self._bounds[entry + 1]]
        entries = self.words.entries
        return entries.text[entries.text_bounds[entry] : entries.text_bounds[entry + 1]].tobytes().decode("utf-32-le")

    def reading(self, entry: int) -> str:
        if entry >= self._stored:
            return self._added.get(entry, "")
        readings, sounds = self._lexicon.readings, []
        node = bisect_right(readings.entry_bounds.data, entry) - 1
        while node:
            sounds.append(self._lexicon.alphabet[readings.sounds[node]])
            node = bisect_right(readings.child_bounds.data, node) - 1
        return " ".join(reversed(sounds))

    def role(self, entry: int) -> int:
        """Of an entry in a language without tones: how it joins its neighbours."""
        return int(self._lexicon.readings.tones[entry]) if entry < self._stored else 0

    def readings(self, text: str) -> list[str]:
        """Of a stored word, likeliest first."""
        return [self.reading(entry) for entry in self._entries.get(text, [])]

    def gain(self, entry: int) -> float:
        """What being added does to an entry's log10 probability. A new word is set against the rarest stored."""
        readings, costs, node = self._lexicon.readings, self.words.entries.costs, 0
        for sound in self.reading(entry).split():
            if not (node := child(readings, node, self.sounds[sound])):
                break
        stored = range(*readings.entry_bounds[node : node + 2])
        twins = (costs[twin] for twin in stored if self.text(twin) == self.text(entry))
        return float(next(twins, self._rarest) - costs[entry])

    def plus(self, new: Sequence[NewWord]) -> "Dictionary":
        """With more words, or new masses. Only a dictionary to which nothing was added is sure to stay as it is."""
        numbers = {sound: number for number, sound in enumerate(self._lexicon.alphabet)}
        known = [(word, sounds) for word in new if None not in (sounds := list(map(numbers.get, word.reading.split())))]
        if not known:
            return self
        texts, readings, masses, wholes = zip(*(word for word, _ in known), strict=True)
        more = Additions(
            np.array([sound for _, sounds in known for sound in sounds], np.int64),
            np.cumsum([0, *(len(sounds) for _, sounds in known)]),
            np.frombuffer("".join(texts).encode("utf-32-le"), np.int32),
            np.cumsum([0, *map(len, texts)]),
            np.array(masses),
            np.array(wholes),
        )
        larger = copy(self)
        larger.words = with_room(self.words, more)
        larger._added = self._added if larger.words is self.words else dict(self._added)
        entries = add(larger.words, self._model.trie, more, self._model.vocabulary.find("<word>"))
        larger._added.update(zip(entries.tolist(), readings, strict=True))
        return larger

    @cached_property
    def _rarest(self) -> float:
        entries = self._lexicon.entries
        return float(entries.costs[entries.words == self._model.vocabulary.find("<word>")].max(initial=0))

    @cached_property
    def _entries(self) -> dict[str, list[int]]:
        entries = defaultdict(list)
        for entry in np.argsort(self._lexicon.entries.costs, kind="stable").tolist():
            entries[self.text(entry)].append(entry)
        return entries
