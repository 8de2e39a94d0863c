"""The third pass: word vectors judge the few paths that are close to the best."""

import numpy as np

from wenzi.compiled import Array, inline, routine
from wenzi.lm.vectors.model import Vectors, score_words
from wenzi.search.astar import CLOSE, Path, Step
from wenzi.search.lattice import Lattice

CONTENDERS = 8


@routine
def costs_of(vectors: Vectors, lattice: Lattice, topic: Array, paths: list[Path], steps: list[Step]) -> Array:
    """The vectors take their share from the n-grams. Other paths stay in their order, behind those that contend.

    So a longer list only adds to a shorter one.
    """
    costs, start, contenders, shift, worst = np.empty(len(paths)), 0, 0, 0.0, -np.inf
    tokens, scratch = np.empty(len(topic) + len(steps), np.int64), np.empty((2, vectors.gains.shape[1]), np.float32)
    for place, word in enumerate(topic):
        tokens[place] = word
    for number, (cost, stop) in enumerate(paths):
        if len(vectors.words) and number < CONTENDERS and cost <= paths[0][0] + CLOSE:
            language = cost
            for place in range(start, stop):
                _, _, entry, span = steps[place]
                tokens[len(topic) + place - start] = lattice.entries.words[entry]
                language -= lattice.spans[span].cost + lattice.entries.costs[entry]
            change = -vectors.share[0] * language - score_words(
                vectors, tokens[: len(topic) + stop - start], len(topic), scratch
            )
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
