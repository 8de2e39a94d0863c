"""Character error rates, with bootstrap confidence intervals."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from wenzi.evaluate.intervals import rate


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
    return [_report([outcomes]) for outcomes in sets], _report(sets)


def _report(sets: Sequence[Sequence[Outcome]]) -> Report:
    cer, low, high = (100 * figure for figure in rate(*sets))
    columns = [np.array(outcomes).T for outcomes in sets]
    others = [(np.mean(errors == 0), oracle.sum() / lengths.sum()) for errors, lengths, oracle in columns]
    return Report(sum(map(len, sets)), cer, (low, high), *(100 * np.mean(others, axis=0)).tolist())
