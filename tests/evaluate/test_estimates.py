import json

import numpy as np
import pytest
from helpers import random_sentences, wenzi
from scipy import stats

from wenzi import WenziError, lm
from wenzi.evaluate.estimates import bootstrap, outcomes
from wenzi.evaluate.intervals import paired, rate


@pytest.mark.parametrize(
    ("method", "splits"),
    [
        ("resubstitution", ["abcd abcd"]),
        ("holdout", ["ab cd"]),
        ("rotation", ["cd ab", "ab cd"]),
        ("leave-one-out", ["bcd a", "acd b", "abd c", "abc d"]),
    ],
)
def test_splits(method, splits):
    assert outcomes("abcd", lambda known, unseen: ["".join([*known, " ", *unseen])], method, 2) == splits


def test_too_many_trainings_are_refused():
    with pytest.raises(WenziError, match="2,000"):
        outcomes(range(5000), zip, "leave-one-out")


def test_an_interval_is_near_the_binomial_one():
    exact = stats.binomtest(100, 1000).proportion_ci()
    assert rate([(1, 1)] * 100 + [(0, 1)] * 900) == pytest.approx((0.1, *exact), abs=0.003)


@pytest.mark.parametrize(("wins", "losses"), [(0, 0), (3, 0), (14, 6), (40, 20)])
def test_the_paired_test_is_the_sign_test_on_single_words(wins, losses):
    first, second = [(0, 1)] * wins + [(1, 1)] * (losses + 40), [(1, 1)] * wins + [(0, 1)] * losses + [(1, 1)] * 40
    (gap, low, high), p = paired((first, second))
    assert low <= gap == pytest.approx((losses - wins) / len(first)) and gap <= high
    assert p == pytest.approx(stats.binomtest(wins, wins + losses).pvalue if wins else 1, abs=0.025)


def test_bootstrap_of_a_mean_and_a_variance():
    items = np.random.default_rng(0).normal(size=20)
    found = bootstrap(items, lambda sample: [np.mean(sample), np.var(sample)], 3000)
    assert found.standard_error[0] == pytest.approx(items.std() / 20**0.5, rel=0.05)
    assert found.bias == pytest.approx([0, -items.var() / 20], abs=0.012)
    assert all(found.low < found.value) and all(found.value < found.high)


def test_resubstitution_flatters_a_language_model():
    text = "\n".join(map(" ".join, random_sentences(0))).encode()
    seen, unseen = (
        wenzi("lm", "estimate", "--method", method, stdin=text).stdout for method in ("resubstitution", "rotation")
    )
    assert 1 < float(seen.split()[1][:-1]) < float(unseen.split()[1][:-1]) < 12


def test_eval_against_the_bundled_model_on_each_set(tmp_path):
    (tmp_path / "a").write_text("nihao\t你好\n" * 20)
    (tmp_path / "b").write_text("zaijian\t在见\n" * 5)
    (tmp_path / "theirs").write_text("拟好\n" * 20 + "在见\n" * 5)
    found = json.loads(wenzi("eval", tmp_path / "a", tmp_path / "b", "--against", tmp_path / "theirs", "--json").stdout)
    assert [each["difference"] for each in found["against"]["sets"]] == [-50, 50]
    assert found["against"]["sets"][0]["p"] < 0.01 < found["against"]["sets"][1]["p"]
    assert (
        "bundled has a CER of 50.00. Difference: +0.00" in wenzi("eval", tmp_path / "b", "--against", "bundled").stdout
    )


def test_perplexity_against_another_model(tmp_path):
    seen = [" ".join(words) for words in random_sentences(0, 600, 12)]
    for name, order, lines in [("one", 1, seen), ("three", 3, seen), ("other", 1, ["x y"])]:
        lm.save(lm.train(lines, order=order), tmp_path / name)

    def against(name):
        options = "--against", tmp_path / name, "--json"
        return wenzi("lm", "perplexity", tmp_path / "three", *options, stdin="\n\n".join(seen).encode())

    found = json.loads(against("one").stdout)
    assert found["ratio"] == pytest.approx(found["perplexity"] / found["other_perplexity"])
    assert found["ratio_low"] < found["ratio"] < found["ratio_high"] < 1 and found["p"] < 0.01
    assert json.loads(against("three").stdout)["p"] == 1
    assert "different words" in against("other").stderr[0]


def test_eval_against_another_engine(tmp_path):
    (tmp_path / "set").write_text("nihao\t你好\n" * 20)
    (tmp_path / "theirs").write_text("拟好\t12\n" * 10 + "你好\n" * 10)
    found = json.loads(wenzi("eval", tmp_path / "set", "--against", tmp_path / "theirs", "--json").stdout)["against"]
    assert (found["cer"], found["difference"]) == (25, -25) and found["p"] < 0.01 and found["interval"][1] < 0
    assert "20 lines for 40" in wenzi("eval", *[tmp_path / "set"] * 2, "--against", tmp_path / "theirs").stderr[0]
