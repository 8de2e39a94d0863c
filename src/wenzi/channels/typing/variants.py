"""The ways in which a sound comes to be typed, and which habits each way shows."""

from collections.abc import Iterator
from typing import NamedTuple

# Marks in a spelling, which say where it may stand.
PLAIN = "^"  # first: it holds a capital letter or a tone, so that it was typed with care
SWAP_IN, SWAP_OUT = "<", ">"  # first and last: that key changed places with one of the sound before, or after
BEFORE = "|"  # last but one: the last is the key that must come next
LAST = "$"  # last: nothing is typed after it

SLIPS = ("neighbour", "swap", "drop", "double")
_ROWS = ("1234567890-", "qwertyuiop", "asdfghjkl;", "zxcvbnm,./")


class Manner(NamedTuple):
    """One way of typing a sound. A habit is listed once for each time."""

    shown: tuple[str, ...]
    chances: tuple[str, ...]
    choices: float = 1  # how many spellings share its probability


class Variant(NamedTuple):
    spelling: str
    sound: int
    manner: Manner


def neighbours(keys: str) -> dict[str, str]:
    """For each of some keys of a QWERTY keyboard, those of them that it touches."""
    places = {key: (row, column) for row, line in enumerate(_ROWS) for column, key in enumerate(line) if key in keys}
    around = {(0, -1), (0, 1), (-1, 0), (-1, 1), (1, -1), (1, 0)}
    return {
        key: "".join(other for other, (y, x) in places.items() if (y - row, x - column) in around)
        for key, (row, column) in places.items()
    }


def typings(spelling: str, sound: int, chances: tuple[str, ...], near: dict[str, str]) -> Iterator[Variant]:
    """A spelling as it is, with one slip, and cut short. `chances` are those of the language's own habits."""
    chances = (*chances, *SLIPS * len(spelling))
    right, swap, drop, double = (Manner(shown, chances) for shown in [(), ("swap",), ("drop",), ("double",)])
    for marked in (spelling, PLAIN + spelling, SWAP_IN + spelling):
        yield Variant(marked, sound, right)
    yield Variant(spelling + SWAP_OUT, sound, swap)
    for place, key in enumerate(spelling):
        before, after, beside = spelling[:place], spelling[place + 1 :], Manner(("neighbour",), chances, len(near[key]))
        for other in near[key]:
            yield Variant(before + other + after, sound, beside)
        yield Variant(before + key + key + after, sound, double)
        if before or after:
            yield Variant(before + after, sound, drop)
        if after:
            yield Variant(before + after[0] + key + after[1:], sound, swap)
            yield Variant(before + key + LAST, sound, Manner(("unfinished",), ("unfinished",), len(spelling) - 1))
