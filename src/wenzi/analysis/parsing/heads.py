"""Which child is the head of a phrase. That is learned, so that any treebank will do."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from wenzi.text.trees import Tree

Heads = Mapping[str, Mapping[str, float]]  # how well each label of a child suits each label of a phrase


def learn_heads(trees: Iterable[Tree]) -> Heads:
    """A head is usual in its kind of phrase and rare elsewhere, and may stand alone."""
    phrases, children = Counter[str](), Counter[str]()
    within, alone = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for phrase in (each for tree in trees for each in tree.subtrees() if not each.is_tag):
        labels = dict.fromkeys(child.label for child in phrase.children if any(map(str.isalpha, child.label)))
        phrases[phrase.label] += 1
        children.update(list(labels))
        within.update((phrase.label, label) for label in labels)
        alone[phrase.label, phrase.children[0].label] += len(phrase.children) == 1
    heads: dict[str, dict[str, float]] = {label: {} for label in phrases}
    for (label, child), count in within.items():
        heads[label][child] = count / children[child] * count / phrases[label] * (0.02 + alone[label, child] / count)
    return heads


def ranked(heads: Heads, label: str, children: Sequence[Tree]) -> list[int]:
    """The places of some children, from the head on. Of like words the last leads, and of like phrases the first."""
    merits = heads.get(label, {})
    keys = [(merits.get(child.label, 0), place if child.is_tag else -place) for place, child in enumerate(children)]
    return sorted(range(len(keys)), key=keys.__getitem__, reverse=True)
