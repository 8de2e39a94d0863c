"""What a language gives to a build: every word that may enter the lexicon."""

from collections.abc import Callable
from typing import NamedTuple

from wenzi.core.compiled import Array


class Pronunciation(NamedTuple):
    sounds: tuple[str, ...]
    probability: float  # given the word
    tones: int  # as in `lexicon.table.Entry`


class Dictionary(NamedTuple):
    """All but the last have one element for each word."""

    words: list[str]
    prior: Array  # how often each is expected, before the corpus is seen
    units: Array  # whether the corpus may be cut into this word
    classes: list[str]  # what stands for each in the language model, if it is too rare to stand for itself
    pronounce: Callable[[str], list[Pronunciation]]
