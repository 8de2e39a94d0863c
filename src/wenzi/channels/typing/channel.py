"""What all channels from a keyboard share."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wenzi.channels.typing.arcs import Typing, hear
from wenzi.channels.typing.fitting import align
from wenzi.channels.typing.links import END, JOINER, Spellings
from wenzi.channels.typing.styles import Styles
from wenzi.channels.typing.table import UNIT, VariantTable, backwards_index
from wenzi.channels.typing.variants import Manner, Variant
from wenzi.core.compiled import Array, steady
from wenzi.text.clauses import BREAK, LATIN, NUMBER

_TRUST = 0.5  # in a sound's frequency, while little is known of its context


class Keys(NamedTuple):
    typed: str
    symbols: str  # one for each key, so that positions are kept
    traits: bytes  # likewise


class TypingChannel(ABC):
    """Knows the sounds of one lexicon, how common they are, and how they are typed."""

    name: str  # of the layout
    keys_per_sound = 2.0

    def __init__(self, sounds: Mapping[str, int], typed: Mapping[str, int], frequencies: Array, styles: Styles) -> None:
        """`typed` are those of the sounds that keys spell."""
        self.styles, self._typed, self._frequencies = styles, typed, frequencies
        self._table = table = VariantTable(self.variants(typed), styles.habits)
        english = backwards_index(Path(__file__).with_name("english.txt").read_bytes())
        marks = np.array([sounds[mark] for mark in (BREAK, NUMBER, LATIN)], np.int64)
        self._spellings = Spellings(table.index, table.longest, table.looks_ahead, english, marks)
        self._joining = np.zeros(len(frequencies), np.int64)
        self._joining[list(typed.values())] = [UNIT * self.joining_cost(sound) for sound in typed]
        self._hear = steady(hear)
        self.expect({})

    @abstractmethod
    def variants(self, sounds: Mapping[str, int]) -> Iterator[Variant]: ...

    @abstractmethod
    def read(self, typed: str) -> Keys: ...

    def joining_cost(self, sound: str) -> float:
        """Of a sound that follows a key with nothing between."""
        return 0.0

    @abstractmethod
    def usual_form(self, typed: str) -> str:
        """The same for keys that are no different to the person who types them."""

    def reading_of(self, typed: str) -> str:
        """The sounds of some keys, if there is no doubt about them."""
        return ""

    def is_spelled(self, typed: str) -> bool:
        """Whether some keys are whole sounds, with no slip."""
        return True

    def expect(self, rates: Mapping[str, float]) -> None:
        """Take these for the least rates of some habits."""
        offers = self._table.offers(self.styles.at_least(rates), self._frequencies, _TRUST)
        shares = (-UNIT * np.log10(self.styles.shares)).astype(np.int64)
        self._typing = Typing(self._spellings, offers, shares, self._joining)

    def align(self, typed: str, meant: Sequence[Sequence[str]], plainly: bool = False) -> list[Manner]:
        """The ways in which some keys may have come from a row of sounds, each given as its alternatives."""
        variants = self._variants
        sounds = ([v for each in options for v in variants[self._typed.get(each), plainly]] for options in meant)
        return align(self.read(typed).symbols.replace(JOINER, ""), sounds)

    @cached_property
    def _variants(self) -> Mapping[tuple[int | None, bool], list[Variant]]:
        """Of each sound: all, and the few that show no habit."""
        found = defaultdict[tuple[int | None, bool], list[Variant]](list)
        for variant in self.variants(self._typed):
            for plainly in {False, not variant.manner.shown}:
                found[variant.sound, plainly].append(variant)
        return found

    def arcs(self, lines: Sequence[Keys]) -> tuple[Array, Array]:
        """The arcs of all lines, and the bounds of each line's."""
        symbols = np.frombuffer("".join([line.symbols + END for line in lines]).encode("latin-1"), np.uint8)
        traits = np.frombuffer(b"".join([line.traits + b"\0" for line in lines]), np.uint8)
        return self._hear(self._typing, symbols, traits, np.array([len(line.symbols) for line in lines], np.int64))
