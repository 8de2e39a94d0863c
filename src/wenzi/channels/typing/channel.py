"""The base class of every channel whose input comes from a keyboard.

A language says how its sounds may be typed (`variants`) and reduces typed text to plain symbols (`read`). This class
does the rest: it builds the tables once, and turns lines of symbols into arcs for the decoder.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wenzi.channels.typing.arcs import TypingModel, build_arcs
from wenzi.channels.typing.fitting import align
from wenzi.channels.typing.links import ADDRESS, DIGIT, END, ENDING_LENGTH, JOINER, Spellings
from wenzi.channels.typing.styles import Styles
from wenzi.channels.typing.table import UNIT, VariantTable, backwards_index
from wenzi.channels.typing.variants import Manner, Variant
from wenzi.core.compiled import Array, steady
from wenzi.lexicon.match import WRONG_TONE_COST
from wenzi.text.clauses import BREAK, LATIN, NUMBER

_FREQUENCY_WEIGHT = 0.5  # A sound's log frequency counts for only this much in pruning, as its context is unknown.
_NO_TRAITS = b"\0"
_CLAUSE_MARK = re.compile("[，。？！；、,.?!;]")
_THOUSANDS_SEPARATOR = re.compile(r"(?<=\d),\d")


class Keys(NamedTuple):
    """A line as a channel reads it. The three fields have the same length, so a position means the same in each."""

    typed: str
    symbols: str  # `links` lists the symbols and the traits.
    traits: bytes

    @classmethod
    def plain(cls, typed: str, symbols: str) -> Keys:
        """A line in which no key has any trait."""
        return cls(typed, symbols, bytes(len(symbols)))


class TypingChannel(ABC):
    """Knows the sounds of one lexicon, how common they are, and how they are typed."""

    name: str  # The name of the keyboard layout.
    keys_per_sound = 2.0  # How many keys a sound takes on average.
    syllable_keys = ""  # Any punctuation among these keys spells a part of a syllable, and ends no clause.
    is_in_full = False  # If so, each sound is spelled out in Latin letters.
    wrong_tone_cost = WRONG_TONE_COST
    lower_case_cost = 0.7  # Latin text that starts with no capital costs this much more.

    def __init__(self, sounds: Mapping[str, int], typed: Mapping[str, int], frequencies: Array, styles: Styles) -> None:
        """`sounds` gives the number of each of the lexicon's sounds, and `typed` holds those that keys can spell."""
        self.styles = styles
        self._typed_sounds = typed
        self._frequencies = frequencies
        self._table = VariantTable(self.variants(typed), styles.habits)
        english = english_words()
        endings = dict.fromkeys(word[-ENDING_LENGTH:] for word in english)
        self._spellings = Spellings(
            rows=self._table.index,
            longest=self._table.longest,
            looks_ahead=self._table.looks_ahead,
            english_ranks=backwards_index(english),
            english_endings=backwards_index(endings),
            lower_case_cost=int(UNIT * self.lower_case_cost),
            stand_ins=np.array([sounds[BREAK], sounds[NUMBER], sounds[LATIN]], np.int64),
        )
        self._joining_costs = np.zeros(len(frequencies), np.int64)
        for name, sound in typed.items():
            self._joining_costs[sound] = UNIT * self.joining_cost(name)
        self._build_arcs = steady(build_arcs)
        self.expect({})

    @abstractmethod
    def variants(self, sounds: Mapping[str, int]) -> Iterator[Variant]:
        """Every way in which each of the sounds may be typed."""

    @abstractmethod
    def read(self, typed: str) -> Keys:
        """Reduce typed text to symbols and traits."""

    @abstractmethod
    def usual_form(self, typed: str) -> str:
        """One form for all the keys that are no different to the person who types them."""

    def joining_cost(self, sound: str) -> float:
        """The extra cost of a sound that follows a key with no joiner between."""
        return 0.0

    def reading_of(self, typed: str) -> str:
        """The sounds of some keys, or an empty string if there is any doubt about them."""
        return ""

    def is_spelled(self, typed: str, may_go_on: bool = False) -> bool:
        """Whether some keys spell whole sounds, with no slip. With `may_go_on`, the last may be unfinished."""
        return True

    def in_full(self, typed: str) -> str:
        """Keys in their usual form as the tables of extras have them, which is the same for every layout."""
        return typed

    def cut(self, typed: str, sounds: Sequence[str]) -> list[int]:
        """Where each of some sounds but the first begins among the keys that were typed for them."""
        return []

    def arcs(self, lines: Sequence[Keys]) -> tuple[Array, Array]:
        """The arcs of all lines, and their bounds: line i has arcs[bounds[i]:bounds[i + 1]]."""
        symbols = "".join([line.symbols + END for line in lines]).encode("latin-1")
        traits = b"".join([line.traits + _NO_TRAITS for line in lines])
        return self._build_arcs(self._model, symbols, traits)

    def clause_ends(self, keys: Keys) -> list[int]:
        """The positions in `keys.typed` just after each run of punctuation that ends a clause.

        A mark does not count inside a number or an address, or where it spells a part of a syllable.
        """
        not_punctuation = DIGIT + ADDRESS + self.syllable_keys
        ends: list[int] = []
        for mark in _CLAUSE_MARK.finditer(keys.typed):
            position = mark.start()
            if keys.symbols[position] in not_punctuation or _separates_thousands(keys, position):
                continue
            if ends and ends[-1] == position:
                ends.pop()  # The run goes on.
            ends.append(position + 1)
        return ends

    def expect(self, rates: Mapping[str, float]) -> None:
        """From now on, expect some habits at these rates or higher, in every style."""
        offers = self._table.offers(self.styles.at_least(rates), self._frequencies, _FREQUENCY_WEIGHT)
        style_costs = (-UNIT * np.log10(self.styles.shares)).astype(np.int64)
        self._model = TypingModel(self._spellings, offers, style_costs, self._joining_costs)

    def align(self, typed: str, meant: Sequence[Sequence[str]], plainly: bool = False) -> list[Manner]:
        """The ways in which some keys may have come from a row of sounds, each of which is given as its alternatives.

        With `plainly`, only the variants that show no habit are tried, which is far quicker.
        """
        by_sound = self._variants_by_sound
        variants = []
        for alternatives in meant:
            sounds = [self._typed_sounds[name] for name in alternatives if name in self._typed_sounds]
            variants.append([variant for sound in sounds for variant in by_sound[sound, plainly]])
        return align(self.read(typed).symbols.replace(JOINER, ""), variants)

    @cached_property
    def _variants_by_sound(self) -> Mapping[tuple[int, bool], list[Variant]]:
        """All the variants of a sound under (sound, False), and the few that show no habit under (sound, True)."""
        by_sound = defaultdict[tuple[int, bool], list[Variant]](list)
        for variant in self.variants(self._typed_sounds):
            by_sound[variant.sound, False].append(variant)
            if not variant.manner.shown:
                by_sound[variant.sound, True].append(variant)
        return by_sound


def english_words() -> list[bytes]:
    """Those that may stay as they are among other keys, commonest first."""
    return Path(__file__).with_name("english.txt").read_bytes().split()


def _separates_thousands(keys: Keys, position: int) -> bool:
    """Whether a key is a comma between two digits, of which the first is part of a number and not a tone."""
    return bool(_THOUSANDS_SEPARATOR.match(keys.typed, position)) and keys.symbols[position - 1] == DIGIT
