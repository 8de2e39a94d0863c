"""Linear mixtures of models, merged into one back-off model.

The merged model holds every n-gram of every part at its mixed probability, and backs off for the rest. A word that one
part lacks takes a share of that part's <unk>, so that each part sums to one over the joint vocabulary.
"""

from collections.abc import Sequence

import numpy as np

from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.learning.em import fit_weights
from wenzi.lm.batch import score_tokens
from wenzi.lm.ngrams import BackoffModel, log10
from wenzi.lm.pack import pack
from wenzi.lm.pruning import backoffs_for, mended
from wenzi.lm.rows import levels_of, rows_of, score_rows
from wenzi.lm.vocabulary import BOS, UNK, Vocabulary


class Mixture:
    def __init__(self, parts: Sequence[BackoffModel]) -> None:
        if not all(part.normalised for part in parts):
            raise WenziError("stupid back-off gives scores, which cannot be mixed; train with another smoothing")
        if len({part.vocabulary.characters for part in parts}) != 1:
            raise WenziError("give models that are all of words, or all of characters")
        self._parts = list(map(mended, parts))
        words = (word for part in parts for word in part.vocabulary.words)
        self.vocabulary = Vocabulary.of(words, parts[0].vocabulary.characters)
        # For each part and each joint word: the part's number for it, and its share of that word's probability.
        self._numbers = [part.vocabulary.numbers_for(self.vocabulary) for part in parts]
        self._shares = [np.where(numbers == UNK, 1 / np.count_nonzero(numbers == UNK), 1) for numbers in self._numbers]

    def fit(self, tokens: Array) -> Array:
        """The weights that make whole sentences likeliest, by EM."""
        parts = zip(self._parts, self._numbers, self._shares, strict=True)
        scores = [
            score_tokens(pack(part).trie, numbers[tokens]) + np.log10(share[tokens]) for part, numbers, share in parts
        ]
        alike = all(share[UNK] == 1 for share in self._shares)  # else <unk> means more words to some parts than others
        return fit_weights(10 ** np.array(scores)[:, (tokens != BOS) & (alike | (tokens != UNK))])

    def merge(self, weights: Sequence[float] | Array) -> BackoffModel:
        if len(weights) != len(self._parts) or not (min(weights) >= 0 and 0 < sum(weights) < np.inf):
            raise WenziError(f"expected {len(self._parts)} weights, one for each model, none below 0 and not all 0")
        weights = np.array(weights) / sum(weights)
        levels = levels_of(len(self.vocabulary), self._joint_rows())
        logprobs = [log10(self._mixed(rows, weights)) for rows in rows_of(levels)]
        logprobs[0][BOS] = 0
        return BackoffModel(self.vocabulary, levels, logprobs, backoffs_for(levels, logprobs))

    def _joint_rows(self) -> list[Array]:
        joint: list[list[Array]] = [[] for _ in range(max(len(part.levels) for part in self._parts) - 1)]
        for part in self._parts:
            numbers = self.vocabulary.numbers_for(part.vocabulary)
            for level, rows in zip(joint, rows_of(part.levels)[1:], strict=False):
                level.append(numbers[rows])
        return list(map(np.concatenate, joint))

    def _mixed(self, rows: Array, weights: Array) -> Array:
        mixed = np.zeros(len(rows))
        for part, numbers, share, weight in zip(self._parts, self._numbers, self._shares, weights, strict=True):
            mixed += weight * share[rows[:, -1]] * 10.0 ** score_rows(part, numbers[rows]).astype(float)
        return mixed
