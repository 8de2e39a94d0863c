"""Counts a stochastic context-free grammar from trees, and makes it binary.

A plain one has the treebank's own rules. In a refined one, a label also tells its parent and a little of its children,
and a long rule is generated a child at a time, each from the one after it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path

from wenzi.analysis.parsing.chart import ROOT, Rules
from wenzi.analysis.parsing.grammar import Grammar
from wenzi.analysis.parsing.heads import Heads, ranked
from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.core.limits import MAX_SYMBOLS
from wenzi.text.trees import Tree

_WORDS = 1000  # that have a liking of their own for each refinement of their tags
_DOUBT = 3.0
_TAG, _PHRASE, _PART = range(1, 4)
Symbol = tuple[Any, ...]  # its kind, its label, and any refinements


def count_grammar(trees: Sequence[Tree], heads: Heads | None) -> Grammar:
    """It is refined if `heads` are given."""
    counts = Counter[tuple[Symbol, ...]]()
    for tree in trees:
        counts[(ROOT, ""), _count(tree, "", heads, counts)] += 1
    symbols = sorted({rule[0] for rule in counts})
    if len(symbols) > MAX_SYMBOLS:
        raise WenziError(
            f"the grammar has {len(symbols):,} symbols, past the limit of {MAX_SYMBOLS:,}; use fewer labels"
        )
    numbers, totals = {symbol: number for number, symbol in enumerate(symbols)}, Counter[Symbol]()
    for rule, count in counts.items():
        totals[rule[0]] += count
    rows = defaultdict(list)
    for rule, count in counts.items():
        if rule[0][0] != _TAG:
            rows[len(rule)].append((*map(numbers.__getitem__, rule), -np.log10(count / totals[rule[0]])))
    whole = sum(symbol[0] != _PART for symbol in symbols)
    chains = sorted(_chains(np.array(rows[2]), whole))
    unary = np.array([(chain[0], last, cost) for last, chain, cost in chains])
    rules = Rules.of(np.array(rows[3]).reshape(-1, 4), unary, whole, len(symbols))
    labels = [symbol[1] * (symbol[0] != _PART) for symbol in symbols]
    return Grammar(labels, rules, [chain for _, chain, _ in chains], *_likings(counts, symbols))


def _count(tree: Tree, parent: str, heads: Heads | None, counts: Counter[tuple[Symbol, ...]]) -> Symbol:
    """Counts a tree's rules, and gives its symbol."""
    if tree.is_tag:
        symbol: Symbol = (_TAG, tree.label, parent if heads else "")
        counts[symbol, (tree.children[0].lower(),)] += 1
        return symbol
    children = [_count(child, tree.label, heads, counts) for child in tree.children]
    above = symbol = (_PHRASE, tree.label, *((parent, _trait(tree, heads)) if heads else ()))
    while len(children) > 2:
        last = children.pop()
        part = (_PART, symbol, (last[1],) if heads else tuple(children))
        counts[above, part, last] += 1
        above = part
    counts[above, *children] += 1
    return symbol


def _trait(tree: Tree, heads: Heads) -> str:
    """Whether a phrase holds only words; else its head's tag, if that comes first; else whether it has one child."""
    if all(child.is_tag for child in tree.children):
        return " words"
    first = tree.children[0]
    return (
        first.label
        if first.is_tag and ranked(heads, tree.label, tree.children)[0] == 0
        else " one" * (len(tree.children) == 1)
    )


def _chains(unary: Array, size: int) -> Iterator[tuple[int, list[int], float]]:
    """The child, the chain and the cost of each unary rule, and of each cheaper way down by several."""
    parents, children = unary[:, :2].T.astype(int)
    yield from (
        (child, [parent], cost)
        for parent, child, cost in zip(parents.tolist(), children.tolist(), unary[:, 2], strict=True)
    )
    costs, before = shortest_path(
        csr_array((unary[:, 2] + 1e-12, (parents, children)), (size, size)), return_predecessors=True
    )
    for parent, child in np.argwhere((before >= 0) & (before != np.arange(size)[:, None])).tolist():
        chain = [int(before[parent, child])]
        while chain[0] != parent:
            chain.insert(0, int(before[parent, chain[0]]))
        yield child, chain, costs[parent, child]


def _likings(counts: Counter[tuple[Symbol, ...]], symbols: list[Symbol]) -> tuple[dict[str, int], Array]:
    tags = {symbol: number for number, symbol in enumerate(each for each in symbols if each[0] == _TAG)}
    lexical = [(rule[1][0], tags[rule[0]], count) for rule, count in counts.items() if rule[0][0] == _TAG]
    words, rows = np.unique([word for word, _, _ in lexical], return_inverse=True)
    table = csr_array(([count for *_, count in lexical], (rows, [tag for _, tag, _ in lexical])))
    common, alike = np.argsort(-table.sum(axis=1), kind="stable")[:_WORDS], np.array([tag[1] for tag in tags])
    alike, own = alike[:, None] == alike, table[common].toarray()
    usual = table.sum(axis=0) / (table.sum(axis=0) @ alike)
    likings = np.log10((own / usual + _DOUBT) / (own @ alike + _DOUBT)).astype(np.float16)
    return {word: number for number, word in enumerate(words[common].tolist())}, np.pad(likings, ((0, 1), (0, 0)))
