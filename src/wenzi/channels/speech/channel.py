"""From what was heard to the arcs of the search: silences are passed over, and unlikely paths are dropped."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from operator import itemgetter
from typing import Any

import numpy as np

from wenzi.channels.speech.heard import Heard
from wenzi.channels.speech.syllables import Syllable, Syllables
from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.lexicon.match import ARC, ARC_BEAM
from wenzi.text.clauses import BREAK

_BEAM = 8.0  # no path is kept that costs so much more than the best
_FANOUT, _ALIKE = 60, 4  # arcs from one node, at most, and those of them with one syllable
_END = math.inf  # in place of a node
_Ways = dict[tuple[float, Syllable], float]  # the cost of each next syllable, with the node after it


class SpeechChannel:
    def __init__(self, sounds: Mapping[str, int]) -> None:
        self._syllables, self._closing = Syllables(sounds), (sounds[BREAK], 0)

    def arcs(self, heard: Heard, weight: float, bonus: float = 0.0) -> tuple[Array, float]:
        """A path costs `weight` times minus its log10 score, less `bonus` for each syllable.

        That of the best is given apart, and the arcs hold only how much more another costs.
        """
        onward, future = self._without_silences(heard, weight / math.log(10), bonus)
        past, positions, rows = {0.0: 0.0}, dict[float, int](), []
        for node in sorted(onward):
            if node in past:
                positions[node] = len(positions)
                for (end, syllable), cost in onward[node].items():
                    if past[node] + cost + future[end] < future[0] + _BEAM:
                        past[end] = min(past.get(end, math.inf), past[node] + cost)
                        rows.append((node, end, syllable, cost))
        positions[_END], arcs, scale = len(positions), [], ARC_BEAM / _BEAM
        for start, end, syllable, cost in rows:
            places = positions[start], positions[end], positions[end] * (end != _END)
            detour, slack = past[start] + cost - past[end], past[end] + future[end] - future[0]
            arcs.append(
                (*places, *syllable, True, cost + future[end] - future[start], 0, scale * detour, scale * slack)
            )
        return np.array(sorted(arcs, key=itemgetter(1)), ARC), future[0]

    def _without_silences(
        self, heard: Heard, scale: float, bonus: float
    ) -> tuple[dict[float, _Ways], dict[float, float]]:
        """For each node, its likelier ways on, and the cost of the best path to the end."""
        last, leaving = max(end for _, end, _, _ in heard.links), defaultdict(list)
        for start, *link in self._links(heard):
            leaving[start].append(link)
        onward: dict[float, _Ways] = {last: {(_END, self._closing): 0.0}}
        future = {last: 0.0, _END: 0.0}
        for node in sorted(leaving, reverse=True):
            ways: _Ways = {}
            for end, syllable, score in leaving[node]:
                for way, cost in _ways_by(end, syllable, onward.get(end, {}), bonus):
                    ways[way] = min(ways.get(way, math.inf), cost - scale * score)
            best, alike = sorted((cost + future[way[0]], way) for way, cost in ways.items()), Counter[Syllable]()
            for total, way in best:
                alike[way[1]] += 1
                if alike[way[1]] <= _ALIKE and len(onward.setdefault(node, {})) < _FANOUT:
                    onward[node][way], future[node] = ways[way], min(future.get(node, math.inf), total)
        if 0 not in onward:
            unknown = next(label for _, _, label, _ in heard.links if self._syllables.read(label) is None)
            raise WenziError(f"every path holds what is no Mandarin syllable, such as {unknown[:20]!r}; give pinyin")
        return onward, future

    def _links(self, heard: Heard) -> Iterator[tuple[Any, ...]]:
        """With a syllable or None for silence. The suffix r comes from a node of its own, just before the end."""
        for start, end, label, score in heard.links:
            if (syllables := self._syllables.read(label)) is not None:
                yield start, end - 0.5 * (len(syllables) > 1), syllables[0] if syllables else None, score
                yield from ((end - 0.5, end, suffix, 0.0) for suffix in syllables[1:])


def _ways_by(
    end: float, syllable: Syllable | None, after: _Ways, bonus: float
) -> Iterable[tuple[tuple[float, Syllable], float]]:
    """Before a third tone, a third is said as a second."""
    if not (syllable and after):
        return after.items()
    may_be_third = syllable[1] == 2 and any(tone == 3 for _, (_, tone) in after)
    return [((end, each), -bonus) for each in [syllable, (syllable[0], 3)][: 1 + may_be_third]]
