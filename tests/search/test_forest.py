import random
from functools import cache
from itertools import product

import pytest

from wenzi.search.forest import Edge, Forest


@pytest.mark.parametrize("seed", range(20))
def test_every_derivation_comes_once_and_in_order(seed):
    generator = random.Random(seed)
    edges = {
        node: [(generator.random(), generator.choices(range(node), k=min(node, generator.randrange(3)))) for _ in "ab"]
        for node in range(5)
    }

    @cache
    def every(node):
        return sorted(
            (cost + sum(own for own, _ in parts), ((node, number), [value for _, value in parts]))
            for number, (cost, children) in enumerate(edges[node])
            for parts in product(*map(every, children))
        )

    def listed(node):
        own = enumerate(edges[node])
        return iter(
            sorted(Edge(cost + sum(every(c)[0][0] for c in under), (node, n), tuple(under)) for n, (cost, under) in own)
        )

    found = list(Forest(listed, lambda *value: value).derivations(4))
    assert [cost for cost, _ in found] == pytest.approx([cost for cost, _ in every(4)])
    assert sorted(value for _, value in found) == sorted(value for _, value in every(4))
