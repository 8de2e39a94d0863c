"""The pinyin channel: keys to every sequence of syllables that they may have been meant for."""

from collections.abc import Iterator, Mapping

from wenzi.channels.pinyin.accents import variants
from wenzi.channels.pinyin.keys import read_keys
from wenzi.channels.pinyin.layouts import Layout
from wenzi.channels.typing.channel import Keys, TypingChannel
from wenzi.channels.typing.styles import Styles
from wenzi.channels.typing.variants import Variant
from wenzi.core.compiled import Array

_LONGEST = 7  # keys of a syllable, with an apostrophe


class PinyinChannel(TypingChannel):
    def __init__(self, sounds: Mapping[str, int], frequencies: Array, layout: Layout, styles: Styles) -> None:
        self.layout, self.name, self.keys_per_sound = layout, layout.name, 3.2 if layout.name == "pinyin" else 2.0
        syllables = {name: sound for name, sound in sounds.items() if name.isalpha()}
        self._spelled = {spelling for syllable in syllables for spelling in layout.spellings(syllable)}
        super().__init__(sounds, syllables, frequencies, styles)

    def variants(self, sounds: Mapping[str, int]) -> Iterator[Variant]:
        return variants(self.layout, sounds)

    def read(self, typed: str) -> Keys:
        return read_keys(typed, self.layout, self._spelled)

    def usual_form(self, typed: str) -> str:
        return typed.replace(" ", "'").rstrip("'") if self.name == "pinyin" else typed.translate(self.layout.to_keys)

    def is_spelled(self, typed: str) -> bool:
        ends = {0}
        for end in range(1, len(typed) + 1):
            starts = ends.intersection(range(end - _LONGEST, end))
            if any(typed[start:end].lstrip("'") in self._spelled for start in starts):
                ends.add(end)
        return len(typed) in ends

    def joining_cost(self, sound: str) -> float:
        """A syllable that starts with a vowel is usually set off by an apostrophe where that matters."""
        return float(self.name == "pinyin" and sound[0] in "aeo")
