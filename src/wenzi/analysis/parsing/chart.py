"""CKY: the least cost of each symbol over each span. The edges of the packed forest are read off it on demand."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, kernel
from wenzi.search.forest import Edge

ROOT = 0
Node = tuple[int, int, int, bool]  # a span, a symbol, and whether a unary rule may make it


class Rules(NamedTuple):
    """A symbol is whole, or else a part of a phrase. Only a left child may be a part."""

    binary: Array  # rows of a parent and two children, sorted by the left
    binary_costs: Array
    binary_bounds: Array  # of each symbol's, as a left child
    unary: Array  # rows of a parent and a child, sorted by the child
    unary_costs: Array
    unary_bounds: Array  # of each whole symbol's

    @classmethod
    def of(cls, binary: Array, unary: Array, whole: int, size: int) -> Rules:
        """From rows that end in their costs."""
        parts: list[Array] = []
        for rows, symbols in ((binary, size), (unary, whole)):
            rows = rows[np.argsort(rows[:, 1], kind="stable")]
            parts += [rows[:, :-1].astype(np.uint32), rows[:, -1].astype(np.float32)]
            parts += [np.searchsorted(rows[:, 1], np.arange(symbols + 1))]
        return cls._make(parts)


class Chart:
    def __init__(self, rules: Rules, lexical: Array) -> None:
        """`lexical` has the cost of each word with each symbol from 1 on."""
        spans, self._rules = (len(lexical) + 1,) * 2, rules
        self._all = np.empty((*spans, len(rules.binary_bounds) - 1), np.float32)
        self._direct = np.empty((*spans, len(rules.unary_bounds) - 1), np.float32)  # by no unary rule
        _fill(rules, lexical, self._all, self._direct)

    def edges(self, node: Node) -> Iterator[Edge]:
        """A label is the number of a unary rule or None, a symbol, and the place of any word."""
        (start, end, symbol, is_open), rules = node, self._rules
        if is_open and symbol < self._direct.shape[2]:
            own = np.flatnonzero(rules.unary[:, 0] == symbol)
            children = np.append(rules.unary[own, 1], symbol)
            for cost, place in _cheapest(np.append(rules.unary_costs[own], 0) + self._direct[start, end, children]):
                label = (own[place] if place < len(own) else None, None, None)
                yield Edge(cost, label, ((start, end, int(children[place]), False),))
        elif end - start == 1:
            yield Edge(float(self._direct[start, end, symbol]), (None, symbol, start))
        else:
            own = np.flatnonzero(rules.binary[:, 0] == symbol)
            _, lefts, rights = rules.binary[own].T
            costs = self._all[start, start + 1 : end][:, lefts] + self._all[start + 1 : end, end][:, rights]
            for cost, place in _cheapest((costs + rules.binary_costs[own]).ravel()):
                split, rule = start + 1 + place // len(own), place % len(own)
                yield Edge(
                    cost,
                    (None, symbol, None),
                    ((start, split, int(lefts[rule]), True), (split, end, int(rights[rule]), True)),
                )


def _cheapest(costs: Array) -> Iterator[tuple[float, int]]:
    """It uses them up."""
    while (cost := float(costs[place := int(costs.argmin())])) < np.inf:
        costs[place] = np.inf
        yield cost, place


@kernel
def _fill(rules: Rules, lexical: Array, best: Array, direct: Array) -> None:
    for end in range(1, len(lexical) + 1):
        for start in range(end - 1, -1, -1):
            cell = best[start, end]
            for symbol in range(len(cell)):
                is_tag = end - start == 1 and 0 < symbol <= lexical.shape[1]
                cell[symbol] = lexical[start, symbol - 1] if is_tag else np.inf
            for split in range(start + 1, end):
                _combine(rules, best[start, split], best[split, end], cell)
            for symbol in range(direct.shape[2]):
                direct[start, end, symbol] = cell[symbol]
            for child, cost in enumerate(direct[start, end]):
                for rule in range(rules.unary_bounds[child], rules.unary_bounds[child + 1] * (cost < np.inf)):
                    cell[rules.unary[rule, 0]] = min(cell[rules.unary[rule, 0]], cost + rules.unary_costs[rule])


@inline
def _combine(rules: Rules, left: Array, right: Array, cell: Array) -> None:
    for symbol, cost in enumerate(left):
        if cost < np.inf:
            for rule in range(np.uint64(rules.binary_bounds[symbol]), np.uint64(rules.binary_bounds[symbol + 1])):
                parent, total = rules.binary[rule, 0], cost + right[rules.binary[rule, 2]] + rules.binary_costs[rule]
                cell[parent] = min(cell[parent], total)
