"""Scores on phrase levels (Su and Chang 1988; Chang, Luo and Su 1992).

A bottom-up parser builds a tree by shifting each word's category and reducing what it has. A phrase level is its stack
and the categories still to come, so a step from one level to the next has a left and a right context. The syntactic
score gives each step its probability there. The semantic score does so on levels whose phrases carry their heads.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from wenzi.analysis.parsing.heads import Heads, ranked
from wenzi.core.compiled import Array
from wenzi.lm.conditional import score_columns, starts_of
from wenzi.lm.trie import Trie
from wenzi.text.trees import Tree

# s0 to s3 are labels, from the top of the stack. Of s0 and s1, w and c are the word and the class of the first head,
# and d the class of the second. r0 and r1 are the next categories, and v0 is the next word.
COLUMNS = ("s3", "s2", "s1", "s0", "w1", "c1", "w0", "c0", "d0", "r0", "r1", "v0", "step")
SYNTACTIC = ("s3 s2 r0 s1 s0 step", "r1 s2 s1 r0 s0 step")
SEMANTIC = ("w0 c0 s1 r0 s0 step", "w0 v0 s1 r0 s0 step", "d0 w1 c1 w0 r0 s1 s0 step", "c0 w1 c1 r0 s1 s0 step")
UNKNOWN, SHIFT = 0, 1
_FACTORS = np.random.default_rng(0).integers(1 << 62, size=len(COLUMNS))
_LONGEST = 9  # steps that reduce more children are alike


class Levels:
    """`names` numbers labels, categories, words and steps from 2 on. `classes` has that of each word."""

    def __init__(
        self, heads: Heads, names: Mapping[str, Mapping[str, int]], classes: Array, tables: dict[str, Trie]
    ) -> None:
        self.heads, self.names, self.classes, self.tables = heads, names, classes, tables

    def steps(self, trees: Iterable[Tree], words: Sequence[str], categories: Sequence[str]) -> Array:
        """A row of `COLUMNS` for each step of some trees of one sentence. A last shift accepts each tree."""
        labels, steps, rows = self.names["labels"], self.names["steps"], list[tuple[int, ...]]()
        numbers = [*(self.names["words"].get(word.lower(), UNKNOWN) for word in words), 1]
        coming = [*(labels.get(category(each), UNKNOWN) for each in categories), 1, 1]
        classes = self.classes[numbers].tolist()
        ahead = list(zip(coming, coming[1:], numbers, strict=False))
        for tree in trees:
            stack, place = [(1, 1, 1, 1)] * 4, 0  # labels, each with its w, c and d

            for phrase in tree.subtrees():
                size, head, second = len(phrase.children), -1, None
                if phrase.is_tag:
                    if place:
                        rows.append((*_level(stack), *ahead[place], SHIFT))
                    stack.append((coming[place], numbers[place], classes[place], 1))
                    place += 1
                elif size > 1:
                    head, second = (each - size for each in ranked(self.heads, phrase.label, phrase.children)[:2])
                rows.append((*_level(stack), *ahead[place], steps.get(step_of(phrase), UNKNOWN)))
                _, word, kind, other = stack[head]
                stack[-size:] = [(labels.get(phrase.label, UNKNOWN), word, kind, stack[second][2] if second else other)]
            rows.append((*_level(stack), *ahead[place], SHIFT))
        return np.array(rows, np.int32)

    def score(self, steps: Array, tables: Sequence[str]) -> Array:
        """The mean log10 probability of each step under some tables."""
        _, firsts, places = np.unique(steps @ _FACTORS, return_index=True, return_inverse=True)  # rivals share most
        scores = [score_columns(self.tables[name], *self.columns(steps[firsts], name)) for name in tables]
        return np.asarray(np.mean(scores, axis=0)[places])

    def columns(self, steps: Array, table: str) -> tuple[list[Array], Array]:
        """With their starts."""
        names = table.split()
        return [steps[:, COLUMNS.index(name)] for name in names], starts_of([self._sizes[name[:-1]] for name in names])

    def terms(self, tree: Tree, categories: Sequence[str], form: str = "run-time") -> Array:
        """Of the syntactic score: one for each reduction in its basic form, or for each shift in its run-time form."""
        steps = self.steps([tree], tree.words, categories)
        scores, is_shift = self.score(steps, SYNTACTIC), steps[:, -1] == SHIFT
        return scores[~is_shift] if form == "basic" else np.bincount(np.cumsum(is_shift) - is_shift, scores)

    @cached_property
    def _sizes(self) -> dict[str, int]:
        labels, words, steps = (len(self.names[kind]) + 2 for kind in ("labels", "words", "steps"))
        classes = self.classes.max() + 1
        return {"s": labels, "r": labels, "w": words, "v": words, "c": classes, "d": classes, "ste": steps}


def _level(stack: list[tuple[int, int, int, int]]) -> tuple[int, ...]:
    return stack[-4][0], stack[-3][0], stack[-2][0], stack[-1][0], *stack[-2][1:3], *stack[-1][1:]


def category(tag: str) -> str:
    """The tagger's choice for a word, which is then reduced to the tree's own tag."""
    return f" {tag}"


def step_of(phrase: Tree) -> str:
    return f"{phrase.label} {min(len(phrase.children), _LONGEST)}"
