"""The lexicon by spelling: from a row of uncertain characters to the lattice of all the words that they may form."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from wenzi.core.compiled import Array
from wenzi.lexicon.dictionary import Dictionary
from wenzi.search.lattice import SPAN, Entries, Lattice

_LONGEST_WORD = 6  # Words of more characters are not looked for.
_LONGEST_RUN = 20  # A run of digits or of Latin letters may have so many.
_RUNS_KEPT = 8  # So many runs of one length are kept at a place.
_MOST_COST = 9.0  # The characters of one word may cost this much.
_TEXT = np.dtype(f"U{_LONGEST_WORD}")
_LAST_CHARACTER = chr(0x10FFFF)
# This is what a stretch of characters may stand for.
_MEANING = np.dtype([("word", "i4"), ("cost", "f4"), ("user_bonus", "f4")])


class Options(NamedTuple):
    """The characters that may stand in one place."""

    shown: Array
    spelled: Array  # These are the same characters as the lexicon has them.
    costs: Array
    words: Array  # Each character is this word of the language model if it is no part of an entry.
    word_costs: Array  # Each is the character's cost, given that word.
    runs_on: Array  # This tells whether a row of such characters is that one word too, as Latin letters are.


class _Stretches(NamedTuple):
    """Rows of characters in neighbouring places."""

    starts: Array
    ends: Array
    shown: Array
    spelled: Array
    costs: Array

    def at(self, chosen: Array) -> _Stretches:
        return _Stretches._make(column[chosen] for column in self)


class Spellings(NamedTuple):
    """Entries in the order of their texts."""

    texts: Array
    meanings: Array
    masses: Array  # These are their unigram probabilities.
    unigrams: Array

    @classmethod
    def of(cls, dictionary: Dictionary, unigrams: Array, first: int = 0) -> Spellings:
        """For the entries from `first` on."""
        entries, added = dictionary.index.entries, dictionary.index.added
        sizes = np.diff(entries.text_bounds[: added.sizes[1] + 1])
        listed = first + np.flatnonzero((sizes[first:] > 0) & (sizes[first:] <= _LONGEST_WORD))
        places = np.arange(_LONGEST_WORD)
        points = entries.text.take(entries.text_bounds[listed, None] + places, mode="clip")
        texts = np.where(places < sizes[listed, None], points, 0).view(_TEXT).ravel()
        order = np.argsort(texts, kind="stable")
        listed = listed[order]

        meanings = _meanings(entries.words[listed], entries.costs[listed])
        is_added = listed >= dictionary.stored_size
        meanings["user_bonus"][is_added] = added.bonuses[listed[is_added] - dictionary.stored_size]
        logprobs = unigrams[meanings["word"]] - meanings["cost"] + meanings["user_bonus"]
        return cls(texts[order], meanings, 10 ** logprobs.astype(float), unigrams)

    def with_added(self, dictionary: Dictionary) -> Spellings:
        """These are the stored entries. Join to them those that were added to a dictionary."""
        added = Spellings.of(dictionary, self.unigrams, dictionary.stored_size)
        places = self._find(added.texts)
        texts, meanings, masses = (np.insert(old, places, new) for old, new in zip(self[:3], added[:3], strict=True))
        return Spellings(texts, meanings, masses, self.unigrams)

    def lattice(self, row: Sequence[Options]) -> Lattice:
        """The last word may be unfinished. Then the likeliest that begins so stands for them all."""
        places = np.repeat(np.arange(len(row)), [len(options.costs) for options in row])
        options = Options._make(map(np.concatenate, zip(*row, strict=True)))
        found = single = _Stretches(places, places + 1, options.shown, options.spelled, options.costs)
        parts = [(single, _meanings(options.words, options.word_costs))]
        for _ in range(_LONGEST_WORD):
            # The entries lows:highs are spelled just so, and those up to `stops` begin so.
            lows, highs = self._find(found.spelled), self._find(found.spelled, "right")
            stops = self._find(np.char.add(found.spelled, _LAST_CHARACTER), "right")
            owners, entries = _ranges(lows, np.where(found.ends < len(row), highs, lows))
            parts.append((found.at(owners), self.meanings[entries]))
            last = np.flatnonzero((found.ends == len(row)) & (lows < stops))
            parts.append((found.at(last), self._likeliest(lows[last], stops[last])))
            found = _lengthened(found.at(highs < stops), single)
            if not len(found.costs):
                break
        return _lattice_of(len(row), [*parts, *_runs(single, options)])

    def _find(self, texts: Array, side: Literal["left", "right"] = "left") -> Array:
        return np.searchsorted(self.texts, texts.astype(_TEXT), side)

    def _likeliest(self, lows: Array, stops: Array) -> Array:
        """The meaning of each range's likeliest entry, at the cost of the whole range."""
        ranges = [self.masses[low:stop] for low, stop in zip(lows.tolist(), stops.tolist(), strict=True)]
        best = lows + np.array([masses.argmax() for masses in ranges], int)
        meanings: Array = self.meanings[best]
        meanings["cost"] -= np.log10([masses.sum() for masses in ranges] / self.masses[best])
        return meanings


