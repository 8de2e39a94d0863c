"""The typing channel for Mandarin, in full pinyin, Shuangpin or Zhuyin.

It gives the general typing model what is particular to pinyin: variants from `accents`, and symbols from `keys`.
"""

from collections.abc import Iterator, Mapping, Sequence

from wenzi.channels.pinyin.accents import fuzzy_parts, variants
from wenzi.channels.pinyin.cutting import best_cuts
from wenzi.channels.pinyin.keys import read_keys, read_zhuyin
from wenzi.channels.pinyin.layouts import Layout
from wenzi.channels.pinyin.zhuyin import Keyboard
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
            self.keys_per_sound, self.is_in_full = _KEYS_PER_FULL_SYLLABLE, True
        syllables = {name: sound for name, sound in sounds.items() if name.isalpha()}
        commonest_last = sorted(syllables, key=lambda syllable: frequencies[syllables[syllable]])
        self._exact_spellings = {spelling: each for each in commonest_last for spelling in layout.spellings(each)}
        self._whole_syllables = self._exact_spellings.keys() - {"r"}  # That is only a suffix.
        self._beginnings = {spelling[:size] for spelling in self._exact_spellings for size in range(len(spelling))}
        super().__init__(sounds, syllables, frequencies, styles)

    def variants(self, sounds: Mapping[str, int]) -> Iterator[Variant]:
        return variants(self.layout, sounds, fuzzy_parts)

    def read(self, typed: str) -> Keys:
        return read_keys(typed, self.layout, self._exact_spellings)

    def usual_form(self, typed: str) -> str:
        if self.layout.is_full_pinyin:
            return typed.replace(" ", "'").rstrip("'")
        return typed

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


class ZhuyinChannel(PinyinChannel):
    """Its typists give every tone, and their letters are Latin only after a capital."""

    wrong_tone_cost = 7.0
    lower_case_cost = 20.0

    def __init__(self, sounds: Mapping[str, int], frequencies: Array, layout: Layout, styles: Styles) -> None:
        super().__init__(sounds, frequencies, layout, styles)
        syllables = {spelling.translate(layout.to_symbols) for spelling in self._exact_spellings}
        self.keyboard = Keyboard(layout.meanings, syllables)

    def read(self, typed: str) -> Keys:
        return read_zhuyin(typed, self.layout, self.keyboard)

    def usual_form(self, typed: str) -> str:
        """It can be read again. So it has the standard keyboard's keys only if that is the user's."""
        return self._standard_keys(typed) if self.name == "zhuyin" else self.keyboard.symbols_of(typed)

    def in_full(self, typed: str) -> str:
        return super().in_full(self._standard_keys(typed))

    def cut(self, typed: str, sounds: Sequence[str]) -> list[int]:
        return super().cut(self._standard_keys(typed), sounds)

    def _standard_keys(self, typed: str) -> str:
        return self.keyboard.symbols_of(typed).translate(self.layout.to_keys)
