"""The text before the cursor, as words for the language model."""

from collections.abc import Sequence

import numpy as np

from wenzi.compiled import Array
from wenzi.lm.stored import Stored
from wenzi.lm.trie import MISSING
from wenzi.lm.vocabulary import EOS, UNK
from wenzi.text.clauses import STAND_INS, cut_clauses

_LONGEST_WORD = 8


class Histories:
    """Makes the rows from which a search begins."""

    WINDOW = 32  # characters of context that are looked at

    def __init__(self, model: Stored) -> None:
        self._vocabulary = model.vocabulary
        self._size = max(model.order - 1, 1)
        # With no context, the input follows a break, a number or Latin letters: anything but a Han word.
        openings = [EOS, *map(model.vocabulary.find, STAND_INS.values())]
        self._unknown = np.array([[self._padded([word]) for word in openings]], np.int64)

    def before(self, contexts: Sequence[str]) -> Array:
        """For each context, the histories that it allows."""
        histories = self._unknown.repeat(len(contexts), axis=0)
        for line, context in enumerate(contexts):
            if context:
                histories[line] = self._padded(self._last_words(context))
        return histories

    def _last_words(self, context: str) -> list[int]:
        """The end of the last clause, cut from the right into the longest words that the model knows."""
        clause = cut_clauses(context[-self.WINDOW :].rstrip(" ")).rpartition("\n")[2]
        numbers, words = self._vocabulary.numbers, list[int]()
        while clause and len(words) < self._size:
            endings = (clause[-size:] for size in range(_LONGEST_WORD, 1, -1))
            word = next((ending for ending in endings if ending in numbers), clause[-1])
            words.insert(0, numbers.get(STAND_INS.get(word, word), UNK))
            clause = clause.removesuffix(word)
        return [EOS, *words]

    def _padded(self, words: list[int]) -> list[int]:
        return ([MISSING] * self._size + words)[-self._size :]
