"""The typing channel for Mandarin, in full pinyin, Shuangpin or Zhuyin.

It gives the general typing model what is particular to pinyin: variants from `accents`, and symbols from `keys`.
"""

from collections.abc import Iterator, Mapping

from wenzi.channels.pinyin.accents import variants
from wenzi.channels.pinyin.keys import read_keys
from wenzi.channels.pinyin.layouts import Layout
from wenzi.channels.typing.channel import Keys, TypingChannel
from wenzi.channels.typing.styles import Styles
from wenzi.channels.typing.variants import Variant
from wenzi.core.compiled import Array

_LONGEST_SYLLABLE = len("'zhuang")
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
        self._exact_spellings = {spelling for syllable in syllables for spelling in layout.spellings(syllable)}
        super().__init__(sounds, syllables, frequencies, styles)

    def variants(self, sounds: Mapping[str, int]) -> Iterator[Variant]:
        return variants(self.layout, sounds)

    def read(self, typed: str) -> Keys:
        return read_keys(typed, self.layout, self._exact_spellings)

    def usual_form(self, typed: str) -> str:
        if self.layout.is_full_pinyin:
            return typed.replace(" ", "'").rstrip("'")
        return typed.translate(self.layout.to_keys)

    def is_spelled(self, typed: str) -> bool:
        boundaries = {0}  # These are the positions that whole syllables can reach.
        for end in range(1, len(typed) + 1):
            starts = boundaries.intersection(range(end - _LONGEST_SYLLABLE, end))
            if any(typed[start:end].lstrip("'") in self._exact_spellings for start in starts):
                boundaries.add(end)
        return len(typed) in boundaries

    def joining_cost(self, sound: str) -> float:
        """A syllable that starts with a vowel is usually set off by an apostrophe, as in xi'an."""
        if self.layout.is_full_pinyin and sound[0] in "aeo":
            return _BARE_VOWEL_COST
        return 0.0
