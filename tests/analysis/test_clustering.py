import random
from collections import Counter, defaultdict
from itertools import combinations, pairwise

import numpy as np
import pytest
from helpers import random_sentences, wenzi

from wenzi.analysis.clustering import Member, cluster, draw, exchange, read_paths
from wenzi.analysis.clustering.merging import merges
from wenzi.core.limits import CLUSTERINGS

GROUPS = [[f"{name}{number}" for number in range(6)] for name in ("who", "does", "day", "place")]


def likelihood(pairs):
    """The sum of n log n over a table, less that over its margins."""
    counts = [Counter(pairs), Counter(first for first, _ in pairs), Counter(second for _, second in pairs)]
    cells, *margins = (sum(n * np.log(n) for n in each.values()) for each in counts)
    return cells - sum(margins)


@pytest.mark.parametrize("seed", range(3))
def test_each_merge_loses_least(seed):
    table = np.random.default_rng(seed).poisson(np.random.default_rng(seed).exponential(4, (9, 9)))
    pairs, alive = [pair for pair, count in np.ndenumerate(table) for _ in range(count)], set(range(7))

    def merged(kept, gone):
        return [tuple(kept if each == gone else each for each in pair) for pair in pairs]

    for kept, gone in merges(table, 7):
        assert (kept, gone) == max(combinations(sorted(alive), 2), key=lambda pair: likelihood(merged(*pair)))
        pairs, alive = merged(kept, gone), alive - {gone}
    assert len(alive) == 1


@pytest.mark.parametrize("method", ["brown", "predictive", "conditional"])
def test_no_single_move_makes_the_text_likelier(method, monkeypatch):
    monkeypatch.setattr(exchange, "_SETTLED", 0)
    sentences = random_sentences(1, words=10)
    bigrams = [pair for words in sentences for pair in pairwise(["<s>", *words, "</s>"])]
    classes = {word: path for path, word, _ in cluster(sentences, 3, method)}

    def score(classes):
        left, right = ({} if method == name else classes for name in ("predictive", "conditional"))
        return likelihood([(left.get(first, first), right.get(second, second)) for first, second in bigrams])

    assert len(set(classes.values())) == 3
    assert all(score(classes | {word: path}) <= score(classes) + 1e-6 for word in classes for path in classes.values())


@pytest.mark.parametrize("method", CLUSTERINGS)
def test_planted_classes_are_found(method):
    choice, found = random.Random(0).choice, defaultdict(set)
    for path, word, _ in cluster([list(map(choice, GROUPS)) for _ in range(500)], 4, method):
        found[path].add(word)
    assert sorted(map(sorted, found.values())) == sorted(GROUPS)
    assert sum(2.0 ** -len(path) for path in found) == 1


def test_drawing():
    members = [Member("00", "a", 1), Member("00", "b", 2), Member("01", "c", 1), Member("1", "d", 1)]
    assert list(draw(members)) == ["┬┬ 00  b a", "│└ 01  c", "└ 1  d"]
    assert list(draw(members, words=1, depth=1)) == ["┬ 0  b", "└ 1  d"]


def test_commands(tmp_path):
    assert wenzi("cluster", "-o", tmp_path / "paths", stdin=b"a b a\n").returncode == 0
    assert read_paths(tmp_path / "paths") == [("0", "a", 2), ("1", "b", 1)]
    assert wenzi("cluster", "draw", tmp_path / "paths").stdout == "┬ 0  a\n└ 1  b\n"
