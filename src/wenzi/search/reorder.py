"""The third pass: word vectors judge the few paths that are close to the best."""

import numpy as np

from wenzi.core.compiled import Array, inline, routine
from wenzi.lm.vectors.model import Vectors, score_words
from wenzi.search.astar import Path, Step, Wanted
from wenzi.search.lattice import Lattice


@routine
def costs_of(
    vectors: Vectors, lattice: Lattice, topic: Array, paths: list[Path], steps: list[Step], wanted: Wanted
) -> Array:
    """The vectors take their share from the n-grams. Other paths stay in their order, behind those that contend.

    So a longer list only adds to a shorter one.
    """
    costs, start, contenders, shift, worst = np.empty(len(paths)), 0, 0, 0.0, -np.inf
    tokens, scratch = np.empty(len(topic) + len(steps), np.int64), np.empty((2, vectors.gains.shape[1]), np.float32)
    for place, word in enumerate(topic):
        tokens[place] = word
    for number, (cost, stop) in enumerate(paths):
        if number < wanted.close and cost <= paths[0][0] + wanted.closeness:
            language = cost
            for place in range(start, stop):
                _, _, entry, span = steps[place]
                tokens[len(topic) + place - start] = lattice.entries.words[entry]
                language -= lattice.spans[span].cost + lattice.entries.costs[entry]
            words = tokens[: len(topic) + stop - start]
            change = -vectors.share[0] * language - score_words(vectors, words, len(topic), scratch)
            costs[number], contenders, shift = cost + change, contenders + 1, shift + change
            worst = max(worst, costs[number])
        else:
            costs[number] = worst = max(cost + shift / max(contenders, 1), worst + 1e-9 * contenders)
        start = stop
    return costs


@inline
def take_cheapest(costs: Array) -> tuple[int, float]:
    best = 0
    for number in range(len(costs)):
        best = number if costs[number] < costs[best] else best
    cost, costs[best] = costs[best], np.inf
    return best, cost
