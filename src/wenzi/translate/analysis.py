"""Analysis: the trees of an English sentence, as a packed forest. Their phrases were induced from aligned text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, kernel
from wenzi.core.hashtable import table_of
from wenzi.translate.english import ENDS, stems
from wenzi.translate.patterns import COPY, GLUE, Shapes, code_of, look_up, shapes_for

BEST = 30  # analyses of each span that are passed on
_TITLES, _NATIONAL = ("Mr", "Mrs", "Ms", "Dr", "Mt"), ("an", "ese", "ish", "ch")


class Analyses(NamedTuple):
    """The edges of the forest, each after those within it."""

    shapes: Shapes
    patterns: Array
    costs: Array  # of each by itself


class Analyser:
    def __init__(self, codes: Array, costs: Array) -> None:
        self._table, self._costs = table_of(codes), costs
        self._copy, self._glue = map(self.pattern_of, (COPY, GLUE))

    def known_form(self, token: str, word: str) -> str:
        """The word, or else a form of it that some rule translates. A name has none but itself."""
        lower = [word.lower(), *stems(word.lower())] if word.islower() or (word.isupper() and len(word) > 4) else []
        return next((form for form in (word, token, *lower) if self.pattern_of([form]) >= 0), word)

    def pattern_of(self, words: Sequence[str]) -> int:
        """Or -1."""
        return int(look_up(self._table, np.array([code_of(words)]))[0])

    def analyse(self, words: list[str]) -> Analyses:
        shapes = shapes_for(len(words))
        patterns = look_up(self._table, shapes.codes(words))
        patterns[(patterns < 0) & (shapes.spans[:, 1] - shapes.spans[:, 0] == 1)] = self._copy
        may_move = (shapes.spans[:, 3] > 0) & (patterns != self._glue)
        if words[-1] in ENDS:  # the mark lies in no gap that may move
            patterns[may_move & ((shapes.spans[:, 3] == len(words)) | (shapes.spans[:, 5] == len(words)))] = -1
        if any(bonds := [False, *map(self._is_one_name, words, words[1:]), False]):
            patterns[_tears(shapes.spans, np.array(bonds), may_move)] = -1
        found = np.flatnonzero(patterns >= 0)
        spans = shapes.spans[found].astype(np.int64)
        totals, cells = _inside(spans, self._costs[patterns[found]]), spans[:, 1] * len(words) - spans[:, 0]
        found = found[np.lexsort((totals, cells))][np.arange(len(cells)) - np.searchsorted(cells, cells) < BEST]
        return Analyses(shapes.at(found), patterns[found], self._costs[patterns[found]])

    def _is_one_name(self, first: str, second: str) -> bool:
        """Not after a title or a common word, which Chinese may put last, and not in "Is Tom American?"."""
        may_be = first.istitle() and second.istitle() and first not in _TITLES and not second.endswith(_NATIONAL)
        return may_be and self.pattern_of([first.lower()]) < 0


def _tears(spans: Array, bonds: Array, may_move: Array) -> Array:
    """Whether each shape would part the words of a name, or reorder them. `bonds` are the positions within names."""
    groups = np.cumsum(~bonds)  # of each word
    is_within = groups[spans[:, 0]] == groups[spans[:, 1] - 1]
    return np.asarray(bonds[spans].any(axis=1) & (may_move | ~is_within))


@kernel
def _inside(spans: Array, costs: Array) -> Array:
    """The cost of the best tree under each edge."""
    best, totals = np.full((spans[-1, 1] + 1, spans[-1, 1] + 1), np.inf), np.empty(len(costs))
    best[0, 0] = 0
    for edge, span in enumerate(spans):
        totals[edge] = costs[edge] + best[span[2], span[3]] + best[span[4], span[5]]
        best[span[0], span[1]] = min(best[span[0], span[1]], totals[edge])
    return totals
