"""Fits a lexicon to the text of a region, while the language model that it leads to stays as it is.

First each word's cost follows how often the text uses it. Then the text is typed, and maximum entropy finds the costs
of words, and the scores of pairs of characters, that put the right conversions first.
"""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import Levenshtein
from scipy.sparse import csr_array

from wenzi.analysis.segmenting.segmenter import UNKNOWN, Segmenter
from wenzi.core.compiled import Array
from wenzi.core.parallel import slices
from wenzi.learning import maxent
from wenzi.learning.lists import Lists
from wenzi.lexicon.pairs import pair_arrays
from wenzi.lexicon.table import Entry, tabulate
from wenzi.lm.predict import unigram_logprobs
from wenzi.models.bundle import Bundle
from wenzi.pipeline.language import Language
from wenzi.pipeline.nbest import Path
from wenzi.pipeline.pipeline import Pipeline
from wenzi.pipeline.rescoring import Depth
from wenzi.user.history import BREAK
from wenzi.user.settings import Settings

_MOST_CLAUSES, _LONGEST_CLAUSE, _BATCH = 150_000, 14, 500
_RIVALS, _MARGIN = 24, 3.5
_PENALTY = 3.0  # This is the strength of the L2 penalty.
_LEAST_WEIGHT = 0.06
_SHARPNESS = 0.8 * math.log(10)  # This takes scores to natural logarithms, and flattens them a little.
_SMOOTHING = 3.0  # A word is taken to be seen, and expected, so many times more.


class Regional:
    """A lexicon in the making. Texts are clauses in its forms, a line each, under their weights."""

    def __init__(self, base: Bundle, entries: list[Entry], tone_count: int) -> None:
        self.entries, self._base, self._tone_count = entries, base, tone_count
        self._unigrams = (10.0 ** unigram_logprobs(base.language_model.trie).astype(float)).tolist()
        self.pairs = defaultdict[str, float](float)

    def arrays(self) -> dict[str, Array]:
        pairs = {pair: score for pair, score in self.pairs.items() if abs(score) >= _LEAST_WEIGHT}
        return tabulate(self.entries, self._tone_count) | (pair_arrays(pairs) if pairs else {})

    def probabilities(self) -> dict[str, float]:
        """The unigram probability of each text."""
        sums = defaultdict[str, float](float)
        for entry in self.entries:
            sums[entry.text] += self._probability(entry)
        del sums[""]
        return sums

    def follow_counts(self, texts: Mapping[float, str], trust: float) -> None:
        """With a trust of 1, each word would be just as common as it is in the texts."""
        expected = self.probabilities()
        seen = count_words(expected, texts)
        total = sum(seen.values())
        ratios = {text: (seen[text] + _SMOOTHING) / (total * share + _SMOOTHING) for text, share in expected.items()}
        self._gain({text: trust * math.log10(ratio) for text, ratio in ratios.items()})

    def tune(self, language: Language, texts: Mapping[float, str], seed: int) -> None:
        """One round of discriminative training."""
        pipeline = Pipeline(language, self._base._replace(table=self.arrays(), traditional={}), Settings())
        numbers: dict[tuple[str, str], int] = {}
        sizes, errors, bases, features, bounds = [], [], [], [], [0]
        for paths, own_errors in _contested(pipeline, self._typed(texts, seed)):
            sizes.append(len(paths))
            errors += own_errors
            for path in paths:
                bases.append(_SHARPNESS * path.score)
                features += [numbers.setdefault(feature, len(numbers)) for feature in _features_of(path)]
                bounds.append(len(features))
        if not sizes:
            return
        matrix = csr_array((np.ones(len(features)), features, bounds), (len(errors), len(numbers)))
        lists = Lists.of(np.array(sizes), np.array(errors), np.array(bases), matrix)
        weights = maxent.fit(lists, np.zeros(len(numbers)), 2, _PENALTY, 1e-5).weights / _SHARPNESS
        found = list(zip(numbers, weights.tolist(), strict=True))
        self._gain({text: weight for (kind, text), weight in found if kind == "word"})
        for (kind, text), weight in found:
            if kind == "pair":
                self.pairs[text] += weight

    def _probability(self, entry: Entry) -> float:
        return float(self._unigrams[entry.word] * 10**-entry.cost)

    def _gain(self, gains: Mapping[str, float]) -> None:
        """A slight change is not worth its bytes."""
        gains = {text: gain for text, gain in gains.items() if abs(gain) >= _LEAST_WEIGHT}
        self.entries = [
            each._replace(cost=each.cost - gains[each.text]) if each.text in gains else each for each in self.entries
        ]

    def _typed(self, texts: Mapping[float, str], seed: int) -> list[tuple[str, str]]:
        """A sample of the clauses, each after its keys. A weight below 1 is the chance that a clause may be drawn."""
        generator, probabilities = random.Random(seed), self.probabilities()
        keys = {entry.text: "".join(entry.reading) for entry in sorted(self.entries, key=self._probability)}
        clauses = [
            clause
            for weight, text in texts.items()
            for clause in dict.fromkeys(text.split("\n"))
            if 1 < len(clause) <= _LONGEST_CLAUSE and all(map(keys.get, clause)) and generator.random() < weight
        ]
        clauses = generator.sample(clauses, min(len(clauses), _MOST_CLAUSES))
        segmenter = Segmenter.of_words(list(probabilities), np.array(list(probabilities.values())))
        cuts = segmenter.cut_many(clauses)
        return [("".join(map(keys.__getitem__, words)), clause) for words, clause in zip(cuts, clauses, strict=True)]


def count_words(probabilities: Mapping[str, float], texts: Mapping[float, str]) -> defaultdict[str, float]:
    """The weighted counts of some words, when the texts are cut into the likeliest of them."""
    words = list(probabilities)
    segmenter, counts = Segmenter.of_words(words, np.array(list(probabilities.values()))), np.zeros(len(words))
    for weight, text in texts.items():
        cut = segmenter.number(text)
        counts += weight * np.bincount(cut[cut != UNKNOWN], minlength=len(words))
    return defaultdict(float, zip(words, counts.tolist(), strict=True))


def _contested(pipeline: Pipeline, lines: Sequence[tuple[str, str]]) -> Iterator[tuple[list[Path], list[int]]]:
    """The conversions of each line and their errors, if some have fewer than others."""
    depth = Depth(_RIVALS, _MARGIN, pipeline.depth.beam)
    for part in slices(len(lines), _BATCH):
        keys, clauses = zip(*lines[part], strict=True)
        given, contexts = pipeline.read_keys(keys), pipeline.context_reader.read([""] * len(keys))
        lists = pipeline.run(pipeline.new_decoder(), given, contexts, _RIVALS, _MARGIN, depth)
        for nbest, clause in zip(lists, clauses, strict=True):
            errors = [Levenshtein.distance(path.text, clause) for path in nbest.paths]
            if len(set(errors)) > 1:
                yield nbest.paths, errors


def _features_of(path: Path) -> list[tuple[str, str]]:
    pairs = [("pair", before[-1] + word[0]) for before, word in pairwise([BREAK, *path.texts]) if not word.isascii()]
    return [*(("word", word) for word in path.texts), *(pair for pair in pairs if not pair[1][0].isascii())]
