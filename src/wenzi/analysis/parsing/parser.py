"""A parser, and its file."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from wenzi.analysis.parsing.grammar import Grammar, derive
from wenzi.analysis.parsing.levels import SEMANTIC, SHIFT, SYNTACTIC, Levels
from wenzi.analysis.parsing.treebank import tagged
from wenzi.analysis.tagging.tagger import Tagger
from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.core.limits import MAX_PARSED, PARSE_SCORES, check_choice, check_count
from wenzi.lm.stored import tries_of, tries_to_arrays
from wenzi.storage import arrayfile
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
    grammars: list[Grammar]  # each is tried if those before it have no parse
    levels: Levels
    weights: Scores

    def parse(self, words: Sequence[str], n: int = 1, score: str = "all") -> list[Parse]:
        """Up to `n` parses, best first. If no grammar has any, there is one flat tree."""
        if not 0 < len(words) <= MAX_PARSED or isinstance(words, str):
            raise WenziError(f"cannot parse {len(words):,} words; give a sentence of 1 to {MAX_PARSED}")
        words, is_plain = list(map(escaped, words)), check_choice("score", score, PARSE_SCORES) == "grammar"
        tags, lexical = self.tagger.weigh(words)
        found = list(islice(self.derive(words, lexical), max(check_count(n), 1 if is_plain else RIVALS)))
        flat = Tree(self.grammars[0].usual_root, tuple(map(Tree, tags, zip(words))))
        if is_plain or not found:
            return [Parse(tree, total, None) for total, tree in found] or [Parse(flat, -np.inf, None)]
        scores, weights = self._scores(found, tags, lexical), _WEIGHTS.get(score, self.weights)
        totals = scores @ weights
        best = np.argsort(-totals, kind="stable")[:n].tolist()
        return [Parse(found[each][1], float(totals[each]), Scores(*scores[each].tolist())) for each in best]

    def derive(self, words: Sequence[str], lexical: Array) -> Iterator[tuple[float, Tree]]:
        """The different trees of a grammar, best first, from the score of each word with each of the tagger's tags."""
        for grammar in self.grammars:
            trees = derive(grammar, words, lexical[:, [self._tags[label] for label in grammar.tags]])
            if first := next(trees, None):
                return chain([first], trees)
        return iter([])

    def _scores(self, found: list[tuple[float, Tree]], tags: list[str], lexical: Array) -> Array:
        totals, trees = zip(*found, strict=True)
        steps = self.levels.steps(trees, trees[0].words, tags)
        is_shift = steps[:, -1] == SHIFT
        owners, syntactic = (np.cumsum(is_shift) - is_shift) // len(tags), self.levels.score(steps, SYNTACTIC)
        own = lexical[range(len(tags)), [[self._tags[tag] for _, tag in tagged(tree)] for tree in trees]].sum(axis=1)
        sums = (
            np.bincount(owners, each) for each in (syntactic * ~is_shift, syntactic, self.levels.score(steps, SEMANTIC))
        )
        return np.column_stack([own, totals - own, *sums])

    @cached_property
    def _tags(self) -> dict[str, int]:
        return {tag: number for number, tag in enumerate(self.tagger.tags)}

    def save(self, path: str | PathLike[str]) -> None:
        levels = self.levels
        lists = json.dumps([len(self.grammars), levels.heads, levels.names, self.weights])
        arrays = {"lists": np.frombuffer(lists.encode(), np.uint8), "classes": levels.classes}
        arrays |= tries_to_arrays(levels.tables) | arrayfile.under("tagger", self.tagger.arrays())
        for number, grammar in enumerate(self.grammars):
            arrays |= arrayfile.under(str(number), grammar.arrays())
        arrayfile.write(Path(path), FORMAT, arrays)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        arrays = arrayfile.read(Path(path), FORMAT).arrays
        size, heads, names, weights = json.loads(arrays["lists"].tobytes())
        grammars = [Grammar.of(arrayfile.within(str(number), arrays)) for number in range(size)]
        levels = Levels(heads, names, arrays["classes"], tries_of(arrays))
        return cls(Tagger.of(arrayfile.within("tagger", arrays)), grammars, levels, Scores(*weights))
