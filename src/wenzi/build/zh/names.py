"""A model of Chinese personal names, so that one which no dictionary lists can be typed.

A name is a token for its surname, and one for each character of its given name. The language model learns where those
occur from the rare names of the corpus, and the lexicon says which characters they stand for.
"""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from wenzi.build.zh.readings import Weights, tones_of
from wenzi.core.compiled import Array
from wenzi.lexicon.table import Entry
from wenzi.lm.vocabulary import Vocabulary

SURNAME, GIVEN = "<surname>", "<given>"
_LONGEST_GIVEN = 2
_TYPED_MORE = 0.8  # People type unlisted names more often than the corpus shows, by this much in log10.
_COMMON_SURNAME = 2e-4  # A word that starts with a rarer one is more often a foreign name.


class Names:
    def __init__(self, parts: Mapping[str, Mapping[str, Weights]]) -> None:
        """Without both surnames and given names, there is no such model."""
        self.classes = [SURNAME, GIVEN] if SURNAME in parts and GIVEN in parts else []
        self._parts = {name: parts[name] for name in self.classes}
        self._totals = {name: sum(sum(own.values()) for own in parts[name].values()) for name in self.classes}

    def entries(self, vocabulary: Vocabulary) -> Iterator[Entry]:
        for name, texts in self._parts.items():
            for text, readings in texts.items():
                for reading, count in readings.items():
                    sounds, cost = tuple(each.letters for each in reading), -math.log10(count / self._totals[name])
                    if name == SURNAME:
                        cost = max(cost - _TYPED_MORE, 0.0)
                    yield Entry(sounds, vocabulary.numbers[name], cost, text, tones_of(text, {reading: count}))

    def given_size(self, word: str) -> int:
        """How many characters follow the surname, or 0 if the word is not shaped like a Chinese name."""
        if not self.classes:
            return 0
        surname, given = word[0], word[1:]
        is_common = sum(self._parts[SURNAME].get(surname, {}).values()) > _COMMON_SURNAME * self._totals[SURNAME]
        is_given = len(given) <= _LONGEST_GIVEN and all(character in self._parts[GIVEN] for character in given)
        return len(given) if is_common and is_given else 0


def spell_names(tokens: Array, given_sizes: Array, vocabulary: Vocabulary) -> Array:
    """Every second name is spelled out. The others stay, and teach the model where listed names occur."""
    places = np.flatnonzero(given_sizes)[::2]
    if not len(places):
        return tokens
    tokens = tokens.copy()
    tokens[places] = vocabulary.numbers[SURNAME]
    return np.insert(tokens, np.repeat(places + 1, given_sizes[places]), vocabulary.numbers[GIVEN])
