"""A table of P(the last column | the others), which backs off by dropping columns from the left.

It is an n-gram model in which each column has numbers of its own: from `starts[c]` for column c.
"""

from collections.abc import Sequence

import numpy as np

from wenzi.core.compiled import Array
from wenzi.lm.batch import score_tokens
from wenzi.lm.trie import Trie
from wenzi.lm.vocabulary import RESERVED


def starts_of(sizes: Sequence[int]) -> Array:
    """From how many values each column has. The last is where they all stop."""
    return np.cumsum([len(RESERVED), *sizes], dtype=np.int32)


def rows_of(columns: Sequence[Array], starts: Array) -> Array:
    return np.asarray(np.column_stack(columns) + starts[:-1], np.int32)


def score_columns(table: Trie, columns: Sequence[Array], starts: Array) -> Array:
    """The log10 probability of each row."""
    return score_tokens(table, rows_of(columns, starts).ravel())[len(columns) - 1 :: len(columns)].astype(float)
