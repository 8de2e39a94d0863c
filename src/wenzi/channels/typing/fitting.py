"""Learning how someone types, from what they typed and what they meant.

`align` finds the habits that could explain one line. `fit` estimates the styles from many such lines, by expectation
maximisation.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wenzi.channels.typing.links import END
from wenzi.channels.typing.styles import Styles
from wenzi.channels.typing.variants import BEFORE, LAST, SWAP_IN, SWAP_OUT, UNFINISHED, Manner, Variant
from wenzi.core.compiled import Array

_MAX_ALIGNMENTS = 16  # Keep this many alignments at each point, those with the fewest habits.
_PRIOR_COUNT = 10  # Each starting rate counts for this many chances, and the starting shares for this many lines.
_MAX_RATE = 0.999

_Point = tuple[int, bool]  # How many keys are used, and whether the last of them changed places with the next.


class Fit(NamedTuple):
    styles: Styles
    logprobs: list[float]  # The log10 probability of the keys given the sounds, before each round.


def align(keys: str, sounds: Iterable[Sequence[Variant]]) -> list[Manner]:
    """The ways in which a row of sounds gives the keys, fewest habits first. Each sound comes as its variants."""
    reached: dict[_Point, list[Manner]] = {(0, False): [Manner((), (UNFINISHED,))]}
    for variants in sounds:
        extended = defaultdict[_Point, list[Manner]](list)
        for (start, is_swapped), alignments in reached.items():
            if is_swapped:
                rest = SWAP_IN + keys[start - 1] + keys[start + 1 :]
                offset = start - len(SWAP_IN)
            else:
                rest = keys[start:]
                offset = start
            for spelling, _, manner in variants:
                if length := _matched_length(rest, spelling):
                    point = (offset + length, spelling.endswith(SWAP_OUT))
                    extended[point] += [_concatenate(alignment, manner) for alignment in alignments]
        reached = {point: _merge(alignments) for point, alignments in extended.items()}
    return reached.get((len(keys), False), [])


def _matched_length(rest: str, spelling: str) -> int:
    """How many characters at the start of `rest` a spelling accounts for, or 0 if it does not fit there."""
    if spelling.endswith(LAST):
        keys = spelling.removesuffix(LAST)
        fits = rest == keys
    elif BEFORE in spelling:
        keys, _, next_key = spelling.partition(BEFORE)
        fits = (rest + END).startswith(keys + next_key)
    elif spelling.endswith(SWAP_OUT):
        keys = spelling.removesuffix(SWAP_OUT)
        last = len(keys) - 1
        can_swap = len(rest) > len(keys) and rest[last] != rest[last + 1]
        fits = can_swap and rest[:last] + rest[last + 1] == keys
    else:
        keys = spelling
        fits = rest.startswith(keys)
    return len(keys) if fits else 0


def _concatenate(first: Manner, second: Manner) -> Manner:
    # A line has one chance to be unfinished, and every alignment starts with it.
    chances = () if second.shown == (UNFINISHED,) else second.chances
    return Manner(first.shown + second.shown, first.chances + chances, first.choices * second.choices)


def _merge(alignments: list[Manner]) -> list[Manner]:
    """Sum the alignments that show the same habits in the same chances, and keep those with the fewest habits."""
    shares = defaultdict[tuple[tuple[str, ...], tuple[str, ...]], float](float)
    for shown, chances, choices in alignments:
        shares[tuple(sorted(shown)), tuple(sorted(chances))] += 1 / choices
    merged = [Manner(shown, chances, 1 / share) for (shown, chances), share in shares.items()]
    merged.sort(key=lambda alignment: len(alignment.shown))
    return merged[:_MAX_ALIGNMENTS]


def fit(start: Styles, lines: Sequence[Sequence[Manner]], rounds: int = 30) -> Fit:
    """Estimate the styles from the alignments of each line. Its true alignment and its style are both hidden."""
    alignments = [alignment for line in lines for alignment in line]
    line_sizes = [len(line) for line in lines]
    line_starts = np.cumsum([0, *line_sizes])[:-1]
    shown = _count_habits([alignment.shown for alignment in alignments], start.habits)
    chances = _count_habits([alignment.chances for alignment in alignments], start.habits)
    choice_costs = np.log10([[alignment.choices] for alignment in alignments])

    styles = start
    logprobs = []
    for _ in range(rounds):
        # The E step finds the posterior of each alignment and style within its line, in natural logarithms.
        joint = np.log(10) * (np.log10(styles.shares) - styles.costs(shown, chances) - choice_costs)
        line_totals = np.logaddexp.reduceat(np.logaddexp.reduce(joint, axis=1), line_starts)
        posterior = np.exp(joint - np.repeat(line_totals, line_sizes)[:, None])
        logprobs.append(float(line_totals.sum() / np.log(10)))

        # The M step takes the expected counts, smoothed towards the starting styles.
        rates = (shown.T @ posterior + _PRIOR_COUNT * start.rates) / (chances.T @ posterior + _PRIOR_COUNT)
        shares = (posterior.sum(axis=0) + _PRIOR_COUNT * start.shares) / (len(lines) + _PRIOR_COUNT)
        styles = replace(start, shares=shares, rates=np.minimum(rates, _MAX_RATE))
    return Fit(styles, logprobs)


def _count_habits(rows: Iterable[Sequence[str]], habits: Sequence[str]) -> Array:
    """[row, habit]: how often the row lists the habit."""
    return np.array([[counts[habit] for habit in habits] for counts in map(Counter, rows)], float)
