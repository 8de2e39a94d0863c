"""The N best conversions of some lines, as arrays."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, takewhile

import numpy as np

from wenzi.core.compiled import Array
from wenzi.lm.vocabulary import EOS
from wenzi.pipeline.converter import Converter
from wenzi.pipeline.ranking import Line, Ranked, search_lines
from wenzi.search.viterbi import Beam
from wenzi.text.clauses import cut_clauses

CONTEXT = 400  # characters that the cache holds
_OPENING = 5  # words of an unfinished clause in the context, with which each hypothesis then begins
_MARGIN, _WIDTH = 7.0, 5.5


class Hypotheses:
    """Those of all lines in one row. All scores are log10."""

    def __init__(self, converter: Converter, lines: Sequence[Line], n: int) -> None:
        wanted, entries = converter.wanted(n, _MARGIN, n, _MARGIN), converter.dictionary.words.entries
        self.lists = search_lines(converter, lines, wanted, Beam(max(n // 2, converter.beam.size), _WIDTH))
        self._lang, self._contexts = converter.lang, [converter.script.read(text[-CONTEXT:]) for _, text in lines]
        self.sizes, ranked = np.array(list(map(len, self.lists))), list(chain.from_iterable(self.lists))
        self.lengths = np.array([len(each.pieces) for each in ranked])
        used = np.array([piece.entry for each in ranked for piece in each.pieces], np.int64)
        owners, self._costs = np.repeat(np.arange(len(ranked)), self.lengths), entries.costs[used]
        self.first_pass, typing = -np.array([(each.cost, each.typing) for each in ranked]).T
        self.lexicon = -np.bincount(owners, self._costs, len(ranked))  # of readings, and of rare words in their class
        self.language = self.first_pass - typing - self.lexicon  # the part that a structured model may replace

        topics = converter.histories(self._contexts).topics[:, : -_OPENING - 1 : -1].tolist()
        openings = [list(takewhile(EOS.__ne__, topic))[::-1] for topic in topics]
        opened = np.repeat(list(map(len, openings)), self.sizes)
        self.owners = np.repeat(np.arange(len(ranked)), opened + self.lengths + 1)  # of each of `words`
        places = np.arange(len(self.owners)) - np.searchsorted(self.owners, self.owners) - opened[self.owners]
        self.words = np.full(len(places), EOS, np.int32)
        self._is_typed = (places >= 0) & (places < self.lengths[self.owners])
        self.words[self._is_typed] = entries.words[used]
        self.words[places < 0] = list(chain.from_iterable(map(list.__mul__, openings, self.sizes.tolist())))

    def totals(self, probabilities: Array) -> Array:
        """The score of each hypothesis, from the probability of each of `words`."""
        return np.bincount(self.owners, np.log10(probabilities))

    @cached_property
    def clauses(self) -> list[str]:
        """The text of each, in lines as a model is trained on them."""
        openings = (cut_clauses(context[-_OPENING:], self._lang).rpartition("\n")[2] for context in self._contexts)
        texts = (opening + each.text for opening, listed in zip(openings, self.lists, strict=True) for each in listed)
        return [cut_clauses(text + "\n", self._lang) for text in texts]

    @cached_property
    def repeats(self) -> Array:
        """For each of `words`, how common its text is in the context, over the lexicon's probability of that text."""
        shares = [
            context.count(piece.text) / (len(context) + 20)
            for context, listed in zip(self._contexts, self.lists, strict=True)
            for each in listed
            for piece in each.pieces
        ]
        repeats = np.zeros(len(self.words))
        repeats[self._is_typed] = shares * 10 ** self._costs.astype(float)
        return np.where(self.words == EOS, 0, repeats)

    def with_scores(self, scores: Array) -> list[list[Ranked]]:
        costs = iter((-scores).tolist())
        return [[each._replace(cost=next(costs)) for each in listed] for listed in self.lists]
