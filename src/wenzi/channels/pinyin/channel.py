"""The pinyin channel: keys to every sequence of syllables that they may have been meant for."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from wenzi.channels.pinyin.accents import variants
from wenzi.channels.pinyin.keys import Keys, read_keys
from wenzi.channels.pinyin.layouts import Layout
from wenzi.channels.typing.arcs import Typing, hear
from wenzi.channels.typing.fitting import align
from wenzi.channels.typing.links import END, JOINER, Spellings
from wenzi.channels.typing.styles import Styles
from wenzi.channels.typing.table import UNIT, VariantTable, backwards_index
from wenzi.channels.typing.variants import Manner
from wenzi.compiled import Array
from wenzi.text.clauses import BREAK, LATIN, NUMBER

_STRAY_VOWEL_COST = UNIT  # a syllable that starts with a vowel is usually set off by an apostrophe where that matters
_TRUST = 0.5


class PinyinChannel:
    """Knows the syllables of one lexicon, how common they are, and how they are typed in one layout."""

    def __init__(self, sounds: Mapping[str, int], frequencies: Array, layout: Layout, styles: Styles) -> None:
        self.layout, self._frequencies = layout, frequencies
        self.syllables = {name: sound for name, sound in sounds.items() if name.isalpha()}
        self._table = VariantTable(variants(layout, self.syllables), styles.habits)
        self._variants_of = cache(lambda syllable: list(variants(layout, {syllable: 0})))
        self._spelled = {spelling for syllable in self.syllables for spelling in layout.spellings(syllable)}
        english = backwards_index(Path(__file__).with_name("english.txt").read_bytes())
        marks = np.array([sounds[mark] for mark in (BREAK, NUMBER, LATIN)], np.int64)
        self._spellings = Spellings(self._table.index, self._table.longest, english, marks)
        self._joining = np.zeros(len(frequencies), np.int64)
        if layout.name == "pinyin":
            self._joining[[sound for name, sound in self.syllables.items() if name[0] in "aeo"]] = _STRAY_VOWEL_COST
        self.expect(styles)

    def expect(self, styles: Styles) -> None:
        offers, shares = self._table.offers(styles, self._frequencies, _TRUST), -UNIT * np.log10(styles.shares)
        self._typing = Typing(self._spellings, offers, shares.astype(np.int64), self._joining)

    def read(self, typed: str) -> Keys:
        return read_keys(typed, self.layout, self._spelled)

    def align(self, typed: str, meant: Sequence[Sequence[str]]) -> list[Manner]:
        """The ways in which some keys may have come from a row of syllables, each given as its alternatives."""
        sounds = (
            [v for each in options if each in self.syllables for v in self._variants_of(each)] for options in meant
        )
        return align(self.read(typed).symbols.replace(JOINER, ""), sounds)

    def arcs(self, lines: Sequence[Keys]) -> tuple[Array, Array]:
        """The arcs of all lines, and the bounds of each line's."""
        symbols = np.frombuffer("".join([line.symbols + END for line in lines]).encode(), np.uint8)
        traits = np.frombuffer(b"".join([line.traits + b"\0" for line in lines]), np.uint8)
        return hear(self._typing, symbols, traits, np.array([len(line.symbols) for line in lines]))
