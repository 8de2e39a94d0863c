"""From a drawing to the characters that it may be, with no regard to how common they are."""

from functools import cache
from typing import NamedTuple

import numpy as np

from wenzi.channels.strokes.directions import direction_map
from wenzi.channels.strokes.ink import Ink, segments_of
from wenzi.channels.strokes.matching import Costs, match
from wenzi.channels.strokes.templates import BUNDLED, UNIT, Templates, Weights
from wenzi.core.compiled import Array, kernel

_FEWEST, _MOST, _CELLS = 20, 80, 130_000  # templates that are matched, and the pairs of segments that they may take
_ALIKE = 6  # templates of one character, at most
_HOPELESS = 8.0  # no context makes up for a higher cost
_UNMATCHED = 2.0  # the cost of a character's sketch being further by 1


class Guesses(NamedTuple):
    """Best first."""

    characters: Array
    costs: Array  # minus the log10 likelihood of each one's best template, as a share of them all


class Recogniser:
    """Threads may share it."""

    def __init__(self, templates: Templates, weights: Weights) -> None:
        self.templates, self.weights, self._shapes, self.costs = templates, weights, templates.shapes, Costs()
        self._sketches = templates.sketches.reshape(len(templates.characters), -1)

    def guess(self, ink: Ink, least: int = 0) -> Guesses:
        """Past those that are matched, up to `least` characters follow in the order of their sketches."""
        listed, distances, measures = self.measure(ink, _ALIKE * least)
        matched = measures @ self.weights.measures
        matched += np.log10(np.sum(10 ** (matched.min() - matched))) - matched.min()
        costs = np.append(
            matched, matched.max() + _UNMATCHED * (distances[len(matched) :] - distances[len(matched) - 1])
        )
        characters = self.templates.characters[listed[order := np.argsort(costs, kind="stable")]]
        firsts = np.sort(np.unique(characters, return_index=True)[1])
        firsts = firsts[: max(least, np.count_nonzero(costs[order[firsts]] < _HOPELESS))]
        return Guesses(characters[firsts].view("U1"), costs[order[firsts]])

    def measure(self, ink: Ink, least: int = 0) -> tuple[Array, Array, Array]:
        """The templates with the nearest sketches, how far those are, and a row of measures for each of the first.

        Much ink is slow to match, but has fewer rivals.
        """
        segments = segments_of(ink)
        sketch = np.round(UNIT * self.weights.sketch(direction_map(segments))).astype(np.int16)
        distances, size = _distances(self._sketches, sketch), max(min(_CELLS // segments.shape[1] ** 2, _MOST), _FEWEST)
        listed = np.argpartition(distances, min(max(size, least), len(distances) - 1))[: max(size, least)]
        listed = listed[np.argsort(distances[listed])]
        distances = distances[listed] / UNIT**2 / len(sketch)
        matched = match(segments, self._shapes, listed[:size], self.costs)
        gaps = self.templates.strokes[listed[:size]].astype(int) - (len(ink.bounds) - 1)
        roots = np.sqrt(np.column_stack([distances[:size], matched, np.maximum(gaps, 0), np.maximum(-gaps, 0)]))
        return listed, distances, np.hstack([roots, roots * np.sqrt(segments.shape[1] / 64)])  # more ink says more


@cache
def bundled() -> Recogniser:
    return Recogniser(Templates.load(BUNDLED), Weights.load(BUNDLED))


@kernel
def _distances(sketches: Array, sketch: Array) -> Array:
    distances = np.empty(len(sketches), np.int32)
    for number in range(len(sketches)):
        total = np.int32(0)
        for place in range(len(sketch)):
            gap = np.int32(sketches[number, place] - sketch[place])
            total = np.int32(total + gap * gap)
        distances[number] = total
    return distances
