import copy
import math

import numpy as np
import pytest
from helpers import Table, by_ngram, counted, pruned, random_sentences, smoothed, spelled

from wenzi.lm.pruning import importance


@pytest.mark.parametrize("order", [2, 3, 5])
@pytest.mark.parametrize("size", [0, 40, 150, 10**6])
def test_a_pruned_model_fits_sums_to_one_and_is_closed(order, size):
    counts = counted(order, random_sentences(order))
    whole, model = smoothed(counts), pruned(counts, size)
    target = min(max(size, whole.sizes[0]), sum(whole.sizes))
    assert target - 10 <= sum(model.sizes) <= target
    table, ngrams = Table(model), spelled(model)
    for history in Table(whole).backoffs:
        assert table.total(history) == pytest.approx(1, abs=1e-5)
    for n in range(1, order):
        assert [ngrams[n - 1][suffix] for suffix in model.levels[n].suffixes] == [each[1:] for each in ngrams[n]]


def test_importance_is_the_relative_entropy_of_dropping_one_ngram():
    counts = counted(3, random_sentences(7, 60, 6))
    model = smoothed(counts)
    table, scores = Table(model), by_ngram(model, importance(model, counts.frequencies))
    frequencies = by_ngram(counts, [tally.count / counts.tallies[0].count.sum() for tally in counts.tallies])
    for ngram in spelled(model)[2]:
        history, without = ngram[:2], copy.deepcopy(table)
        del without.logprobs[ngram]
        listed = [word for word in table.words if (*history, word) in without.logprobs]
        left = [1 - sum(10 ** without.logprob(context, word) for word in listed) for context in (history, history[1:])]
        without.backoffs[history] = math.log10(left[0] / left[1])
        pairs = [
            (table.logprob(history, word), without.logprob(history, word)) for word in table.words if word != "<s>"
        ]
        entropy = math.log(10) * sum(10**old * (old - new) for old, new in pairs)
        assert scores[ngram] == pytest.approx(frequencies[history] * entropy, rel=1e-2, abs=1e-7)


def test_stakes_scale_an_ngram_by_the_mean_over_its_words():
    counts = counted(3, random_sentences(0))
    model, stakes = smoothed(counts), np.linspace(0.1, 1, len(counts.vocabulary), dtype=np.float32)
    means = [np.mean([stakes[model.vocabulary.numbers[word]] for word in ngram]) for ngram in spelled(model)[2]]
    assert importance(model, counts.frequencies, stakes)[2] == pytest.approx(
        importance(model, counts.frequencies)[2] * means, rel=1e-5
    )
