"""N-grams as rows of word numbers, the form in which they come from a file or from several models."""

import numpy as np

from wenzi.core.compiled import Array
from wenzi.lm.ngrams import BackoffModel, Level, above, locate, unigrams
from wenzi.lm.trie import MISSING


def rows_of(levels: list[Level]) -> list[Array]:
    """For each level, a row for each n-gram."""
    rows = [levels[0].words[:, None]]
    for level in levels[1:]:
        rows.append(np.column_stack([level.spread(rows[-1]), level.words]))
    return rows


def find_rows(levels: list[Level], rows: Array) -> Array:
    """The index of each row in its level, or `MISSING`."""
    found = np.ascontiguousarray(rows[:, 0])
    for n in range(1, rows.shape[1]):
        found = locate(levels[n], found, np.ascontiguousarray(rows[:, n]))
    return found


def levels_of(size: int, rows: list[Array]) -> list[Level]:
    """The smallest closed trie that holds `size` words and these rows, of bigrams and up, in any order."""
    levels, rows = [unigrams(size)], list(rows)
    while len(levels) <= len(rows):
        ours = rows[len(levels) - 1]
        contexts = find_rows(levels, ours[:, :-1])
        lacking = [ours[contexts == MISSING, :-1], ours[find_rows(levels, ours[:, 1:]) == MISSING, 1:]]
        if any(map(len, lacking)):  # add them to the level below, and make that again
            levels.pop()
            rows[len(levels) - 1] = np.concatenate([rows[len(levels) - 1], *lacking])
            continue
        keys = np.sort(contexts.astype(np.int64) << 32 | ours[:, -1])
        keys = keys[np.diff(keys, prepend=-1) != 0]
        levels.append(
            above(levels[-1], keys.astype(np.int32), np.bincount(keys >> 32, minlength=len(levels[-1].words)))
        )
    return levels


def score_rows(model: BackoffModel, rows: Array) -> Array:
    """The log10 probability of each row's last word after the others."""
    rows = rows[:, -len(model.levels) :]
    words = np.ascontiguousarray(rows[:, -1])
    scores = model.logprobs[0][words]
    for n in range(1, rows.shape[1]):
        contexts = find_rows(model.levels, rows[:, -n - 1 : -1])
        scores[contexts != MISSING] += model.backoffs[n - 1][contexts[contexts != MISSING]]
        ngrams = locate(model.levels[n], contexts, words)
        scores[ngrams != MISSING] = model.logprobs[n][ngrams[ngrams != MISSING]]
    return np.asarray(scores)
