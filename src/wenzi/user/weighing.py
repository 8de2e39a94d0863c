"""Turns the picks and the imported weight of a user's word into probabilities."""

import math
from typing import NamedTuple

from wenzi.lexicon.dictionary import NewWord
from wenzi.user.conjugation import stems_of
from wenzi.user.history import Weights
from wenzi.user.readings import parse_code, parse_kana
from wenzi.user.tables import Word

_PICKED_MASS = 3e-6  # A first pick adds this much probability.
_IMPORTED_MASS = 1e-6  # An imported word is about this likely, unless there are very many.
_ALL_IMPORTED_MASS = 1e-3  # All imported words share this, so that a large list takes no more from the model.
_IMPORTED_WHOLE = 3e-6  # Typed in full and alone, it is about this likely. Common words are likelier.
_LEAD_OVER_RIVAL = 3.0
_RAREST = 1e-11


class Learning(NamedTuple):
    """How much the user's typing counts in one language."""

    history: Weights
    picked_floor: float  # Typed alone, a word that was picked is at least this likely.
    reading_prefix: str = ""  # This starts its stored readings, if its sounds could be taken for another language's.


def weigh(word: Word, learning: Learning, imported_count: int, rival: float = 0.0) -> NewWord:
    """A pick adds to a word's probability. An import only sets a floor, and so leaves a common word as it is.

    `rival` is the probability of another form of the same word, which the form that was picked must beat everywhere.
    """
    if word.picks:
        mass = _PICKED_MASS * math.sqrt(word.picks)
        return NewWord(word.text, word.reading, mass, _LEAD_OVER_RIVAL * rival, learning.picked_floor)
    if len(word.text) == 1:  # The model knows how common each character is. One that it lacks is as rare as any.
        return NewWord(word.text, word.reading, 0.0, _RAREST, 0.0)
    standing = _standing(word.weight)
    floor = min(_IMPORTED_MASS, _ALL_IMPORTED_MASS / max(imported_count, 1))
    return NewWord(word.text, word.reading, 0.0, floor * standing, _IMPORTED_WHOLE * standing)


def conjugated(word: NewWord) -> list[NewWord]:
    """The stems of a word that is kept under a code. There are none unless the code names a conjugation."""
    code = parse_code(word.reading)
    stems = stems_of(word.text, code.keys, code.conjugation) if code.conjugation else ()
    return [word._replace(text=text, reading=parse_kana(kana), word_class=name) for text, kana, name in stems]


def as_imported(word: Word) -> Word:
    """A word that has long been idle can still be typed, and no longer displaces others."""
    return Word(word.text, word.reading, word.weight + word.picks)


def _standing(weight: float) -> float:
    """Lists differ in scale, so a weight only orders their words. This grows from a half, and never reaches two."""
    digits = math.log10(1 + weight)
    return 0.5 + 1.5 * digits / (digits + 2)
