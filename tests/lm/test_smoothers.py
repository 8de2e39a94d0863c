"""Each smoother on a worked example, and all of them on random texts."""

import itertools
import math

import numpy as np
import pytest
from helpers import Table, counted, random_sentences
from hypothesis import given, settings
from hypothesis import strategies as st

import wenzi
from wenzi.core.limits import SMOOTHERS
from wenzi.lm.corpus import Text, read_known
from wenzi.lm.interpolate import interpolate
from wenzi.lm.smoothing import backoff, linear
from wenzi.lm.smoothing.held_out import events_of
from wenzi.lm.training import Settings, train

# Five outcomes: a, b, c, </s> and <unk>. Of 12 predicted words, 4 are a, 3 are b, 1 is c and 4 are </s>.
# After a: b 3 times, c once. The other bigrams: <s> a 4, b </s> 3, c </s> 1.
LINES = ["a b", "a b", "a b", "a c"]


def trained(lines=LINES, order=2, **options):
    return Table(train(Text.of(lines), Settings(order=order, **options)))


def after_a(table):
    return [10 ** table.logprob(["a"], word) for word in ("b", "c", "a")]


@pytest.mark.parametrize(
    ("smoothing", "constant", "expected"),
    [
        ("maximum-likelihood", None, [3 / 4, 1 / 4, 0]),
        ("add-one", None, [4 / 9, 2 / 9, 1 / 9]),
        ("add-delta", 0.5, [3.5 / 6.5, 1.5 / 6.5, 0.5 / 6.5]),
        # 3/4, 1/4 and three zeros clip to 0.75 and four of 0.3.
        ("floor", 0.3, [0.75 / 1.95, 0.3 / 1.95, 0.3 / 1.95]),
        # n(0) = 4 * 5 - 5, n(1) = 2, n(2) = 0, n(3) = 2, n(4) = 1. So 0* = 2/15, 3* = 2, and 1 has no estimate.
        ("good-turing", None, [2 / 3.4, 1 / 3.4, 2 / 15 / 3.4]),
        # Unigrams: P(w) = (c - 0.5) / 12 + 2 / 12 / 5, so a, b and c get 39, 29 and 9 of 120. After a, 1/4 is left.
        ("absolute", 0.5, [2.5 / 4, 0.5 / 4, 1 / 4 * 39 / (120 - 29 - 9)]),
        # Too few counts for Good-Turing, so singletons keep half: a, b and c get 41, 31 and 6 of 120.
        ("katz", None, [3 / 4, 0.5 / 4, 1 / 8 * 41 / (120 - 31 - 6)]),
        # Continuations: a, b, c 1 and </s> 2, so D = 3/5 and P(a) = 0.4/5 + 2.4/25 = 0.176. For bigrams D = 1/2.
        ("kneser-ney", None, [2.5 / 4 + 0.176 / 4, 0.5 / 4 + 0.176 / 4, 0.176 / 4]),
        ("stupid", None, [3 / 4, 1 / 4, 0.4 * 4 / 12]),
    ],
)
def test_worked_example(smoothing, constant, expected):
    assert after_a(trained(smoothing=smoothing, constant=constant)) == pytest.approx(expected, abs=1e-6)


def test_katz_ratios_of_a_worked_example():
    # k = 2, A = 3 * 10 / 100. 1* = 0.6 and 2* = 1, so d(1) = 0.3 / 0.7 and d(2) = 0.2 / 0.7.
    assert backoff._katz_ratios(np.array([0, 100, 30, 10, 0, 0, 0])) == pytest.approx([1, 3 / 7, 2 / 7, 1])


def test_linear_interpolation_with_given_weights():
    counts = counted(2, [line.split() for line in LINES])
    weights = np.array([[0.5] * 16, [0.8] * 16])
    unigram = [0.5 * count / 12 + 0.5 / 5 for count in (3, 1, 4)]
    expected = [0.8 * frequency + 0.2 * lower for frequency, lower in zip([3 / 4, 1 / 4, 0], unigram, strict=True)]
    assert after_a(Table(interpolate(counts, linear.linear(counts, weights)))) == pytest.approx(expected)


