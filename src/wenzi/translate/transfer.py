"""Transfer: each node of an English tree becomes a node of a Chinese one, whose children may be in another order."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array
from wenzi.text.trees import Tree
from wenzi.translate.analysis import Analyses
from wenzi.translate.model import COPIED, FIRST_GAP, NUMERAL, Rules
from wenzi.translate.numbers import KINDS
from wenzi.translate.patterns import GAP, NOTHING


class Transfers(NamedTuple):
    """The Chinese forest: each English edge, with its best rules."""

    spans: Array
    costs: Array  # of the analysis
    firsts: Array
    stops: Array


def transfer(analyses: Analyses, rules: Rules) -> Transfers:
    bounds = rules.bounds[analyses.patterns], rules.bounds[analyses.patterns + 1]
    return Transfers(analyses.shapes.spans.astype(np.int64), analyses.costs, *bounds)


class Derivation(NamedTuple):
    """An English tree and a Chinese one, node for node."""

    slots: list[int]  # the positions of this node's own English words, and its gaps
    source: int  # the position of the one that it may copy
    pattern: int
    rule: int
    side: list[int]  # its Chinese words and gaps
    children: list[Derivation]  # in the English order

    def nodes(self) -> list[Derivation]:
        return [self, *(node for child in self.children for node in child.nodes())]

    def leaves(self) -> list[tuple[int, int]]:
        """Each Chinese word, with the `source` of its node."""
        gaps = dict(enumerate(self.children, FIRST_GAP))
        return [leaf for word in self.side for leaf in (gaps[word].leaves() if word in gaps else [(word, self.source)])]

    def texts(self, tokens: list[str], words: list[str]) -> list[str]:
        return [tokens[place] if word in (COPIED, NUMERAL) else words[word] for word, place in self.leaves()]

    def english(self, tokens: list[str]) -> Tree:
        children, slots = iter(self.children), (slot for slot in self.slots if slot != NOTHING)
        return Tree("X", tuple(next(children).english(tokens) if slot == GAP else tokens[slot] for slot in slots))

    def chinese(self, tokens: list[str], words: list[str]) -> Tree:
        own = {gap: child.chinese(tokens, words) for gap, child in enumerate(self.children, FIRST_GAP)}
        copies = dict.fromkeys((COPIED, NUMERAL), tokens[self.source])
        return Tree("X", tuple(own.get(word) or copies.get(word, words[word]) for word in self.side))


def derivation_of(phrases: Array, number: int, analyses: Analyses, rules: Rules, words: list[str]) -> Derivation:
    """From rows of an edge, a rule, and the phrases in its gaps."""
    edge, rule, *children = phrases[number].item()
    slots = analyses.shapes.slots[edge].tolist()
    source = next((slot for slot in slots if slot >= 0 and words[slot] in KINDS), max(slots[0], 0))
    below = [derivation_of(phrases, child, analyses, rules, words) for child in children if child]
    return Derivation(slots, source, analyses.patterns[edge], rule, rules.side(rule), below)
