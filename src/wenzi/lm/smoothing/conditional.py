"""Estimates the tables of `lm/conditional.py`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array
from wenzi.lm.conditional import rows_of
from wenzi.lm.counts import Counts, Tally
from wenzi.lm.interpolate import Shares, interpolate
from wenzi.lm.ngrams import BackoffModel
from wenzi.lm.rows import find_rows, levels_of
from wenzi.lm.smoothing.kneser_ney import kneser_ney
from wenzi.lm.vocabulary import Vocabulary


class Estimate(NamedTuple):
    model: BackoffModel
    frequencies: list[Array]  # of each context


def estimate_table(
    columns: Sequence[Array], starts: Array, floor: Array, caution: float = 0.0, is_grouped: bool = False
) -> Estimate:
    """By Kneser-Ney, down to `floor`. If the last given column is the outcome's group, that sums to one in each."""
    rows = rows_of(columns, starts)
    levels = levels_of(starts[-1], [rows[:, -size:] for size in range(2, len(columns) + 1)])
    tallies: list[Array] = [np.bincount(find_rows(levels, rows), minlength=len(levels[-1].words))]
    for below, level in zip(levels[-2::-1], levels[:0:-1], strict=True):
        tallies.insert(0, np.bincount(level.suffixes, tallies[0], len(below.words)))
    counts = Counts(Vocabulary.of([]), levels, [Tally.even(each.astype(np.int32)) for each in tallies])
    shares = kneser_ney(counts, caution)
    shares[0] = Shares(np.pad(floor, (starts[-2], 0)), np.zeros(1))
    if is_grouped:
        shares[1] = Shares(np.zeros(len(levels[1].words)), np.ones(starts[-1]))
    frequencies = [level.total(tally) / len(rows) for level, tally in zip(levels[1:], tallies[1:], strict=True)]
    return Estimate(interpolate(counts, shares), frequencies)
