"""From what was heard to the arcs of the search: silences are passed over, and unlikely paths are dropped."""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from operator import itemgetter

import numpy as np

from wenzi.channels.pinyin.keys import read_keys
from wenzi.channels.pinyin.layouts import Layout
from wenzi.channels.speech.heard import Heard
from wenzi.channels.typing.links import JOINER, TONE
from wenzi.compiled import Array
from wenzi.errors import WenziError
from wenzi.lexicon.match import ARC, MOST_REGRET
from wenzi.text.clauses import BREAK

_SILENCE = re.compile(r"(?i)|sil|sp|spn|pau|[<\[!#(].*|\W+|_").fullmatch
_FANOUT = 40  # arcs from one node, at most
_END = -1  # in place of a node
Syllable = tuple[int, int]  # a sound, and its tone or 0


class SpeechChannel:
    def __init__(self, sounds: Mapping[str, int]) -> None:
        self._layout, self._closing = Layout("pinyin"), (sounds[BREAK], 0)
        self._sounds = {
            spelling: sounds[name] for name in filter(str.isalpha, sounds) for spelling in self._layout.spellings(name)
        }
        self.syllable = lru_cache(4096)(self._syllable)

    def _syllable(self, label: str) -> Syllable | None:
        """Its tone may be a digit or a mark."""
        keys = read_keys(label.lower().replace("u:", "v"), self._layout, self._sounds)
        sound = self._sounds.get(keys.symbols.rstrip(JOINER))
        return None if sound is None else (sound, max(trait & TONE for trait in keys.traits))

    def arcs(self, heard: Heard, weight: float) -> Array:
        """An arc's cost is `weight` times the log10 likelihood by which it falls short of the best."""
        onward, future = self._without_silences(heard, weight / math.log(10))
        past, positions, rows = {0: 0.0}, dict[int, int](), []
        for node in sorted(onward):
            if node in past:
                positions[node] = len(positions)
                for (end, syllable), cost in onward[node].items():
                    if past[node] + cost + future[end] < future[0] + MOST_REGRET:
                        past[end] = min(past.get(end, math.inf), past[node] + cost)
                        rows.append((node, end, syllable, cost))
        positions[_END] = len(positions)
        arcs = [
            (
                *(positions[start], positions[end], positions[end] * (end != _END), *syllable, True),
                *(
                    cost + future[end] - future[start],
                    0,
                    past[start] + cost - past[end],
                    past[end] + future[end] - future[0],
                ),
            )
            for start, end, syllable, cost in rows
        ]
        return np.array(sorted(arcs, key=itemgetter(1)), ARC)

    def _without_silences(
        self, heard: Heard, scale: float
    ) -> tuple[Mapping[int, dict[tuple[int, Syllable], float]], dict[int, float]]:
        """For each node, the cost of the likelier next syllables with the nodes after them, and of the best ending."""
        last, leaving = max(end for _, end, _, _ in heard.links), defaultdict(list)
        for link in heard.links:
            leaving[link[0]].append(link)
        onward, future, unknown = {last: {(_END, self._closing): 0.0}}, {last: 0.0, _END: 0.0}, ""
        for node in reversed(leaving):
            ways: dict[tuple[int, Syllable], float] = {}
            for _, end, label, score in leaving[node]:
                syllable = self.syllable(label)
                if syllable is None and not _SILENCE(label):
                    unknown = label
                elif end in onward:
                    for way, cost in {(end, syllable): 0.0}.items() if syllable else onward[end].items():
                        ways[way] = min(ways.get(way, math.inf), cost - scale * score)
            if best := heapq.nsmallest(_FANOUT, [(cost + future[way[0]], way) for way, cost in ways.items()]):
                onward[node], future[node] = {way: ways[way] for _, way in best}, best[0][0]
        if 0 not in onward:
            raise WenziError(f"every path holds what is no Mandarin syllable, such as {unknown[:20]!r}; give pinyin")
        return onward, future
