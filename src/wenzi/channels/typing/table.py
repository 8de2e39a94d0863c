"""All the variants of a channel, packed into arrays for compiled code.

The table has a row for each spelling. A row offers the sounds that the spelling may stand for, each at a cost in every
style. `links` finds the rows of a line, and `arcs` reads their offers.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from wenzi.channels.typing.styles import Styles
from wenzi.channels.typing.variants import BEFORE, SWAP_IN, UNFINISHED, Manner, Variant
from wenzi.core.compiled import Array
from wenzi.lm.tokens import index

UNIT = 1000  # A cost here is minus a log10 probability in whole thousandths, so that equal paths tie exactly.
_MIN_PROBABILITY = 1e-30
_UNFINISHED_WHILE_TYPING = 0.5  # This is how often the last sound is unfinished while a line is still being typed.


class Offers(NamedTuple):
    """The sounds that each spelling may stand for. The offers of row r are bounds[r]:bounds[r + 1]."""

    bounds: Array
    sounds: Array  # The sound of each offer.
    exact: Array  # Whether the spelling is that sound's own.
    costs: Array  # [offer, style]: the cost of the spelling, given the sound.
    priors: Array  # The cost of the offer's sound itself.
    spelling_costs: Array  # [row, style]: the cost of the spelling, summed over its sounds.
    rough_costs: Array  # [row, style]: the least cost of any of the row's offers, with its prior.


def backwards_index(listed: Iterable[bytes]) -> Array:
    """A hash table from some strings, each read from its end, to their places among them."""
    backwards = b"\n".join([spelling[::-1] for spelling in listed])
    return index(np.frombuffer(backwards, np.uint8))


class VariantTable:
    """The part of the table that does not depend on the rates of habits."""

    def __init__(self, variants: Iterable[Variant], habits: Sequence[str]) -> None:
        # Spellings and manners are numbered in the order of their first appearance.
        rows: dict[str, int] = {}
        manners: dict[Manner, int] = {}
        numbered = (
            (rows.setdefault(spelling, len(rows)), sound, manners.setdefault(manner, len(manners)))
            for spelling, sound, manner in variants
        )
        triples = np.fromiter(numbered, (np.int32, 3))

        # These have an element for each variant, sorted by row, then by sound, then by manner.
        order = np.lexsort(triples.T[::-1])
        self._rows, self._sounds, self._manners = triples[order].T
        shows_no_habit = np.array([not manner.shown for manner in manners])
        starts_swapped = np.array([spelling.startswith(SWAP_IN) for spelling in rows])
        self._exact = shows_no_habit[self._manners] & ~starts_swapped[self._rows]

        # These have a row for each manner.
        self._shown = np.array([list(map(manner.shown.count, habits)) for manner in manners], float)
        self._chances = np.array([list(map(manner.chances.count, habits)) for manner in manners], float)
        self._choices = np.array([manner.choices for manner in manners], float)

        self.index = backwards_index(spelling.encode("latin-1") for spelling in rows)
        self.longest = max(map(len, rows))
        self.looks_ahead = any(BEFORE in spelling for spelling in rows)

    def offers(self, styles: Styles, frequencies: Array, frequency_weight: float) -> Offers:
        """Price the table. A sound's prior is the logarithm of its frequency, scaled by `frequency_weight`."""
        # Variants that give the same sound the same spelling make one offer.
        offer_starts = np.flatnonzero(np.diff(self._rows, prepend=-1) | np.diff(self._sounds, prepend=-1))
        sounds = self._sounds[offer_starts]
        exact = np.logical_or.reduceat(self._exact, offer_starts)
        row_count = self._rows[-1] + 1
        bounds = np.searchsorted(self._rows[offer_starts], np.arange(row_count + 1))
        row_starts = bounds[:-1]

        costs = _as_costs(self._likelihoods(styles, offer_starts))
        priors = _as_costs(frequencies[sounds] ** frequency_weight)
        rough_costs = np.minimum.reduceat(costs + priors[:, None], row_starts)

        # These costs decide a line's style, and an unfinished last sound says nothing about that.
        while_typing = styles.at_least({UNFINISHED: _UNFINISHED_WHILE_TYPING})
        joint = self._likelihoods(while_typing, offer_starts) * frequencies.astype(np.float32)[sounds, None]
        spelling_costs = _as_costs(np.add.reduceat(joint, row_starts))
        return Offers(bounds, sounds, exact, costs, priors, spelling_costs, rough_costs)

    def _likelihoods(self, styles: Styles, offer_starts: Array) -> Array:
        """[offer, style]: the probability of the spelling given the sound, summed over the offer's variants."""
        by_manner = 10 ** -styles.costs(self._shown, self._chances) / self._choices[:, None]
        return np.add.reduceat(by_manner.astype(np.float32)[self._manners], offer_starts)


def _as_costs(probabilities: Array) -> Array:
    return np.asarray(-UNIT * np.log10(np.maximum(probabilities, _MIN_PROBABILITY)), np.int32)
