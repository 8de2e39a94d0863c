import math
from collections import Counter

import numpy as np
import pytest
from helpers import Table, counted, packed, random_sentences, smoothed

from wenzi.lm.counts import count_of_counts
from wenzi.lm.interpolate import interpolate, with_prior
from wenzi.lm.smoothing.kneser_ney import FALLBACK_DISCOUNTS, discounts, kneser_ney

FOUR_LINES = [line.split() for line in ["a b c", "a b", "b c a", "c"]]


def discounts_for(counts):
    return discounts(count_of_counts(np.array(counts), 4))


def textbook(sentences, order):
    """Modified Kneser-Ney as Chen and Goodman write it."""
    lines = [("<s>", *sentence, "</s>") for sentence in sentences]
    plain = Counter(line[i : i + n] for line in lines for n in range(1, order + 1) for i in range(len(line) - n + 1))
    counts = Counter({ngram: count for ngram, count in plain.items() if len(ngram) == order or ngram[0] == "<s>"})
    counts.update(ngram[1:] for ngram in plain if len(ngram) > 1)
    del counts["<s>",]
    words = {ngram[0] for ngram in counts if len(ngram) == 1} | {"<unk>"}
    taken = [discounts_for([c for ngram, c in counts.items() if len(ngram) == n + 1]) for n in range(order)]

    def probability(history, word):
        lower = probability(history[1:], word) if history else 1 / len(words)
        seen = {other: counts[*history, other] for other in words}
        paid = {other: taken[len(history)][min(count, 3)] for other, count in seen.items()}
        total = sum(seen.values())
        return (seen[word] - paid[word] + sum(paid.values()) * lower) / total if total else lower

    return probability


def test_discounts_of_a_worked_example():
    # n = 6, 3, 2, 1, so Y = 1/2
    assert discounts_for([1] * 6 + [2] * 3 + [3] * 2 + [4, 9]) == pytest.approx([0, 0.5, 1, 2])


@pytest.mark.parametrize("counts", [[], [2, 2, 3, 4], [1, 1, 1], [1, 2, 3, 3, 3, 3, 3, 3]])
def test_unusable_discounts_fall_back(counts):
    assert tuple(discounts_for(counts)) == FALLBACK_DISCOUNTS


@pytest.mark.parametrize("order", [1, 2, 3, 5])
def test_equals_the_textbook(order):
    sentences = random_sentences(order, 150, 40)
    table, probability = Table(smoothed(counted(order, sentences))), textbook(sentences, order)
    for (*history, word), logprob in table.logprobs.items():
        if word != "<s>":
            assert logprob == pytest.approx(math.log10(probability(tuple(history), word)), abs=1e-5)


def test_equals_kenlm():
    """The scores are those of `lmplz -o 3 --discount_fallback` and `query`."""
    model = packed(smoothed(counted(3, FOUR_LINES)))
    scores = [model.score(sentence) for sentence in ["a b c", "c c b", "a z", ""]]
    assert scores == pytest.approx([-1.2621742, -3.4141707, -2.625184, -0.8750613], abs=1e-5)


@pytest.mark.parametrize("order", [1, 2, 3, 4])
@pytest.mark.parametrize("caution", [0, 0.5])
def test_weighted_sources_and_a_prior_sum_to_one(order, caution):
    counts = counted(order, random_sentences(1), random_sentences(2), FOUR_LINES, weights=[0.1, 1, 30])
    prior = np.arange(len(counts.vocabulary), dtype=float) * (np.arange(len(counts.vocabulary)) != 1)
    table = Table(interpolate(counts, with_prior(kneser_ney(counts, caution), prior, 0.3)))
    for history in [(), ("w11", "a", "w11"), *table.backoffs]:
        assert table.total(history) == pytest.approx(1, abs=1e-5)


def test_only_the_ratio_of_weights_matters():
    texts = random_sentences(1), random_sentences(2)
    small, large = (Table(smoothed(counted(3, *texts, weights=[scale, 3 * scale]))) for scale in (0.01, 50))
    assert small.logprobs == pytest.approx(large.logprobs, abs=1e-5)


def test_the_heavier_source_wins():
    texts = [["x", "tea"]] * 5, [["x", "coffee"]] * 2
    even, weighted = (Table(smoothed(counted(2, *texts, weights=weights))) for weights in ([1, 1], [1, 10]))
    assert even.logprob(["x"], "tea") > even.logprob(["x"], "coffee")
    assert weighted.logprob(["x"], "tea") < weighted.logprob(["x"], "coffee")