def _meanings(words: Array, costs: Array) -> Array:
    meanings = np.zeros(len(words), _MEANING)
    meanings["word"], meanings["cost"] = words, costs
    return meanings


def _ranges(lows: Array, highs: Array) -> tuple[Array, Array]:
    """Each number of some ranges, after the range that it is of."""
    owners = np.repeat(np.arange(len(lows)), highs - lows)
    return owners, lows[owners] + np.arange(len(owners)) - np.searchsorted(owners, owners)


def _lengthened(found: _Stretches, single: _Stretches, most_cost: float = _MOST_COST) -> _Stretches:
    """Each stretch with each single character that may follow it."""
    owners, nexts = _ranges(*(np.searchsorted(single.starts, found.ends, side) for side in ("left", "right")))
    old, new = found.at(owners), single.at(nexts)
    texts, costs = (np.char.add(old.shown, new.shown), np.char.add(old.spelled, new.spelled)), old.costs + new.costs
    return _Stretches(old.starts, new.ends, *texts, costs).at(costs < most_cost)


def _runs(single: _Stretches, options: Options) -> Iterator[tuple[_Stretches, Array]]:
    """Rows of digits, and rows of Latin letters."""
    for word in np.unique(options.words[options.runs_on]):
        is_member = options.runs_on & (options.words == word)
        found = members = single._replace(costs=single.costs + options.word_costs).at(is_member)
        for size in range(2, _LONGEST_RUN + 1):
            found = _lengthened(found, members, _MOST_COST + size * options.word_costs[is_member].max())
            found = found.at(np.lexsort((found.costs, found.starts)))
            ranks = np.arange(len(found.starts)) - np.searchsorted(found.starts, found.starts)
            found = found.at(ranks < _RUNS_KEPT)
            if not len(found.costs):
                break
            yield found, _meanings(np.full(len(found.costs), word), np.zeros(len(found.costs)))


def _lattice_of(size: int, parts: list[tuple[_Stretches, Array]]) -> Lattice:
    """Each stretch is one span, with one entry of its own."""
    stretches, meaning_parts = zip(*parts, strict=True)
    found = _Stretches._make(map(np.concatenate, zip(*stretches, strict=True)))
    order = np.lexsort((found.costs, found.ends))
    found, meanings = found.at(order), np.concatenate(meaning_parts)[order]

    spans, numbers = np.zeros(len(order), SPAN), np.arange(len(order))
    spans["start"], spans["first"], spans["stop"], spans["exact"] = found.starts, numbers, numbers + 1, True
    spans["channel_cost"], spans["user_bonus"] = found.costs, meanings["user_bonus"]
    spans["cost"] = found.costs - meanings["user_bonus"]
    points = found.shown.view(np.int32)
    text_bounds = np.append(0, np.cumsum(found.ends - found.starts)).astype(np.int32)
    entries = Entries(meanings["word"].copy(), meanings["cost"].copy(), text_bounds, points[points > 0])
    return Lattice(entries, spans, np.searchsorted(found.ends, np.arange(size + 2)), np.arange(size + 1))
