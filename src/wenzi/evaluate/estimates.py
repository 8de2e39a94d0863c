"""How well a model does on what it was not trained on, and how sure its parameters are."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wenzi.core.errors import WenziError
from wenzi.core.limits import ESTIMATES, MAX_TRAININGS, check_choice

Places = NDArray[np.int64]
Outcomes = Sequence[tuple[float, float]]  # errors, out of some size


class Estimate(NamedTuple):
    """Each is a number, or an array of one for each parameter."""

    value: ArrayLike
    bias: ArrayLike
    standard_error: ArrayLike
    low: ArrayLike  # with `high`, holds it with 95% confidence
    high: ArrayLike


def outcomes[Item](
    items: Sequence[Item],
    trial: Callable[[list[Item], list[Item]], Outcomes],
    method: str = "rotation",
    folds: int = 10,
    shuffle: bool = False,
) -> list[tuple[float, float]]:
    """`trial` trains on its first argument and tests on its second. Folds are runs of neighbours, unless shuffled."""
    order = np.random.default_rng(0).permutation(len(items)) if shuffle else np.arange(len(items))
    found: list[tuple[float, float]] = []
    for train, test in _splits(order, check_choice("estimate", method, ESTIMATES), folds):
        found += trial([items[place] for place in train], [items[place] for place in test])
    return found


def _splits(order: Places, method: str, folds: int) -> Iterator[tuple[Places, Places]]:
    if method == "resubstitution":
        yield order, order
        return
    folds = len(order) if method == "leave-one-out" else min(folds, len(order))
    if len(order) < 2:
        raise WenziError("an estimate needs two examples or more; give more")
    if not 2 <= folds <= MAX_TRAININGS:
        raise WenziError(f"cannot make {folds:,} folds of {len(order):,} items; the limits are 2 and {MAX_TRAININGS:,}")
    parts = np.array_split(order, folds)
    for fold in range(folds - 1 if method == "holdout" else 0, folds):
        yield np.concatenate(parts[:fold] + parts[fold + 1 :]), parts[fold]


def bootstrap[Item](items: Sequence[Item], fit: Callable[[list[Item]], ArrayLike], resamples: int = 1000) -> Estimate:
    """Fits some parameters again and again, to as many items drawn with replacement (Efron 1979)."""
    from scipy import stats

    def statistic(places: Places) -> NDArray[np.float64]:
        return np.asarray(fit([items[place] for place in places]), float)

    places, generator = np.arange(len(items)), np.random.default_rng(0)
    options = {"n_resamples": resamples, "batch": 1, "method": "percentile", "vectorized": False}
    found, value = stats.bootstrap([places], statistic, rng=generator, **options), statistic(places)[()]
    bias = found.bootstrap_distribution.mean(axis=-1) - value
    return Estimate(value, bias, found.standard_error, *found.confidence_interval)