@pytest.mark.parametrize("fit", ["em", "powell"])
def test_fitted_weights_of_a_worked_example(fit):
    # Held out, three words are seen and one is not: 3 log(λ/2 + (1-λ)/3) + log(1-λ) peaks at λ = 1/4.
    table = trained(["a"], 1, smoothing="linear", fit=fit, held_out=Text.of(["a a z"]))
    assert 10 ** table.logprob([], "a") == pytest.approx(0.25 / 2 + 0.75 / 3, abs=2e-3)
    # Deleted in turn, a keeps 3 of the other 5, and b and </s> none: 4 log(3λ/5 + (1-λ)/4) + 2 log(1-λ), so λ = 3/7.
    table = trained(["a a a a b"], 1, smoothing="deleted", fit=fit)
    assert 10 ** table.logprob([], "a") == pytest.approx(3 / 7 * 4 / 6 + 4 / 7 / 4, abs=2e-3)


def test_em_and_powell_agree():
    counts = counted(3, random_sentences(0, 400, 40))
    events = events_of(counts, read_known(Text.of(map(" ".join, random_sentences(1, 300, 40))), counts.vocabulary))
    tables = [
        Table(interpolate(counts, linear.linear(counts, fit(events))))
        for fit in (linear.fit_by_em, linear.fit_by_powell)
    ]
    text = [["<s>", *words, "</s>"] for words in random_sentences(1, 300, 40) if set(words) <= set(tables[0].words)]
    em, powell = (sum(table.logprob(s[:i], s[i]) for s in text for i in range(1, len(s))) for table in tables)
    assert em == pytest.approx(powell, rel=1e-3)


def test_fitted_discounts_of_a_worked_example():
    # Every bigram is a singleton. Held out, two are seen and one is not: 2 log(1 - D) + log D peaks at D = 1/3.
    table = trained(["a b c"], smoothing="modified-absolute", held_out=Text.of(["a b"]))
    assert 10 ** table.logprob(["a"], "b") == pytest.approx(1 - 1 / 3, abs=2e-3)


@settings(max_examples=250)
@given(
    st.lists(st.lists(st.sampled_from(["a", "b", "c", "<unk>"]), min_size=1, max_size=6), min_size=1, max_size=25),
    st.sampled_from([name for name in SMOOTHERS if name != "stupid"]),
    st.integers(1, 4),
    st.booleans(),
    st.integers(0, 2),
)
def test_every_distribution_sums_to_one(sentences, smoothing, order, closed, cutoff):
    lines = ["a b", *map(" ".join, sentences)]
    table = trained(lines, order, smoothing=smoothing, closed=closed, cutoffs=[cutoff][: order - 1])
    for size in range(order):
        for history in itertools.product(table.words, repeat=size):
            assert table.total(history) == pytest.approx(1, abs=2e-4)
    assert not closed or table.logprob([], "<unk>") == -99


@pytest.mark.parametrize("smoothing", SMOOTHERS[1:])
@pytest.mark.parametrize("lines", [["a b c", "a b", "b c a", "c"], ["a b a b"] * 20], ids=["four", "no singletons"])
def test_unknown_words_and_unseen_contexts_are_possible(smoothing, lines):
    model = wenzi.lm.train(lines, smoothing=smoothing)
    assert all(math.isfinite(score) and -12 < score < 0 for score, _, _ in model.full_scores("z b b a z z c"))


def test_cutoffs_and_vocabularies():
    assert {ngram for ngram in trained(cutoffs=[1]).logprobs if len(ngram) == 2} == {
        ("<s>", "a"),
        ("a", "b"),
        ("b", "</s>"),
    }
    limited = trained(smoothing="maximum-likelihood", words=["a", "b"])
    assert 10 ** limited.logprob(["a"], "<unk>") == pytest.approx(1 / 4)
    assert trained(smoothing="maximum-likelihood", words=["a", "b"], closed=True).logprob(["a"], "b") == 0


@pytest.mark.parametrize(
    "options",
    [
        {"order": 0},
        {"smoothing": "x"},
        {"constant": 0.5},
        {"smoothing": "absolute", "constant": 1},
        {"cutoffs": [1] * 3},
    ],
)
def test_bad_settings(options):
    with pytest.raises(wenzi.WenziError):
        Settings(**options)
