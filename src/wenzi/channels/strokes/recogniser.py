"""From a drawing to the characters that it may be, with no regard to how common they are.

Every template is compared with the drawing by its sketch, which is quick. The nearest few are then matched in full,
and a linear model turns what was measured of each into a cost.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from wenzi.channels.strokes.directions import direction_map
from wenzi.channels.strokes.ink import Ink, segments_of
from wenzi.channels.strokes.matching import Costs, match
from wenzi.channels.strokes.templates import BUNDLED, UNIT, Templates, Weights
from wenzi.core.compiled import Array, kernel

# As many templates are matched in full as this many pairs of segments allow, within these bounds.
_SEGMENT_PAIRS = 130_000
_MIN_MATCHED = 20
_MAX_MATCHED = 80

_MAX_TEMPLATES_PER_CHARACTER = 6
_MAX_COST = 8.0  # No context makes up for a higher cost than this.
_SKETCH_WEIGHT = 2.0  # This turns a distance between sketches into a cost, for templates that are not matched.
_TYPICAL_SEGMENTS = 64


class Guesses(NamedTuple):
    """The characters that a drawing may be, best first."""

    characters: Array
    costs: Array  # Minus the log10 likelihood of each one's best template, as a share of all that were matched.


class Recogniser:
    """Recognises single characters. Threads may share it."""

    def __init__(self, templates: Templates, weights: Weights) -> None:
        self.templates = templates
        self.weights = weights
        self.costs = Costs()
        self._shapes = templates.shapes
        self._sketches = templates.sketches.reshape(len(templates.characters), -1)

    def guess(self, ink: Ink, least: int = 0) -> Guesses:
        """The likely characters. If they are fewer than `least`, others follow in the order of their sketches."""
        shortlist, distances, features = self.measure(ink, _MAX_TEMPLATES_PER_CHARACTER * least)
        matched = features @ self.weights.measures
        matched += np.log10(np.sum(10 ** (matched.min() - matched))) - matched.min()  # Their probabilities sum to 1.
        extra_distances = distances[len(matched) :] - distances[len(matched) - 1]
        costs = np.append(matched, matched.max() + _SKETCH_WEIGHT * extra_distances)

        order = np.argsort(costs, kind="stable")
        characters, costs = self.templates.characters[shortlist[order]], costs[order]
        _, best_of_each = np.unique(characters, return_index=True)
        best_of_each.sort()
        likely_count = np.count_nonzero(costs[best_of_each] < _MAX_COST)
        kept = best_of_each[: max(least, likely_count)]
        return Guesses(characters[kept].view("U1"), costs[kept])

    def measure(self, ink: Ink, least: int = 0) -> tuple[Array, Array, Array]:
        """At least `least` templates by the distance of their sketches, those distances, and features of the first few.

        Fewer are matched for a drawing with much ink, which is slow to match but has fewer rivals.
        """
        segments = segments_of(ink)
        segment_count = segments.shape[1]
        match_count = max(min(_SEGMENT_PAIRS // segment_count**2, _MAX_MATCHED), _MIN_MATCHED)
        shortlist, distances = self._nearest_sketches(segments, max(match_count, least))

        matched = shortlist[:match_count]
        measures = match(segments, self._shapes, matched, self.costs)
        stroke_gaps = self.templates.strokes[matched].astype(int) - (len(ink.bounds) - 1)
        strokes_missing = np.maximum(stroke_gaps, 0)
        strokes_extra = np.maximum(-stroke_gaps, 0)
        features = np.sqrt(np.column_stack([distances[:match_count], measures, strokes_missing, strokes_extra]))
        # More ink is stronger evidence, so each feature also comes scaled by the amount of ink.
        scaled = features * np.sqrt(segment_count / _TYPICAL_SEGMENTS)
        return shortlist, distances, np.hstack([features, scaled])

    def _nearest_sketches(self, segments: Array, count: int) -> tuple[Array, Array]:
        """The templates whose sketches are nearest, in order, and the mean squared difference of each."""
        sketch = np.round(UNIT * self.weights.sketch(direction_map(segments))).astype(np.int16)
        distances = _squared_distances(self._sketches, sketch)
        nearest = np.argpartition(distances, min(count, len(distances) - 1))[:count]
        nearest = nearest[np.argsort(distances[nearest])]
        return nearest, distances[nearest] / UNIT**2 / len(sketch)


@cache
def bundled() -> Recogniser:
    return Recogniser(Templates.load(BUNDLED), Weights.load(BUNDLED))


@kernel
def _squared_distances(sketches: Array, sketch: Array) -> Array:
    """The sums are kept to 32 bits, so that the compiler can add many terms at a time."""
    distances = np.empty(len(sketches), np.int32)
    for number in range(len(sketches)):
        total = np.int32(0)
        for place in range(len(sketch)):
            gap = np.int32(sketches[number, place] - sketch[place])
            total = np.int32(total + gap * gap)
        distances[number] = total
    return distances
