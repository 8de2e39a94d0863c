"""How sure a rate is. An outcome is some errors out of some size, such as a line's edits and its length."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wenzi.core.errors import WenziError
from wenzi.core.parallel import slices

_RESAMPLES = 2000
Floats = NDArray[np.float64]


class Rate(NamedTuple):
    value: float
    low: float  # with `high`, holds it with 95% confidence
    high: float


class Difference(NamedTuple):
    rate: Rate  # of the first, less that of the second
    p: float  # the chance of one so large, if each item's two outcomes could as well have been swapped


def rate(*sets: ArrayLike) -> Rate:
    """The plain mean of some sets of outcomes. Items are resampled within each."""
    generator = np.random.default_rng(0)
    found = _mean([_ratios(_resampled(_rows(outcomes), generator)) for outcomes in sets])
    # With no errors, no resample has any. Then the binomial bound is given.
    return (
        found if found.high else found._replace(high=1 - 0.025 ** (1 / sum(_rows(each)[:, 1].sum() for each in sets)))
    )


def paired(*sets: tuple[ArrayLike, ArrayLike]) -> Difference:
    """Each set is the outcomes of two systems on the same items."""
    generator, gaps, swapped = np.random.default_rng(0), [], []
    for first, second in sets:
        if len(_rows(first)) != len(_rows(second)):
            raise WenziError("a paired test needs an outcome of each system for each item")
        rows = np.hstack([_rows(first), _rows(second)])
        gaps.append(_gaps(_resampled(rows, generator)))
        kinds, counts = np.unique(rows, axis=0, return_counts=True)
        swaps = (generator.binomial(counts, 0.5, (size, len(counts))) for size in _few_at_a_time(len(counts)))
        swapped.append(_gaps(np.vstack([(counts - each) @ kinds + each @ np.roll(kinds, 2, 1) for each in swaps])))
    found = _mean(gaps)
    as_large = np.count_nonzero(np.abs(np.mean(swapped, axis=0)) >= abs(found.value) - 1e-12)
    return Difference(found, float(as_large + 1) / (_RESAMPLES + 1))


def _rows(outcomes: Any) -> Floats:
    rows = np.array(outcomes, float, ndmin=2)[:, :2]
    if not rows.size or not rows[:, 1].sum():
        raise WenziError("there is nothing to measure on; give more")
    if np.isnan(rows).any():
        raise WenziError("an outcome is not a number; leave that item out")
    return rows


def _resampled(rows: Floats, generator: np.random.Generator) -> Floats:
    """The totals of the rows, and then of each resample. That is just how many of each kind of row it draws."""
    kinds, counts = np.unique(rows, axis=0, return_counts=True)
    draws = (generator.multinomial(len(rows), counts / len(rows), size) for size in _few_at_a_time(len(kinds)))
    return np.vstack([counts @ kinds, *(drawn @ kinds for drawn in draws)])


def _few_at_a_time(kinds: int) -> Iterator[int]:
    return (part.stop - part.start for part in slices(_RESAMPLES, 10**7 // kinds + 1))


def _ratios(totals: Floats) -> Floats:
    return totals[:, 0] / np.maximum(totals[:, 1], 1e-300)


def _gaps(totals: Floats) -> Floats:
    return _ratios(totals) - _ratios(totals[:, 2:])


def _mean(sets: Sequence[Floats]) -> Rate:
    value, *resampled = np.mean(sets, axis=0).tolist()
    return Rate(value, *np.quantile(resampled, [0.025, 0.975]).tolist())
