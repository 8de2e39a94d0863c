"""N-best lists as the arrays that structured models read. Each path is a hypothesis."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

import numpy as np

from wenzi.core.compiled import Array
from wenzi.lm.vocabulary import EOS
from wenzi.pipeline.nbest import LEXICON, NGRAM, VECTORS, Line, NBest
from wenzi.pipeline.pipeline import Pipeline
from wenzi.pipeline.rescoring import Depth
from wenzi.search.viterbi import Beam
from wenzi.text.clauses import cut_clauses
from wenzi.text.script import Script

CONTEXT = 400  # The cache model sees so many characters before a line.
_OPENING = 5  # Each hypothesis begins with up to so many words of a clause that the context left unfinished.
_MARGIN, _WIDTH = 7.0, 5.5
_CACHE_SMOOTHING = 20  # A context counts as so many characters longer than it is.


def depth_for(n: int) -> Depth:
    return Depth(n, _MARGIN, Beam(n // 2, _WIDTH))


class Hypotheses:
    """Those of all the lists in one row. All scores are log10."""

    def __init__(self, lists: Sequence[NBest], script: Script, letters: str) -> None:
        self.lists = [nbest.paths for nbest in lists]
        self._contexts = [script.read(nbest.context[-CONTEXT:]) for nbest in lists]
        self._letters, self._script = letters, script
        paths = [path for nbest in lists for path in nbest.paths]
        self.sizes = np.array([len(nbest.paths) for nbest in lists])
        self.lengths = np.array([len(path.steps) for path in paths])
        self.first_pass = np.array([path.score for path in paths])
        self.lexicon = np.array([path.scores[LEXICON] for path in paths])
        self.language = np.array([path.total(NGRAM, VECTORS) for path in paths])  # A structured model may replace it.

        used = [[entry for path in nbest.paths for _, _, entry in path.steps] for nbest in lists]
        typed_words = np.concatenate([nbest.entries.words[own] for nbest, own in zip(lists, used, strict=True)])
        self._costs = np.concatenate([nbest.entries.costs[own] for nbest, own in zip(lists, used, strict=True)])

        # In `words`, each hypothesis is its opening, the words that were typed, and </s>.
        openings = [_opening_of(nbest.topic) for nbest in lists]
        opening_lengths = np.repeat(list(map(len, openings)), self.sizes)
        self.owners = np.repeat(np.arange(len(paths)), opening_lengths + self.lengths + 1)
        places = np.arange(len(self.owners)) - np.searchsorted(self.owners, self.owners) - opening_lengths[self.owners]
        self._is_typed = (places >= 0) & (places < self.lengths[self.owners])
        self.words = np.full(len(places), EOS, np.int32)
        self.words[self._is_typed] = typed_words
        self.words[places < 0] = [word for own, size in zip(openings, self.sizes, strict=True) for word in own * size]

    @classmethod
    def of_lines(cls, pipeline: Pipeline, lines: Sequence[Line], n: int) -> Hypotheses:
        """The lists that a reranker of this depth would be given. They are what it is trained on."""
        depth = Depth.covering([depth_for(n), Depth(1, 0.0, pipeline.depth.beam)])
        given = pipeline.read_keys([keys for keys, _ in lines])
        contexts = pipeline.context_reader.read([context for _, context in lines])
        lists = pipeline.run(pipeline.new_decoder(depth), given, contexts, n, margin=0.0, depth=depth)
        return cls(lists, pipeline.script, pipeline.language.letters)

    def totals(self, probabilities: Array) -> Array:
        """The score of each hypothesis, from the probability of each of `words`."""
        return np.bincount(self.owners, np.log10(probabilities))

    @cached_property
    def clauses(self) -> list[str]:
        """The text of each, in lines as a model is trained on them."""
        clauses = []
        for context, paths in zip(self._contexts, self.lists, strict=True):
            opening = cut_clauses(context[-_OPENING:], self._letters).rpartition("\n")[2]
            texts = (self._script.simplified(path.text) for path in paths)
            clauses += [cut_clauses(f"{opening}{text}\n", self._letters) for text in texts]
        return clauses

    @cached_property
    def repeats(self) -> Array:
        """For each of `words`, how common its text is in the context, over the lexicon's probability of that text."""
        shares = [
            context.count(text) / (len(context) + _CACHE_SMOOTHING)
            for context, paths in zip(self._contexts, self.lists, strict=True)
            for path in paths
            for text in path.texts
        ]
        repeats = np.zeros(len(self.words))
        repeats[self._is_typed] = shares * 10 ** self._costs.astype(float)
        return np.where(self.words == EOS, 0, repeats)


def _opening_of(topic: Array) -> list[int]:
    """The last words of the context, back to the end of a clause."""
    backwards = topic[::-1][:_OPENING].tolist()
    return list(takewhile(lambda word: word != EOS, backwards))[::-1]
