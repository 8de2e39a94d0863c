"""The channel from a recogniser's graph of syllables to the decoder's arcs.

A backward pass removes the silences and finds the best cost from each node to the end. A forward pass then keeps only
the arcs that lie near the best path.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from operator import itemgetter

import numpy as np

from wenzi.channels.speech.heard import Heard
from wenzi.channels.speech.syllables import Syllable, Syllables
from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.lexicon.match import ARC, ARC_BEAM
from wenzi.text.clauses import BREAK

_BEAM = 8.0  # Keep the paths within this cost of the best.
_MAX_STEPS = 60  # No more arcs than this leave one node,
_MAX_STEPS_PER_SYLLABLE = 4  # and no more than this of them have the same syllable.

# Nodes are floats, so that one can be put between two of the recogniser's without renumbering them.
_Node = float
_START = 0.0
_END = math.inf  # The arc that closes the utterance leads here.
_HALF_STEP = 0.5

_Step = tuple[_Node, Syllable]  # A next syllable, and the node to which it leads.
_Steps = dict[_Step, float]  # The cost of each step from one node.
_Link = tuple[_Node, Syllable | None, float]  # A link's end, its syllable or None for silence, and its score.
_Edge = tuple[_Node, _Node, Syllable, float]  # A step with its start and its cost.


class SpeechChannel:
    """Knows the syllables of one lexicon."""

    def __init__(self, sounds: Mapping[str, int]) -> None:
        self._syllables = Syllables(sounds)
        self._closing = (sounds[BREAK], 0)

    def arcs(self, heard: Heard, weight: float, bonus: float = 0.0) -> tuple[Array, float]:
        """The arcs of an utterance, and the cost of its best path.

        A path costs `weight` times minus its log10 score, less `bonus` for each syllable. The costs of the arcs add up
        to how much more a path costs than the best.
        """
        steps, backward = self._remove_silences(heard, weight / math.log(10), bonus)
        edges, forward = _prune(steps, backward)
        positions = {node: position for position, node in enumerate(sorted(forward))}
        best = backward[_START]
        scale = ARC_BEAM / _BEAM  # The decoder prunes by detour and slack, and its beam is not ours.

        rows = []
        for start, end, (sound, tone), cost in edges:
            keys = 0 if end == _END else positions[end]
            excess = cost + backward[end] - backward[start]
            detour = scale * (forward[start] + cost - forward[end])
            slack = scale * (forward[end] + backward[end] - best)
            rows.append((positions[start], positions[end], keys, sound, tone, True, excess, 0, detour, slack))
        rows.sort(key=itemgetter(1))  # The decoder takes arcs in the order of their ends.
        return np.array(rows, ARC), best

    def _remove_silences(
        self, heard: Heard, scale: float, bonus: float
    ) -> tuple[dict[_Node, _Steps], dict[_Node, float]]:
        """For each node that leads to the end, its likeliest steps, and the cost of its best path there."""
        last = max(end for _, end, _, _ in heard.links)
        steps: dict[_Node, _Steps] = {last: {(_END, self._closing): 0.0}}
        backward = {last: 0.0, _END: 0.0}

        leaving = self._links_by_start(heard)
        for node in sorted(leaving, reverse=True):
            costs: _Steps = {}
            for end, syllable, score in leaving[node]:
                if end in steps:
                    for step, cost in _steps_through(end, syllable, steps[end], bonus):
                        costs[step] = min(costs.get(step, math.inf), cost - scale * score)
            if costs:
                steps[node], backward[node] = _likeliest(costs, backward)

        if _START not in steps:
            unknown = next(label for _, _, label, _ in heard.links if self._syllables.read(label) is None)
            raise WenziError(f"every path holds what is no Mandarin syllable, such as {unknown[:20]!r}; give pinyin")
        return steps, backward

    def _links_by_start(self, heard: Heard) -> dict[_Node, list[_Link]]:
        """The links whose labels can be read. A syllable with the suffix r becomes two, with a new node between."""
        leaving = defaultdict[_Node, list[_Link]](list)
        for start, end, label, score in heard.links:
            match self._syllables.read(label):
                case [syllable]:
                    leaving[start].append((end, syllable, score))
                case []:
                    leaving[start].append((end, None, score))
                case [stem, suffix]:
                    middle = end - _HALF_STEP
                    leaving[start].append((middle, stem, score))
                    leaving[middle].append((end, suffix, 0.0))
        return leaving


def _steps_through(
    end: _Node, syllable: Syllable | None, following: _Steps, bonus: float
) -> Iterable[tuple[_Step, float]]:
    """The steps that a link to `end` gives, with their costs. A silence gives the steps that follow it."""
    if syllable is None:
        return following.items()
    sound, tone = syllable
    steps = [((end, syllable), -bonus)]
    # By tone sandhi, a third tone is said as a second before another third.
    if tone == 2 and any(next_tone == 3 for _, (_, next_tone) in following):
        steps.append(((end, (sound, 3)), -bonus))
    return steps


def _likeliest(costs: _Steps, backward: Mapping[_Node, float]) -> tuple[_Steps, float]:
    """The steps from one node that are worth keeping, and the cost of its best path to the end."""
    ranked = sorted((cost + backward[end], end, syllable) for (end, syllable), cost in costs.items())
    kept: _Steps = {}
    counts = Counter[Syllable]()
    for _, end, syllable in ranked:
        counts[syllable] += 1
        if counts[syllable] <= _MAX_STEPS_PER_SYLLABLE and len(kept) < _MAX_STEPS:
            kept[end, syllable] = costs[end, syllable]
    best_cost, _, _ = ranked[0]
    return kept, best_cost


def _prune(steps: Mapping[_Node, _Steps], backward: Mapping[_Node, float]) -> tuple[list[_Edge], dict[_Node, float]]:
    """The steps whose best path is within the beam, and the cost of the best path to each node that they reach."""
    threshold = backward[_START] + _BEAM
    forward = {_START: 0.0}
    edges = []
    for node in sorted(steps):
        if node not in forward:
            continue
        for (end, syllable), cost in steps[node].items():
            reached = forward[node] + cost
            if reached + backward[end] < threshold:
                forward[end] = min(forward.get(end, math.inf), reached)
                edges.append((node, end, syllable, cost))
    return edges, forward
