"""All variants as arrays: a row for each spelling, which offers sounds at a cost in each style."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from wenzi.channels.typing.styles import Styles
from wenzi.channels.typing.variants import BEFORE, SWAP_IN, Manner, Variant
from wenzi.core.compiled import Array
from wenzi.lm.tokens import index

UNIT = 1000  # costs are whole thousandths here, so that equal paths tie exactly


class Offers(NamedTuple):
    """The sounds that row r may stand for are bounds[r]:bounds[r + 1]."""

    bounds: Array
    sounds: Array
    exact: Array  # whether it is the sound's own spelling
    costs: Array  # [offer, style]: of the spelling, given the sound
    priors: Array  # the cost of the sound itself
    totals: Array  # [row, style]: the cost of the spelling, whatever the sound
    rough: Array  # [row, style]: the least cost of an offer with its prior


def backwards_index(listed: bytes) -> Array:
    """A hash table from spellings, read from their end, to their places in a list."""
    return index(np.frombuffer(b"\n".join([spelling[::-1] for spelling in listed.split()]), np.uint8))


class VariantTable:
    """Variants that give the same sound the same spelling are one offer."""

    def __init__(self, variants: Iterable[Variant], habits: Sequence[str]) -> None:
        rows, manners = dict[str, int](), dict[Manner, int]()
        numbered = (
            (rows.setdefault(spelling, len(rows)), sound, manners.setdefault(manner, len(manners)))
            for spelling, sound, manner in variants
        )
        listed = np.fromiter(numbered, (np.int32, 3))
        self.rows, self.sounds, self.manners = listed[np.lexsort(listed.T[::-1])].T
        self.index, self.longest = backwards_index(" ".join(rows).encode("latin-1")), max(map(len, rows))
        self.looks_ahead = any(BEFORE in spelling for spelling in rows)
        self.shown = np.array([list(map(manner.shown.count, habits)) for manner in manners], float)
        self.chances = np.array([list(map(manner.chances.count, habits)) for manner in manners], float)
        self.choices = np.array([manner.choices for manner in manners], float)
        swapped = np.array([spelling.startswith(SWAP_IN) for spelling in rows])
        self._exact = np.array([not manner.shown for manner in manners])[self.manners] & ~swapped[self.rows]

    def offers(self, styles: Styles, frequencies: Array, trust: float) -> Offers:
        """`frequencies` are those of the sounds. In rough costs, their logarithms are scaled by `trust`."""
        firsts = np.flatnonzero(np.diff(self.rows, prepend=-1) | np.diff(self.sounds, prepend=-1))
        bounds, sounds = np.searchsorted(self.rows[firsts], np.arange(self.rows[-1] + 2)), self.sounds[firsts]

        def chances(styles: Styles) -> Array:
            manners = 10 ** -styles.costs(self.shown, self.chances) / self.choices[:, None]
            return np.add.reduceat(manners.astype(np.float32)[self.manners], firsts)

        costs, priors = _whole(chances(styles)), _whole(frequencies[sounds] ** trust)
        # While a line is being typed its last sound is mostly unfinished, which says nothing of its style.
        totals = _whole(
            np.add.reduceat(
                chances(styles.at_least({"unfinished": 0.5})) * frequencies.astype(np.float32)[sounds, None],
                bounds[:-1],
            )
        )
        rough = np.minimum.reduceat(costs + priors[:, None], bounds[:-1])
        return Offers(bounds, sounds, np.logical_or.reduceat(self._exact, firsts), costs, priors, totals, rough)


def _whole(probabilities: Array) -> Array:
    return np.asarray(-UNIT * np.log10(np.maximum(probabilities, 1e-30)), np.int32)
