"""The reading of a user's word: from pinyin however it is written, or else from the lexicon."""

from collections.abc import Iterator
from itertools import islice

from wenzi.channels.pinyin.keys import read_keys
from wenzi.channels.pinyin.layouts import Layout
from wenzi.channels.typing.links import JOINER
from wenzi.lexicon.dictionary import Dictionary


class Reader:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary, self._layout = dictionary, Layout("pinyin")
        syllables = filter(str.isalpha, dictionary.sounds)
        self._syllables = {spelling: each for each in syllables for spelling in self._layout.spellings(each)}

    def parse(self, text: str, pinyin: str) -> str:
        """Where the letters split in several ways, the one that suits the text. Empty if they are not pinyin."""
        parts = pinyin.replace("'", " ").split()
        if len(parts) == len(text) and all(part in self._syllables for part in parts):
            return " ".join([self._syllables[part] for part in parts])

        def misfit(split: tuple[str, ...]) -> tuple[int, int]:
            pairs = zip(text, split, strict=False)
            return abs(len(split) - len(text)), sum(
                sound not in self._dictionary.readings(each) for each, sound in pairs
            )

        symbols = read_keys(" ".join(parts), self._layout, self._syllables).symbols
        splits = list(islice(self._splits(symbols, set()), 200))
        return " ".join(min(splits, key=misfit) if len(splits) > 1 else splits[0] if splits else ())

    def guess(self, text: str) -> str:
        """By the longest words that the lexicon has. Empty if it lacks a character."""
        readings = []
        while text:
            size = next((size for size in range(len(text), 0, -1) if self._dictionary.readings(text[:size])), 0)
            if not size:
                return ""
            readings.append(self._dictionary.readings(text[:size])[0])
            text = text[size:]
        return " ".join(readings)

    def _splits(self, symbols: str, dead_ends: set[str]) -> Iterator[tuple[str, ...]]:
        symbols, found = symbols.lstrip(JOINER), False
        if not symbols:
            yield ()
        for size in range(0 if symbols in dead_ends else min(len(symbols), 6), 0, -1):
            for rest in self._splits(symbols[size:], dead_ends) if symbols[:size] in self._syllables else ():
                found = True
                yield (self._syllables[symbols[:size]], *rest)
        if not found:
            dead_ends.add(symbols)
