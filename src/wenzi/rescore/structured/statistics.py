"""What the structured models look up: facts about each word, and tables of probabilities.

A table is named by its columns, the predicted one last. So "w2 w1 W w" holds P(word | the two words before, its class),
and backs off by dropping columns from the left.

    w, w1, w2   a word, and those before it    h1, h2    the headwords before it    t   a trigger
    W, W1, W2   their classes                  H1, H2    their classes              l   the headword it is linked to
    F           1 for a headword, else 0       a, b, R   two headwords, and 1 if they are linked
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array
from wenzi.lm.batch import score_tokens
from wenzi.lm.conditional import score_columns, starts_of
from wenzi.lm.trie import Trie
from wenzi.lm.vocabulary import BOS, EOS, mark_sentences

CHARACTERS = 1 << 16  # a character's number is its code point, and all past the basic plane share the last


class Statistics(NamedTuple):
    facts: Mapping[str, Array]  # for each word: its "W", its "F" and its "frequency"
    tables: Mapping[str, Trie]  # also plain n-gram models, such as "3-gram" and "characters"

    def starts(self, table: str) -> Array:
        words, columns = len(self.facts["F"]), table.partition("/")[0].split()
        return starts_of([words if c.islower() else self.facts["W"].max() + 1 if c[0] in "WH" else 2 for c in columns])

    def look_up(self, table: str, columns: Sequence[Array]) -> Array:
        """The probability of each row's last value, given its others."""
        return 10 ** score_columns(self.tables[table], columns, self.starts(table))

    def follow(self, model: str, words: Array) -> Array:
        """The probability of each word under a plain n-gram model."""
        tokens = mark_sentences(words)
        return np.asarray(10 ** score_tokens(self.tables[model], tokens)[tokens != BOS].astype(float))


def characters_of(text: str) -> Array:
    """Of clauses that each end in a newline."""
    points = np.frombuffer(text.encode("utf-32-le"), np.int32)
    return np.where(points == ord("\n"), EOS, np.minimum(points, CHARACTERS - 1))
