"""Trees to learn from, and how a parse is measured against them."""

import re
from collections import Counter
from os import PathLike
from pathlib import Path

from wenzi.core.errors import WenziError, at
from wenzi.text.files import read_lines
from wenzi.text.trees import Tree, read_trees

_FUNCTION = re.compile(r"(?<=[^-])[-=|].*")
_PUNCTUATION = (",", ":", "``", "''", ".", "PU", "PUNCT")
_ROOTS = ("ROOT", "TOP")


def read_treebank(path: str | PathLike[str], encoding: str | None = None) -> list[Tree]:
    """Without empty elements, and with no function or index on the label of a phrase."""
    lines = read_lines(Path(path), encoding)
    with at(path, ", "):
        trees = [tree for tree in map(_cleaned, read_trees(lines)) if tree]
    if not trees:
        raise WenziError(f"{path}: holds no tree; give some in brackets, as (S (NP (NN rain)) (VP (VBZ falls)))")
    return [
        tree.children[0] if tree.label in _ROOTS and len(tree.children) == 1 and not tree.is_tag else tree
        for tree in trees
    ]


def _cleaned(tree: Tree) -> Tree | None:
    if tree.is_tag:
        return None if tree.label == "-NONE-" else tree
    children, label = tuple(filter(None, map(_cleaned, tree.children))), _FUNCTION.sub("", tree.label)
    if len(children) == 1 and children[0].label == label and not children[0].is_tag:
        return children[0]
    return Tree(label, children) if children else None


def tagged(tree: Tree) -> list[tuple[str, str]]:
    return [(each.children[0], each.label) for each in tree.subtrees() if each.is_tag]


def brackets(tree: Tree, right: Tree) -> Counter[tuple[str, int, int]]:
    """The label and the span of each phrase. As in EVALB, what is punctuation in the right tree has no width."""
    counted, found = (tag not in _PUNCTUATION for _, tag in tagged(right)), Counter[tuple[str, int, int]]()

    def end_of(node: Tree, start: int) -> int:
        if node.is_tag:
            return start + next(counted)
        end = start
        for child in node.children:
            end = end_of(child, end)
        found[node.label, start, end] += end > start
        return end

    end_of(tree, 0)
    return +found


def compare(tree: Tree, right: Tree) -> tuple[int, int]:
    """The phrases that only one of two trees has, and all of both. Summed, their ratio is one less the F1."""
    ours, theirs = brackets(tree, right), brackets(right, right)
    return (ours - theirs).total() + (theirs - ours).total(), ours.total() + theirs.total()
