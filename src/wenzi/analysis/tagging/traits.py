"""Words as a tagger sees them: numbers, and for each different word the hashes of its traits."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, kernel
from wenzi.core.hashtable import SEED, hash_on
from wenzi.lm.tokens import LF

# The first `LEVELS` are ever vaguer. The four from ENDING are its last letters, with whether it has a capital.
WORD, LOWER, ENDING, SHAPE, ANY, LEVELS = 0, 1, 2, 6, 7, 8
SUFFIX, PREFIX, TRAITS = 8, 12, 15  # of one letter and up
GAP = 0  # the word that stands before, between and after sentences
_CAPITAL = ord("A")


class Numbered(NamedTuple):
    words: list[str]  # each once
    traits: Array  # a row for each
    tokens: Array


def number(sentences: Iterable[Sequence[str]], first: Iterable[str] = ()) -> Numbered:
    """The words of `first` get the numbers after `GAP`, whether or not they occur."""
    numbers = defaultdict[str | None, int](count().__next__)
    for word in [None, *first]:
        numbers[word]
    sentences = list(sentences)
    if any(isinstance(sentence, str) for sentence in sentences):
        raise TypeError("expected a list of words, not one string")
    running = chain.from_iterable([(None,), *(part for sentence in sentences for part in (sentence, (None,)))])
    tokens = np.fromiter(map(numbers.__getitem__, running), np.int32)
    words = [word or "" for word in numbers]
    return Numbered(words, traits_of(words), tokens)


def traits_of(words: Sequence[str]) -> Array:
    text = "".join([word.replace("\n", " ") + "\n" for word in words])
    forms = (text, text.lower(), text.translate(_SHAPES))
    return _traits(len(words), *(np.frombuffer(form.encode("utf-32-le", "surrogatepass"), np.int32) for form in forms))


class _Shapes(dict[int, str]):
    """A letter stands for its case, or if it has none, for its script."""

    def __missing__(self, point: int) -> str:
        letter = chr(point)
        script = (
            "あ" if "ぁ" <= letter <= "ゖ" else "ア" if "ァ" <= letter <= "ー" else "字" if letter.isalpha() else letter
        )
        self[point] = "A" if letter.isupper() else "a" if letter.islower() else "0" if letter.isnumeric() else script
        return self[point]


_SHAPES = _Shapes()


@kernel
def _traits(size: int, text: Array, lower: Array, shapes: Array) -> Array:
    traits, start, low = np.empty((size, TRAITS), np.int64), 0, 0
    for row in traits:
        stop, high = _line_end(text, start), _line_end(lower, low)
        row[WORD], row[LOWER] = _hash(WORD, text, start, stop), _hash(LOWER, lower, low, high)
        row[SHAPE], row[ANY] = hash_on(SEED, SHAPE), hash_on(SEED, ANY)
        for place in range(start, stop):
            if place == start or shapes[place] != shapes[place - 1]:
                row[SHAPE] = hash_on(row[SHAPE], shapes[place])
        for length in range(1, 5):
            row[SUFFIX + length - 1] = _hash(SUFFIX + length - 1, lower, max(high - length, low), high)
            row[SHAPE - length] = hash_on(row[SUFFIX + length - 1], int(shapes[start] == _CAPITAL))
        for length in range(1, 4):
            row[PREFIX + length - 1] = _hash(PREFIX + length - 1, lower, low, min(low + length, high))
        start, low = stop + 1, high + 1
    return traits


@inline
def _line_end(text: Array, start: int) -> int:
    while text[start] != LF:
        start += 1
    return start


@inline
def _hash(trait: int, text: Array, start: int, stop: int) -> int:
    code = hash_on(SEED, trait)
    for place in range(start, stop):
        code = hash_on(code, text[place])
    return code
