"""The ways in which a sound may be typed on any keyboard: as it is spelled, with one slip, or cut short.

Each way records the habits that it shows and those that it could have shown, from which `styles` gives its probability.
"""

from collections.abc import Iterator
from typing import NamedTuple

# These marks in a spelling say where in a line it may stand.
CAREFUL = "^"  # At the start: the keys hold a capital letter or a tone, so they were typed with care.
SWAP_IN = "<"  # At the start: the first key changed places with the last key of the sound before.
SWAP_OUT = ">"  # At the end: the last key changed places with the first key of the next sound.
BEFORE = "|"  # Last but one: the character after this mark is the key that must come next.
LAST = "$"  # At the end: nothing more is typed.

SLIPS = ("neighbour", "swap", "drop", "double")  # These habits have a chance at every key.
UNFINISHED = "unfinished"  # This habit has a chance once in a line, at its last sound.

_QWERTY_ROWS = ("1234567890-", "qwertyuiop", "asdfghjkl;", "zxcvbnm,./")
_TOUCHING = {(0, -1), (0, 1), (-1, 0), (-1, 1), (1, -1), (1, 0)}  # The steps in (row, column) to a key's neighbours.


class Manner(NamedTuple):
    """The habits behind one way of typing. A habit is listed once for each time that it occurs."""

    shown: tuple[str, ...]  # The habits that it shows.
    chances: tuple[str, ...]  # The habits that it could have shown, which include those that it does.
    choices: float = 1  # How many spellings share its probability.


class Variant(NamedTuple):
    """One way of typing one sound."""

    spelling: str
    sound: int
    manner: Manner


def neighbours(keys: str) -> dict[str, str]:
    """For each of some keys, those among them that touch it on a QWERTY keyboard."""
    places = {}
    for row, row_keys in enumerate(_QWERTY_ROWS):
        for column, key in enumerate(row_keys):
            if key in keys:
                places[key] = (row, column)
    return {
        key: "".join(other for other, (y, x) in places.items() if (y - row, x - column) in _TOUCHING)
        for key, (row, column) in places.items()
    }


def keyboard_variants(spelling: str, sound: int, chances: tuple[str, ...], near: dict[str, str]) -> Iterator[Variant]:
    """A spelling as it is, with each single slip, and cut short.

    `chances` are those of the language's own habits, and `near` holds the neighbours of each key.
    """
    chances = (*chances, *SLIPS * len(spelling))
    correct = Manner((), chances)
    swapped = Manner(("swap",), chances)
    dropped = Manner(("drop",), chances)
    doubled = Manner(("double",), chances)
    unfinished = Manner((UNFINISHED,), (UNFINISHED,), len(spelling) - 1)

    yield Variant(spelling, sound, correct)
    yield Variant(CAREFUL + spelling, sound, correct)
    # A swap between two sounds is charged to the first of them.
    yield Variant(SWAP_IN + spelling, sound, correct)
    yield Variant(spelling + SWAP_OUT, sound, swapped)

    for place, key in enumerate(spelling):
        before = spelling[:place]
        after = spelling[place + 1 :]
        missed = Manner(("neighbour",), chances, len(near[key]))
        for neighbour in near[key]:
            yield Variant(before + neighbour + after, sound, missed)
        yield Variant(before + key + key + after, sound, doubled)
        if before or after:
            yield Variant(before + after, sound, dropped)
        if after:
            yield Variant(before + after[0] + key + after[1:], sound, swapped)
            yield Variant(before + key + LAST, sound, unfinished)
