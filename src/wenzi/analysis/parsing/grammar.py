"""A binary stochastic context-free grammar, and the trees that it gives some words."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from wenzi.analysis.parsing.chart import ROOT, Chart, Rules
from wenzi.core.compiled import Array
from wenzi.search.forest import Forest
from wenzi.text.trees import Tree


class Grammar(NamedTuple):
    labels: list[str]  # of the root, tags, phrases, and parts of phrases. The first and the last kind have none.
    rules: Rules
    chains: list[list[int]]  # the symbols that each unary rule passes through, from its parent down
    words: dict[str, int]  # the commonest
    likings: Array  # log10 P(symbol | word, tag) / P(symbol | tag), for each of those and last for any other

    @property
    def tags(self) -> list[str]:
        return self.labels[1:][: self.likings.shape[1]]

    @property
    def usual_root(self) -> str:
        unary, costs = self.rules.unary, self.rules.unary_costs
        return self.labels[int(unary[np.where(unary[:, 0] == ROOT, costs, np.inf).argmin(), 1])]

    def arrays(self) -> dict[str, Array]:
        lists = np.frombuffer(json.dumps([self.labels, self.chains, self.words]).encode(), np.uint8)
        return {
            name: own.ravel() for name, own in {"lists": lists, "likings": self.likings, **self.rules._asdict()}.items()
        }

    @classmethod
    def of(cls, arrays: Mapping[str, Array]) -> Grammar:
        labels, chains, words = json.loads(arrays["lists"].tobytes())
        rules = Rules._make(arrays[name].copy() for name in Rules._fields)
        rules = rules._replace(binary=rules.binary.reshape(-1, 3), unary=rules.unary.reshape(-1, 2))
        return cls(labels, rules, chains, words, arrays["likings"].reshape(len(words) + 1, -1))


def derive(grammar: Grammar, words: Sequence[str], lexical: Array) -> Iterator[tuple[float, Tree]]:
    """Each different tree after its score, best first. `lexical` scores each word with each of the grammar's tags."""
    likings, seen = grammar.likings[[grammar.words.get(word.lower(), -1) for word in words]], set()

    def build(label: tuple[Any, ...], parts: list[tuple[Any, ...]]) -> tuple[Any, ...]:
        chain, symbol, place = label
        children = sum(parts, ()) if place is None else (words[place],)
        for own in [symbol] if chain is None else reversed(grammar.chains[chain]):
            children = (Tree(grammar.labels[own], children),) if own and grammar.labels[own] else children
        return children

    forest = Forest(Chart(grammar.rules, -(lexical + likings).astype(np.float32)).edges, build)
    for cost, (tree,) in forest.derivations((0, len(words), ROOT, True)):
        if tree not in seen:
            seen.add(tree)
            yield -cost, tree
