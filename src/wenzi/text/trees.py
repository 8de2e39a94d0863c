"""Syntax trees, in the brackets of the Penn Treebank and drawn."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from wenzi.core.errors import WenziError

_TOKEN = re.compile(r"[()]|[^\s()]+")
_ESCAPES = str.maketrans({"(": "-LRB-", ")": "-RRB-"})
_DEEPEST = 100


class Tree(NamedTuple):
    label: str
    children: tuple[Any, ...]  # trees, or words

    def __str__(self) -> str:
        return f"({self.label} {' '.join(escaped(c) if isinstance(c, str) else str(c) for c in self.children)})"

    @property
    def is_tag(self) -> bool:
        return isinstance(self.children[0], str)

    @property
    def words(self) -> list[str]:
        return [word for child in self.children for word in ([child] if isinstance(child, str) else child.words)]

    def subtrees(self) -> list[Tree]:
        """Each after those within it, from the left."""
        found, waiting = [], [self]
        while waiting:
            if not isinstance(tree := waiting.pop(), str):
                found.append(tree)
                waiting += tree.children
        return found[::-1]

    def drawn(self) -> Iterator[str]:
        if self.is_tag and len(self.children) == 1:
            yield f"{self.label} {self.children[0]}"
            return
        yield self.label
        for number, child in enumerate(self.children, 1):
            first, rest = ("└─ ", "   ") if number == len(self.children) else ("├─ ", "│  ")
            lines = [child] if isinstance(child, str) else child.drawn()
            yield from ((rest if place else first) + line for place, line in enumerate(lines))


def escaped(word: str) -> str:
    return word.translate(_ESCAPES)


def read_trees(lines: Iterable[str]) -> Iterator[Tree]:
    """A tree may take several lines, and may have a pair of brackets with no label around it."""
    opened, first = list[list[Any]](), 0
    for number, line in enumerate(lines, 1):
        for token in _TOKEN.findall(line if opened or not line.startswith(("#", "*x*")) else ""):
            first = first if opened else number
            if token == "(" and len(opened) < _DEEPEST:
                opened.append([])
            elif token == "(" or not opened:
                cause = f"is over {_DEEPEST} deep" if opened else f"has {token[:20]!r} outside any tree"
                raise WenziError(f"line {number}: {cause}; check its brackets")
            elif token != ")":
                opened[-1].append(token)
            elif (tree := _closed(opened.pop(), number, not opened)) and opened:
                opened[-1].append(tree)
            else:
                yield tree
    if opened:
        raise WenziError(f"line {first}: its tree is never closed; check its brackets")


def _closed(items: list[Any], number: int, is_outermost: bool) -> Tree:
    label, *children = items or [None]
    if is_outermost and isinstance(label, Tree) and not children:
        return label
    words = sum(isinstance(child, str) for child in children)
    if not isinstance(label, str) or not children or (words and len(children) > 1):
        raise WenziError(f"line {number}: expected (TAG word), or a label and trees; check its brackets")
    return Tree(label, tuple(children))
