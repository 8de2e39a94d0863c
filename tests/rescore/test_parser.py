from itertools import combinations

import numpy as np
import pytest

from wenzi.rescore.structured.parser import parse


def crosses(first, second):
    (a, b), (c, d) = sorted([first, second])
    return a < c < b < d


def path(links, start, end):
    """The links from one word to another, or None."""
    if start == end:
        return []
    for link in links:
        if start in link and (rest := path(links - {link}, sum(link) - start, end)) is not None:
            return [link, *rest]
    return None


def by_the_rule(strength):
    links = set()
    for new in sorted(strength, key=lambda link: (link[1], -link[0])):
        conflicts = {link for link in links if crosses(link, new)}
        if cycle := path(links - conflicts, *new):
            conflicts.add(min(cycle, key=strength.get))
        if all(strength[new] > strength[link] for link in conflicts):
            links = links - conflicts | {new}
    return links


def parsed(strength, words, window):
    table = np.full((words, window), -np.inf, np.float32)
    for (left, right), value in strength.items():
        table[right, right - left - 1] = value
    return {(right - distance - 1, right) for right, distance in np.argwhere(parse(table)).tolist()}


def test_the_dog_barks():
    """dog neighbor barks night: the link from dog to barks closes a cycle, whose weakest link goes."""
    strength = {(0, 1): 2, (1, 2): 0.5, (0, 2): 3, (2, 3): 2, (1, 3): 1, (0, 3): 0.1}
    assert parsed(strength, 4, 3) == {(0, 1), (0, 2), (2, 3)}


@pytest.mark.parametrize(("window", "barred"), [(1, 0), (3, 0), (3, 0.4), (8, 0), (8, 0.5), (20, 0.1)])
def test_it_follows_the_rule_and_stays_planar_and_acyclic(window, barred):
    generator = np.random.default_rng(window)
    for words in [*range(22)] * 4:
        pairs = [(a, b) for a, b in combinations(range(words), 2) if b - a <= window and generator.random() >= barred]
        strength = dict(zip(pairs, generator.permutation(len(pairs)).tolist(), strict=True))
        links = parsed(strength, words, window)
        assert links == by_the_rule(strength)
        assert not any(crosses(*pair) for pair in combinations(links, 2))
        assert all(path(links - {link}, *link) is None for link in links)
