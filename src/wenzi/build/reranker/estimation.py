"""Estimates each fact and table when a model first asks for it. So a model's formula is also its recipe."""

from collections.abc import Callable, Mapping
from functools import cached_property

import numpy as np

from wenzi.analysis.clustering.classes import classify
from wenzi.build.reranker.corpus import Corpus
from wenzi.core.compiled import Array
from wenzi.lm.counts import Source, count
from wenzi.lm.interpolate import interpolate, with_prior
from wenzi.lm.ngrams import BackoffModel
from wenzi.lm.pack import pack
from wenzi.lm.predict import unigram_logprobs
from wenzi.lm.pruning import importance, prune
from wenzi.lm.smoothing.conditional import Estimate, estimate_table
from wenzi.lm.smoothing.kneser_ney import kneser_ney
from wenzi.lm.trie import Trie
from wenzi.lm.vocabulary import BOS, RESERVED, Vocabulary, mark_sentences
from wenzi.rescore.structured.columns import TRIGGERS, Columns
from wenzi.rescore.structured.statistics import CHARACTERS, Statistics, characters_of

BITS = 8
_PRIOR, _CAUTION = 0.3, 0.3  # as in a recipe
_LEAST_GAIN = 3.0  # pruning drops an n-gram that adds less to the log likelihood of the text
_ROUNDS = 2  # of Viterbi training
_CHARACTER_ORDER = 5


class _OnDemand[Value](dict[str, Value]):
    def __init__(self, make: Callable[[str], Value]) -> None:
        self._make = make

    def __missing__(self, name: str) -> Value:
        return self.setdefault(name, self._make(name))


class Estimator:
    def __init__(self, corpus: Corpus, classes: int, heads: Mapping[str, bool]) -> None:
        self.corpus, self._classes, self._heads = corpus, classes, heads
        self._vocabulary, self._tokens = corpus.base.language_model.vocabulary, mark_sentences(corpus.words)
        self.statistics = Statistics(_OnDemand(self._fact), _OnDemand(self._table))
        self._columns = Columns(corpus.words, self.statistics)

    @cached_property
    def trigram(self) -> BackoffModel:
        return self._plain(3)[0]

    @cached_property
    def _prior(self) -> Array:
        """The base model's unigrams keep the words that the text lacks within reach."""
        prior = 10 ** unigram_logprobs(self.corpus.base.language_model.trie).astype(float)
        return np.where(np.arange(len(prior)) == BOS, 0, prior)

    def _fact(self, name: str) -> Array:
        if name == "F":
            return self.corpus.headwords(self._heads)
        if name == "frequency":
            shares = np.bincount(self.corpus.words, minlength=len(self._prior)) / len(self.corpus.words)
            return np.asarray(0.9 * shares + 0.1 * self._prior / self._prior.sum(), np.float32)
        words, _, found, _ = classify(self._tokens, len(self._prior), self._classes, "brown", least=3)
        classes = np.minimum(np.arange(len(self._prior)), len(RESERVED))  # rarer words share one
        classes[words] = found + len(RESERVED) + 1
        return np.unique(2 * classes + self.statistics.facts["F"], return_inverse=True)[1].astype(np.int32)

    def _table(self, name: str) -> Trie:
        table, _, pruned = name.partition("/")
        model, frequencies = self._estimate(table)
        if pruned:
            model = prune(model, importance(model, frequencies), _LEAST_GAIN / len(self.corpus.words))
        return pack(model, BITS).trie

    def _estimate(self, table: str) -> Estimate:
        columns = self._columns
        if table == "characters":
            letters = Vocabulary.of(map(str, range(len(RESERVED), CHARACTERS)))
            counts = count(letters, [Source(mark_sentences(characters_of(self.corpus.text())))], _CHARACTER_ORDER)
            return Estimate(interpolate(counts, kneser_ney(counts, _CAUTION)), counts.frequencies)
        if table.endswith("-gram"):
            return self._plain(int(table[0]))
        if table == "a b R":
            return self._links()
        if table == "t w":
            pairs = [np.array([columns[f"w{d + 1}"], columns.words])[:, columns.depths >= d] for d in range(TRIGGERS)]
            return self._conditional(table, list(np.hstack(pairs)), self.statistics.facts["frequency"])
        *given, predicted = names = table.split()
        values, masses = list(map(columns.__getitem__, names)), 10 ** self.trigram.logprobs[0].astype(float)
        outcomes = np.arange(len(masses)) if predicted == "w" else self.statistics.facts[predicted]
        groups = self.statistics.facts[given[-1]] if given[-1] in ("W", "F") else np.zeros_like(outcomes)
        masses[BOS] = 1e-30
        floor = np.bincount(outcomes, masses / np.bincount(groups, masses)[groups])
        return self._conditional(table, values, floor, is_grouped=given[-1] in ("W", "F"))

    def _plain(self, order: int) -> Estimate:
        counts = count(self._vocabulary, [Source(self._tokens)], order)
        shares = with_prior(kneser_ney(counts, _CAUTION), self._prior, _PRIOR)
        return Estimate(interpolate(counts, shares), counts.frequencies)

    def _links(self) -> Estimate:
        """Viterbi training. At first each headword is linked to the two before it."""
        pairs, linked, even = self._columns.pairs, np.nonzero(self._columns.reach)[1] < 2, np.full(2, 0.5)
        for _ in range(_ROUNDS):
            table = pack(self._conditional("a b R", [*pairs, linked], even)[0]).trie
            parsed = Columns(self.corpus.words, self.statistics._replace(tables={"a b R": table}))
            linked = parsed.links[parsed.reach]
        return self._conditional("a b R", [*pairs, linked], even)

    def _conditional(self, table: str, columns: list[Array], floor: Array, is_grouped: bool = False) -> Estimate:
        return estimate_table(columns, self.statistics.starts(table), floor, _CAUTION, is_grouped)
