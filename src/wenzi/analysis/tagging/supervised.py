"""Training on tagged text: counting, and then learning from the errors that are left."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wenzi.analysis.tagging.files import Sentence
from wenzi.analysis.tagging.lattice import FEATURES, Scoring, lexical_score, list_features
from wenzi.analysis.tagging.lexicon import estimate
from wenzi.analysis.tagging.tagger import Tagger, batches, best_path, count_steps, list_tags
from wenzi.analysis.tagging.traits import Numbered, number
from wenzi.core.compiled import Array, kernel
from wenzi.core.errors import WenziError
from wenzi.core.parallel import in_threads
from wenzi.learning.lists import Lists
from wenzi.learning.margin import Margin, MarginLearner
from wenzi.lm.vocabulary import BOS, EOS

if TYPE_CHECKING:
    from scipy.sparse import csr_array

ROUNDS = 6
_FOLDS = 8
_LEAST_UPDATES = 2
_BATCH = 1000  # words that are decoded before the weights change
_USUAL = Margin()


class Tagged(NamedTuple):
    text: Numbered
    tags: Array  # of each token

    @classmethod
    def of(cls, sentences: Sequence[Sentence], tags: list[str], first: Iterable[str] = ()) -> Tagged:
        numbers, text = {tag: number for number, tag in enumerate(tags)}, number(map(_words, sentences), first)
        right = np.full(len(text.tokens), EOS, np.int32)
        try:
            right[text.tokens > 0] = [numbers[tag] for sentence in sentences for _, tag in sentence]
        except KeyError as error:
            raise WenziError(f"the tagger has no tag {error}; train a new one on all the text") from None
        return cls(text, right)

    def counts(self, size: int, part: slice = slice(None)) -> csr_array:
        """How often each word has each tag."""
        from scipy.sparse import csr_array

        tokens = self.text.tokens[part]
        return csr_array((np.ones(len(tokens)), (tokens, self.tags[part])), (len(self.text.words), size))


def _words(sentence: Sentence) -> list[str]:
    return [word for word, _ in sentence]


def train(sentences: Sequence[Sentence], form: str = "hmm", rounds: int = ROUNDS, margin: Margin = _USUAL) -> Tagger:
    """With no `rounds` of learning, it is the plain model that counting gives."""
    sentences = list(sentences)
    tags = list_tags(tag for sentence in sentences for _, tag in sentence)
    tagged = Tagged.of(sentences, tags)
    counts = tagged.counts(len(tags))
    tagger = Tagger.count(tags, tagged.text.traits, counts, count_steps(tagged.tags, len(tags)), form)
    folds = list(batches(tagged.text.tokens, len(tagged.tags) // _FOLDS + 1))
    words = np.count_nonzero(tagged.text.tokens)
    if not rounds or any(np.count_nonzero(tagged.text.tokens[fold]) == words for fold in folds):
        return tagger

    def without(fold: slice) -> Scoring:
        """As the lexicon of the other folds has it, so that some words are unknown, as they will be later."""
        others = counts - tagged.counts(len(tags), fold)
        return replace(tagger, lexicon=estimate(tagged.text.traits, others)).scoring(tagged.text)

    tagger, learner = _learn(tagger, tagged, list(zip(folds, in_threads(without, folds), strict=True)), rounds, margin)
    learner.discard(_LEAST_UPDATES)
    return tagger


def learn(tagger: Tagger, sentences: Sequence[Sentence], rounds: int = ROUNDS, margin: Margin = _USUAL) -> Tagger:
    """A copy that has learned from its errors on further text. Its lexicon stays, and nothing is discarded."""
    tagged = Tagged.of(list(sentences), tagger.tags)
    return _learn(tagger, tagged, [(slice(0, len(tagged.tags)), tagger.scoring(tagged.text))], rounds, margin)[0]


def _learn(
    tagger: Tagger, tagged: Tagged, folds: list[tuple[slice, Scoring]], rounds: int, margin: Margin
) -> tuple[Tagger, MarginLearner]:
    size, places = len(tagger.tags), 1 << min(max(8 * len(tagged.tags), 1 << 18).bit_length(), 22)
    added = places + size if len(tagger.weights) == size**2 else 0
    tagger = replace(tagger, weights=np.pad(tagger.weights, (0, added)))
    learner, generator = MarginLearner(tagger.weights, margin), np.random.default_rng(0)
    parts = [
        (scoring._replace(weights=tagger.weights), tagged.text.tokens[fold][part], tagged.tags[fold][part])
        for fold, scoring in folds
        for part in batches(tagged.text.tokens[fold], min(_BATCH, len(tagged.tags) // 200 + 1))
    ]
    for round_number in range(rounds):
        for place in generator.permutation(len(parts)):
            scoring, tokens, right = parts[place]
            rivals = best_path(tagger.trie, scoring, tokens, right, float(margin.margin))
            learner.learn(_contrasts(scoring, tokens, right, rivals), round_number)
    return tagger, learner


@kernel
def _contrasts(scoring: Scoring, tokens: Array, right: Array, rivals: Array) -> Lists:
    """A list of two candidates for each stretch in which two rows of tags differ."""
    wrong = np.count_nonzero(right != rivals)
    errors, bases, ends = np.zeros(2 * wrong), np.zeros(2 * wrong), np.zeros(2 * wrong + 1, np.int64)
    features, own = np.empty(2 * wrong * (FEATURES + 2), np.int32), np.empty(FEATURES, np.int64)
    candidate = size = stop = 0
    for start in range(len(tokens)):
        if start < stop or right[start] == rivals[start]:
            continue
        stop = start
        while right[stop] != rivals[stop]:
            stop += 1
        for tags in (right, rivals):
            for place in range(start, stop + 1):
                features[size] = (BOS if tags[place - 1] == EOS else tags[place - 1]) * scoring.size + tags[place]
                size += 1
            for place in range(start, stop):
                list_features(scoring, tokens, place, own)
                for feature in own:
                    features[size], size = feature + tags[place], size + 1
                bases[candidate] += lexical_score(scoring.options, tokens[place], tags[place])
                errors[candidate] += tags[place] != right[place]
            candidate += 1
            ends[candidate] = size
    return Lists(np.arange(0, candidate + 1, 2), errors, bases, ends, features, np.ones(size, np.float32))
