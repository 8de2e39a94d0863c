"""Character error rates, with bootstrap confidence intervals."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

_RESAMPLES = 2000


class Outcome(NamedTuple):
    """How one line was converted."""

    errors: int  # edits from the first candidate to the nearest reference
    length: int  # of that reference
    oracle_errors: int  # of the candidate with the fewest


class Report(NamedTuple):
    """Rates are per cent."""

    lines: int
    cer: float
    interval: tuple[float, float]  # holds the CER with 95% confidence
    exact: float
    oracle: float


def judge(candidates: Sequence[str], references: Sequence[str]) -> Outcome:
    """Full-width and half-width forms count as the same character."""
    texts, accepted = ([unicodedata.normalize("NFKC", text) for text in group] for group in (candidates, references))
    nearest = [min((Levenshtein.distance(text, right), len(right)) for right in accepted) for text in texts]
    return Outcome(*nearest[0], min(nearest)[0])


def summarise(sets: Sequence[Sequence[Outcome]]) -> tuple[list[Report], Report]:
    """A report on each set, and one on the plain mean of the sets. Lines are resampled within each set."""
    generator = np.random.default_rng(0)
    rates, resampled = [], []
    for outcomes in sets:
        errors, lengths, oracle_errors = np.array(outcomes).T
        rates.append([errors.sum() / lengths.sum(), np.mean(errors == 0), oracle_errors.sum() / lengths.sum()])
        # Lines with the same errors and length are alike, so a resample is just how many of each kind it draws.
        kinds, counts = np.unique(np.column_stack([errors, lengths]), axis=0, return_counts=True)
        totals = generator.multinomial(len(outcomes), counts / len(outcomes), _RESAMPLES) @ kinds
        resampled.append(totals[:, 0] / totals[:, 1])
    reports = list(map(_report, map(len, sets), np.array(rates), resampled))
    return reports, _report(sum(map(len, sets)), np.mean(rates, axis=0), np.mean(resampled, axis=0))


def _report(lines: int, rates: NDArray[np.float64], resampled: NDArray[np.float64]) -> Report:
    cer, exact, oracle = (100 * rates).tolist()
    low, high = (100 * np.quantile(resampled, [0.025, 0.975])).tolist()
    return Report(lines, cer, (low, high), exact, oracle)
