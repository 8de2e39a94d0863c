"""Running words, with what stands before each."""

from functools import cached_property

import numpy as np

from wenzi.core.compiled import Array
from wenzi.lm.vocabulary import EOS
from wenzi.rescore.structured.parser import WINDOW, parse
from wenzi.rescore.structured.statistics import Statistics

TRIGGERS = 6  # how far back a word may be one


class Columns:
    """Each clause of `words` ends in </s>, which also stands for whatever is before the start of the next."""

    def __init__(self, words: Array, statistics: Statistics) -> None:
        self.words, self.statistics = words, statistics

    def __getitem__(self, name: str) -> Array:
        kind, distance = name[0], int(name[1:] or 0)
        if kind in "WHF":
            words = self[name.lower() if distance else "w"]
            return np.asarray(self.statistics.facts["F" if kind == "F" else "W"][words])
        if kind == "l":
            return self.linked_words(self.links)
        if kind == "h":
            return self.before_heads(distance)
        return np.where(self.depths >= distance, np.roll(self.words, distance), EOS)

    @cached_property
    def depths(self) -> Array:
        """How many words of its clause come before each."""
        return np.arange(len(self.words)) - 1 - self._last(self.words == EOS)

    def before_heads(self, distance: int) -> Array:
        last = places = self._last((self["F"] == 1) | (self.words == EOS))
        for _ in range(distance - 1):
            places = np.where(self.words[places] == EOS, places, last[places])
        return np.asarray(self.words[places])

    @cached_property
    def heads(self) -> Array:
        """Their places."""
        return np.flatnonzero(self["F"])

    @cached_property
    def reach(self) -> Array:
        """[j, d] says whether headword j has one d + 1 before it in its clause. Links are laid out alike."""
        clauses = np.cumsum(self.words == EOS)[self.heads]
        return np.asarray((np.arange(len(clauses)) - np.searchsorted(clauses, clauses))[:, None] > np.arange(WINDOW))

    @cached_property
    def pairs(self) -> list[Array]:
        """The two headwords of each place within `reach`."""
        (rights, distances), words = np.nonzero(self.reach), self.words[self.heads]
        return [words[rights - distances - 1], words[rights]]

    @cached_property
    def strengths(self) -> Array:
        """The log10 odds of each link."""
        chances = self.statistics.look_up("a b R", [*self.pairs, np.ones_like(self.pairs[0])]).clip(1e-6, 1 - 1e-6)
        strengths = np.full(self.reach.shape, -np.inf, np.float32)
        strengths[self.reach] = np.log10(chances / (1 - chances))
        return strengths

    @cached_property
    def links(self) -> Array:
        return parse(self.strengths)

    def linked_words(self, links: Array) -> Array:
        """For each word, the headword on its left to which it is most strongly linked."""
        distances, words = np.where(links, self.strengths, -np.inf).argmax(axis=1), np.full_like(self.words, EOS)
        linked = np.flatnonzero(links.any(axis=1))
        words[self.heads[linked]] = self.words[self.heads[linked - distances[linked] - 1]]
        return words

    def _last(self, chosen: Array) -> Array:
        """For each word, the place of the last chosen one before it, or -1."""
        return np.append(-1, np.maximum.accumulate(np.where(chosen, np.arange(len(chosen)), -1))[:-1])
