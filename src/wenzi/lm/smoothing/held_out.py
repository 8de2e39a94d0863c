"""What fitting needs to know of a text: how often each of its n-grams and histories was counted."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array
from wenzi.core.errors import needing
from wenzi.lm.counts import Counts
from wenzi.lm.ngrams import locate
from wenzi.lm.trie import MISSING
from wenzi.lm.vocabulary import BOS


class Events(NamedTuple):
    """Arrays with a row for each level, and a column for each word that is predicted."""

    counts: Counts
    contexts: Array  # the history's index in the level below, or `MISSING`
    seen: Array  # the count of the history and the word
    totals: Array  # the count of the history

    def deleted(self) -> Events:
        """For words of the training text: the counts without that occurrence."""
        return self._replace(seen=np.maximum(self.seen - 1, 0), totals=np.maximum(self.totals - 1, 0))


def events_of(counts: Counts, tokens: Array) -> Events:
    contexts, rows = np.zeros(len(tokens), np.int32), []
    for level, plain in zip(counts.levels, counts.plain, strict=True):
        ngrams = locate(level, contexts, tokens)
        rows.append([contexts, np.append(plain, 0)[ngrams], np.append(level.total(plain), 0)[contexts]])
        contexts = np.append(MISSING, ngrams[:-1]).astype(np.int32)
    return Events(counts, *np.array(rows, np.int64).swapaxes(0, 1)[:, :, tokens != BOS])


def powell(likelihood: Callable[[Array], float], start: Array, bounds: list[tuple[float, float]]) -> Array:
    """The values within `bounds` that make `likelihood` largest."""
    with needing("lm"):
        from scipy.optimize import minimize

    start = np.clip(start, *np.transpose(bounds))
    found = minimize(lambda values: -likelihood(values), start, method="Powell", bounds=bounds, options={"ftol": 1e-6})
    return np.asarray(found.x)
