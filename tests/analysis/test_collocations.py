import math
from collections import Counter

import pytest
from helpers import random_sentences, wenzi
from scipy.stats import chi2_contingency

from wenzi import WenziError
from wenzi.analysis import pairs
from wenzi.analysis.choosing import Chooser
from wenzi.analysis.collocations import collocations


@pytest.mark.parametrize("window", [2, 4])
def test_against_brute_force_and_scipy(window, monkeypatch):
    monkeypatch.setattr(pairs, "_AT_ONCE", 200)
    sentences = random_sentences(0)
    counts = Counter((a, b) for words in sentences for i, a in enumerate(words) for b in words[i + 1 : i + window])
    firsts, seconds = (Counter(pair[side] for pair in counts.elements()) for side in (0, 1))
    total, found = counts.total(), collocations(sentences, window, least=2, n=1000)
    assert {pair[:2] for pair in found} == {
        (a, b) for (a, b), n in counts.items() if n > 1 and n * total > firsts[a] * seconds[b]
    }
    for pair in found:
        both, first, second = counts[pair[:2]], firsts[pair.first], seconds[pair.second]
        table = [[both, first - both], [second - both, total - first - second + both]]
        test = chi2_contingency(table, correction=False, lambda_="log-likelihood")
        expected = (both, math.log2(both * total / first / second), test.statistic, test.pvalue)
        assert (*pair[2:], pair.p) == pytest.approx(expected, abs=1e-6)
    assert [pair.significance for pair in found] == sorted((pair.significance for pair in found), reverse=True)


def test_the_command():
    text = "".join(f"w{number} , Hong Kong x{number % 2}\n" for number in range(10)).encode()
    assert wenzi("collocations", "-n", 1, "--window", 2, stdin=text).stdout == "Hong\tKong\t10\t2.00\t45.0\t2e-11\n"
    assert collocations(["one"]) == []


CORPUS = ["sign the financial form today", "fill in this form", "cows live on the farm", "a dairy farm with cows"]


def test_form_and_farm(tmp_path):
    chooser = Chooser.among(["form", "farm"], CORPUS)
    typed = [["a", "Financial", "farm"], [], ["the", "form", "has", "cows"]]
    assert chooser.correct(typed) == [["a", "Financial", "form"], [], ["the", "farm", "has", "cows"]]
    with pytest.raises(WenziError, match="lacks 'firm'"):
        Chooser.among(["form", "firm"], CORPUS)
    (tmp_path / "text").write_text("\n".join(CORPUS))
    assert (
        wenzi("collocations", "choose", "form,farm", "--corpus", tmp_path / "text", stdin=b"dairy form").stdout
        == "dairy farm\n"
    )
