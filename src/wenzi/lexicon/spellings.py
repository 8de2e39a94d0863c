"""The lexicon by spelling: from a row of uncertain characters to the lattice of all the words that they may form."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from wenzi.core.compiled import Array
from wenzi.search.lattice import SPAN, Entries, Lattice

_LONGEST = 6  # characters of a word that is looked for
_LONGEST_RUN, _RUNS = 20, 8  # characters of one, and how many of a length are kept at a place
_TEXT = np.dtype(f"U{_LONGEST}")
_LAST = chr(0x10FFFF)
_MOST_COST = 9.0  # of the characters of one word


class Options(NamedTuple):
    """The characters that may stand in one place."""

    shown: Array
    spelled: Array  # as the lexicon has them
    costs: Array
    words: Array  # of the language model, that each stands for if it is no part of an entry
    word_costs: Array  # of each, given that word
    runs_on: Array  # whether a row of such characters is that one word too, as Latin letters are


class _Stretches(NamedTuple):
    starts: Array
    ends: Array
    shown: Array
    spelled: Array
    costs: Array

    def at(self, chosen: Array) -> "_Stretches":
        return _Stretches._make(column[chosen] for column in self)


class Spellings:
    def __init__(self, entries: Entries, unigrams: Array) -> None:
        sizes = np.diff(entries.text_bounds)
        listed = np.flatnonzero((sizes > 0) & (sizes <= _LONGEST))
        points = entries.text.take(entries.text_bounds[listed, None] + np.arange(_LONGEST), mode="clip")
        texts = (points * (np.arange(_LONGEST) < sizes[listed, None])).view(_TEXT).ravel()
        listed = listed[order := np.argsort(texts, kind="stable")]
        self._texts, self._words, self._costs = texts[order], entries.words[listed], entries.costs[listed]
        self._masses = 10 ** (unigrams[self._words] - self._costs).astype(float)

    def lattice(self, row: Sequence[Options]) -> Lattice:
        """The last word may be unfinished. Then the likeliest that begins so stands for them all."""
        places = np.repeat(np.arange(len(row)), [len(options.costs) for options in row])
        shown, spelled, costs, words, word_costs, runs_on = map(np.concatenate, zip(*row, strict=True))
        found = single = _Stretches(places, places + 1, shown, spelled, costs)
        parts = [(single, words, word_costs)]
        for size in range(1, _LONGEST + 1):
            lows, highs = self._find(found.spelled), self._find(found.spelled, "right")
            stops = self._find(np.char.add(found.spelled, _LAST), "right")
            owners, entries = _ranges(lows, np.where(found.ends < len(row), highs, lows))
            parts += [(found.at(owners), self._words[entries], self._costs[entries])]
            last = np.flatnonzero((found.ends == len(row)) & (lows < stops))
            parts += [(found.at(last), *self._likeliest(lows[last], stops[last]))]
            found = _lengthened(found.at((highs < stops) & (size < _LONGEST)), single)
            if not len(found.costs):
                break
        return _lattice_of(len(row), [*parts, *_runs(single, words, word_costs, runs_on)])

    def _find(self, texts: Array, side: Literal["left", "right"] = "left") -> Array:
        return np.searchsorted(self._texts, texts.astype(_TEXT), side)

    def _likeliest(self, lows: Array, stops: Array) -> tuple[Array, Array]:
        """The word of each range's likeliest entry, and the cost of the whole range given that word."""
        ranges = [self._masses[low:stop] for low, stop in zip(lows.tolist(), stops.tolist(), strict=True)]
        best, totals = lows + np.array([each.argmax() for each in ranges], int), [each.sum() for each in ranges]
        return self._words[best], self._costs[best] - np.log10(totals / self._masses[best])


def _ranges(lows: Array, highs: Array) -> tuple[Array, Array]:
    """Each number of some ranges, after the range that it is of."""
    owners = np.repeat(np.arange(len(lows)), highs - lows)
    return owners, lows[owners] + np.arange(len(owners)) - np.searchsorted(owners, owners)


def _lengthened(found: _Stretches, single: _Stretches, most: float = _MOST_COST) -> _Stretches:
    owners, nexts = _ranges(*(np.searchsorted(single.starts, found.ends, side) for side in ("left", "right")))
    old, new = found.at(owners), single.at(nexts)
    texts = np.char.add(old.shown, new.shown), np.char.add(old.spelled, new.spelled)
    return _Stretches(old.starts, new.ends, *texts, old.costs + new.costs).at(old.costs + new.costs < most)


def _runs(
    single: _Stretches, words: Array, word_costs: Array, runs_on: Array
) -> Iterator[tuple[_Stretches, Array, Array]]:
    for word in np.unique(words[runs_on]):
        found = own = single._replace(costs=single.costs + word_costs).at(runs_on & (words == word))
        for size in range(2, _LONGEST_RUN + 1):
            found = _lengthened(found, own, _MOST_COST + size * word_costs[words == word].max())
            found = found.at(np.lexsort((found.costs, found.starts)))
            found = found.at(np.arange(len(found.starts)) - np.searchsorted(found.starts, found.starts) < _RUNS)
            if not len(found.costs):
                break
            yield found, np.full(len(found.costs), word), np.zeros(len(found.costs))


def _lattice_of(size: int, parts: list[tuple[_Stretches, Array, Array]]) -> Lattice:
    """A span for each entry."""
    stretches, word_parts, cost_parts = zip(*parts, strict=True)
    found = _Stretches._make(map(np.concatenate, zip(*stretches, strict=True)))
    found = found.at(order := np.lexsort((found.costs, found.ends)))
    spans, numbers = np.ones(len(order), SPAN), np.arange(len(order))
    spans["start"], spans["first"], spans["stop"], spans["cost"] = found.starts, numbers, numbers + 1, found.costs
    points, bounds = found.shown.view(np.int32), np.append(0, np.cumsum(found.ends - found.starts)).astype(np.int32)
    words, costs = np.concatenate(word_parts, dtype=np.int32), np.concatenate(cost_parts, dtype=np.float32)
    entries = Entries(words[order], costs[order], bounds, points[points > 0])
    return Lattice(entries, spans, np.searchsorted(found.ends, np.arange(size + 2)), np.arange(size + 1))
