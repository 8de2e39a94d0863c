"""The typing channel for Mandarin, in full pinyin, Shuangpin or Zhuyin.

It gives the general typing model what is particular to pinyin: variants from `accents`, and symbols from `keys`.
"""

from collections.abc import Iterator, Mapping, Sequence

from wenzi.channels.pinyin.accents import variants
from wenzi.channels.pinyin.cutting import best_cuts
from wenzi.channels.pinyin.keys import read_keys
from wenzi.channels.pinyin.layouts import Layout
from wenzi.channels.typing.channel import Keys, TypingChannel
from wenzi.channels.typing.styles import Styles
from wenzi.channels.typing.variants import Variant
from wenzi.core.compiled import Array

_LONGEST_SYLLABLE = len("'zhuang")
_LONGEST_IN_LAYOUT = 3  # No syllable takes more keys in Shuangpin or Zhuyin.
_KEYS_PER_FULL_SYLLABLE = 3.2
_BARE_VOWEL_COST = 1.0


class PinyinChannel(TypingChannel):
    """Turns keys into every sequence of syllables that they may have been meant for."""

    def __init__(self, sounds: Mapping[str, int], frequencies: Array, layout: Layout, styles: Styles) -> None:
        self.layout = layout
        self.name = layout.name
        self.syllable_keys = layout.keys
        if layout.is_full_pinyin:
            self.keys_per_sound = _KEYS_PER_FULL_SYLLABLE
        syllables = {name: sound for name, sound in sounds.items() if name.isalpha()}
        commonest_last = sorted(syllables, key=lambda syllable: frequencies[syllables[syllable]])
        self._exact_spellings = {spelling: each for each in commonest_last for spelling in layout.spellings(each)}
        self._whole_syllables = self._exact_spellings.keys() - {"r"}  # That is only a suffix.
        self._beginnings = {spelling[:size] for spelling in self._exact_spellings for size in range(len(spelling))}
        super().__init__(sounds, syllables, frequencies, styles)

    def variants(self, sounds: Mapping[str, int]) -> Iterator[Variant]:
        return variants(self.layout, sounds)

    def read(self, typed: str) -> Keys:
        return read_keys(typed, self.layout, self._exact_spellings)

    def usual_form(self, typed: str) -> str:
        if self.layout.is_full_pinyin:
            return typed.replace(" ", "'").rstrip("'")
        return typed.translate(self.layout.to_keys)

    def is_spelled(self, typed: str, may_go_on: bool = False) -> bool:
        boundaries = {0}  # These are the positions that whole syllables can reach.
        for end in range(1, len(typed) + 1):
            starts = boundaries.intersection(range(end - _LONGEST_SYLLABLE, end))
            if any(typed[start:end].lstrip("'") in self._whole_syllables for start in starts):
                boundaries.add(end)
        if may_go_on:
            return any(typed[start:] in self._beginnings for start in boundaries)
        return len(typed) in boundaries

    def in_full(self, typed: str) -> str:
        if self.layout.is_full_pinyin:
            return typed.replace("'", "")
        syllables, start = [], 0
        while start < len(typed):
            spellings = (typed[start : start + size] for size in range(_LONGEST_IN_LAYOUT, 0, -1))
            spelling = next((each for each in spellings if each in self._exact_spellings), typed[start])
            is_separator = spelling in (" ", "'", *self.layout.tones)
            syllables.append("" if is_separator else self._exact_spellings.get(spelling, "?"))
            start += len(spelling)
        return "".join(syllables)

    def cut(self, typed: str, sounds: Sequence[str]) -> list[int]:
        separators = "' " + "".join(self.layout.tones)
        return best_cuts(typed.lower(), tuple(tuple(self.layout.spellings(each)) for each in sounds), separators)

    def joining_cost(self, sound: str) -> float:
        """A syllable that starts with a vowel is usually set off by an apostrophe, as in xi'an."""
        if self.layout.is_full_pinyin and sound[0] in "aeo":
            return _BARE_VOWEL_COST
        return 0.0
