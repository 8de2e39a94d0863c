"""Learning how someone types from what they typed and what they meant, by expectation maximisation."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wenzi.channels.typing.styles import Styles
from wenzi.channels.typing.variants import LAST, SWAP_IN, SWAP_OUT, Manner, Variant

_MOST_ALIGNMENTS = 16  # that are kept at any point; those with the fewest habits
_PRIOR = 10  # each rate starts with this many chances behind it, and the shares with this many lines


class Fit(NamedTuple):
    styles: Styles
    logprobs: list[float]  # of the keys given the sounds, before each round


def align(keys: str, sounds: Iterable[Sequence[Variant]]) -> list[Manner]:
    """The ways in which a row of sounds gives the keys, fewest habits first. Each sound comes as its variants."""
    reached = {(0, False): [Manner((), ("unfinished",))]}
    for variants in sounds:
        further = defaultdict[tuple[int, bool], list[Manner]](list)
        for (start, swapped), ways in reached.items():
            rest = SWAP_IN + keys[start - 1] + keys[start + 1 :] if swapped else keys[start:]
            for spelling, _, manner in variants:
                if length := _covered(rest, spelling):
                    further[start + length - swapped, spelling.endswith(SWAP_OUT)] += [_then(w, manner) for w in ways]
        reached = {point: _merged(ways) for point, ways in further.items()}
    return reached.get((len(keys), False), [])


def _merged(ways: list[Manner]) -> list[Manner]:
    """Ways that show the same habits in the same chances are one."""
    shares = defaultdict[tuple[tuple[str, ...], tuple[str, ...]], float](float)
    for shown, chances, choices in ways:
        shares[tuple(sorted(shown)), tuple(sorted(chances))] += 1 / choices
    merged = [Manner(*habits, 1 / share) for habits, share in shares.items()]
    return sorted(merged, key=lambda way: len(way.shown))[:_MOST_ALIGNMENTS]


def _covered(rest: str, spelling: str) -> int:
    """How much of `rest` a spelling covers, or 0."""
    size = len(spelling) - 1
    if spelling.endswith(LAST):
        return size * (rest == spelling[:-1])
    if spelling.endswith(SWAP_OUT):
        return size * (
            len(rest) > size and rest[size - 1] != rest[size] and rest[: size - 1] + rest[size] == spelling[:-1]
        )
    return len(spelling) * rest.startswith(spelling)


def _then(first: Manner, second: Manner) -> Manner:
    chances = () if second.shown == ("unfinished",) else second.chances  # a line has that chance once
    return Manner(first.shown + second.shown, first.chances + chances, first.choices * second.choices)


def fit(start: Styles, lines: Sequence[Sequence[Manner]], rounds: int = 30) -> Fit:
    """Which alignment of a line is the true one, and in which style it was typed, are both hidden."""
    ways = [way for line in lines for way in line]
    firsts, sizes = np.cumsum([0, *map(len, lines)])[:-1], list(map(len, lines))
    shown, chances = (
        np.array([[counts[habit] for habit in start.habits] for counts in map(Counter, column)], float)
        for column in ([way.shown for way in ways], [way.chances for way in ways])
    )
    choices, result = np.log10([[way.choices] for way in ways]), Fit(start, [])
    for _ in range(rounds):
        logs = np.log(10) * (np.log10(result.styles.shares) - result.styles.costs(shown, chances) - choices)
        totals = np.logaddexp.reduceat(np.logaddexp.reduce(logs, axis=1), firsts)
        posterior = np.exp(logs - np.repeat(totals, sizes)[:, None])
        rates = (shown.T @ posterior + _PRIOR * start.rates) / (chances.T @ posterior + _PRIOR)
        shares = (posterior.sum(axis=0) + _PRIOR * start.shares) / (len(lines) + _PRIOR)
        styles = replace(start, shares=shares, rates=np.minimum(rates, 0.999))
        result = Fit(styles, [*result.logprobs, float(totals.sum() / np.log(10))])
    return result
