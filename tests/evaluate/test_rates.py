import math

import pytest

from wenzi.evaluate.rates import Outcome, judge, summarise


def test_judging_a_line():
    assert judge(["医院坐", "议员坐下"], ["议员坐下"]) == Outcome(3, 4, 0)
    assert judge(["第３个"], ["第三个", "第3个"]) == Outcome(0, 3, 0)


def test_the_mean_is_over_sets_and_not_over_lines():
    (small, large), mean = summarise([[Outcome(1, 2, 0)], [Outcome(0, 10, 0), Outcome(2, 10, 1)] * 50])
    assert (small.cer, large.cer, mean.cer) == (50, 10, 30)
    assert (mean.lines, mean.exact, mean.oracle) == (101, 25, 2.5)


def test_the_interval_matches_the_binomial_one():
    [report], _ = summarise([[Outcome(1, 1, 0)] * 1000 + [Outcome(0, 1, 0)] * 9000])
    margin = 196 * math.sqrt(0.1 * 0.9 / 10_000)
    assert report.interval == pytest.approx((10 - margin, 10 + margin), abs=0.06)
