"""A parser, and its file."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from wenzi import arrayfile
from wenzi.analysis.parsing.chart import ROOT, Chart, Rules
from wenzi.analysis.parsing.grammar import Grammar
from wenzi.analysis.parsing.levels import SEMANTIC, SHIFT, SYNTACTIC, Levels
from wenzi.analysis.parsing.treebank import tagged
from wenzi.analysis.tagging.tagger import Tagger
from wenzi.compiled import Array
from wenzi.errors import WenziError
from wenzi.limits import MAX_PARSED, PARSE_SCORES, check_choice, check_count
from wenzi.lm.stored import tries_of, tries_to_arrays
from wenzi.search.forest import Forest
from wenzi.text.trees import Tree, escaped

FORMAT = arrayfile.Format("parser", 1)
RIVALS = 100  # parses that are ranked


class Scores(NamedTuple):
    """In log10; or else the weights of these."""

    lexical: float = 0.0
    grammar: float = 0.0
    basic: float = 0.0  # the syntactic score in that form
    run_time: float = 0.0
    semantic: float = 0.0


class Parse(NamedTuple):
    tree: Tree
    score: float
    scores: Scores | None  # if it took more than the grammar


_WEIGHTS = {"basic": Scores(1, basic=1), "run-time": Scores(1, run_time=1), "semantic": Scores(1, semantic=1)}


@dataclass(frozen=True)
class Parser:
    """Threads may share it."""

    tagger: Tagger
    grammar: Grammar
    levels: Levels
    weights: Scores

    def parse(self, words: Sequence[str], n: int = 1, score: str = "all") -> list[Parse]:
        """Up to `n` parses, best first. If the grammar has none, there is one flat tree."""
        if not 0 < len(words) <= MAX_PARSED or isinstance(words, str):
            raise WenziError(f"cannot parse {len(words):,} words; give a sentence of 1 to {MAX_PARSED}")
        words, is_plain = list(map(escaped, words)), check_choice("score", score, PARSE_SCORES) == "grammar"
        tags, lexical = self.tagger.weigh(words)
        found = list(islice(self.derive(words, lexical), max(check_count(n), 1 if is_plain else RIVALS)))
        flat = Tree(self._usual_root, tuple(Tree(tag, (word,)) for tag, word in zip(tags, words, strict=True)))
        if is_plain or not found:
            return [Parse(tree, total, None) for total, tree in found] or [Parse(flat, -np.inf, None)]
        scores, weights = self._scores(found, tags, lexical), _WEIGHTS.get(score, self.weights)
        totals = scores @ weights
        best = np.argsort(-totals, kind="stable")[:n].tolist()
        return [Parse(found[each][1], float(totals[each]), Scores(*scores[each].tolist())) for each in best]

    def derive(self, words: Sequence[str], lexical: Array) -> Iterator[tuple[float, Tree]]:
        """The grammar's different trees, best first, from the score of each word with each of the tagger's tags."""
        grammar, seen = self.grammar, set()
        likings = self._likings[[self._words.get(word.lower(), -1) for word in words]]
        chart = Chart(grammar.rules, -(lexical[:, self._tags] + likings).astype(np.float32))

        def build(label: tuple[int | None, ...], parts: list[tuple[Tree, ...]]) -> tuple[Tree, ...]:
            chain, symbol, place = label
            children = sum(parts, ()) if place is None else (words[place],)
            for own in [symbol] if chain is None else reversed(grammar.chains[chain]):
                children = (Tree(grammar.labels[own], children),) if own and grammar.labels[own] else children
            return children  # type: ignore[return-value]

        for cost, (tree,) in Forest(chart.edges, build).derivations((0, len(words), ROOT, True)):
            if tree not in seen:
                seen.add(tree)
                yield -cost, tree

    def _scores(self, found: list[tuple[float, Tree]], tags: list[str], lexical: Array) -> Array:
        (totals, trees), numbers = (
            zip(*found, strict=True),
            {tag: number for number, tag in enumerate(self.tagger.tags)},
        )
        steps = self.levels.steps(trees, trees[0].words, tags)
        is_shift = steps[:, -1] == SHIFT
        owners, syntactic = (np.cumsum(is_shift) - is_shift) // len(tags), self.levels.score(steps, SYNTACTIC)
        own = lexical[range(len(tags)), [[numbers[tag] for _, tag in tagged(tree)] for tree in trees]].sum(axis=1)
        sums = (
            np.bincount(owners, each) for each in (syntactic * ~is_shift, syntactic, self.levels.score(steps, SEMANTIC))
        )
        return np.column_stack([own, totals - own, *sums])

    @cached_property
    def _tags(self) -> list[int]:
        return [self.tagger.tags.index(label) for label in self.grammar.labels[1:][: self.grammar.likings.shape[1]]]

    @cached_property
    def _words(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.grammar.words)}

    @cached_property
    def _likings(self) -> Array:
        """With a last row for all other words."""
        return np.pad(self.grammar.likings, ((0, 1), (0, 0)))

    @cached_property
    def _usual_root(self) -> str:
        unary, costs = self.grammar.rules.unary, self.grammar.rules.unary_costs
        return self.grammar.labels[int(unary[np.where(unary[:, 0] == ROOT, costs, np.inf).argmin(), 1])]

    def save(self, path: str | PathLike[str]) -> None:
        grammar, levels = self.grammar, self.levels
        lists = [grammar.labels, grammar.chains, grammar.words, levels.heads, levels.names, self.weights]
        arrays = {"lists": np.frombuffer(json.dumps(lists).encode(), np.uint8), "classes": levels.classes}
        arrays |= {"likings": grammar.likings, **grammar.rules._asdict(), **tries_to_arrays(levels.tables)}
        arrays |= arrayfile.under("tagger", self.tagger.arrays())
        arrayfile.write(Path(path), FORMAT, {name: array.ravel() for name, array in arrays.items()})

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        arrays = arrayfile.read(Path(path), FORMAT).arrays
        labels, chains, words, heads, names, weights = json.loads(arrays["lists"].tobytes())
        rules = Rules._make(arrays[name].copy() for name in Rules._fields)
        rules = rules._replace(binary=rules.binary.reshape(-1, 3), unary=rules.unary.reshape(-1, 2))
        grammar = Grammar(labels, rules, chains, words, arrays["likings"].reshape(len(words), -1))
        levels = Levels(heads, names, arrays["classes"], tries_of(arrays))
        return cls(Tagger.of(arrayfile.within("tagger", arrays)), grammar, levels, Scores(*weights))
