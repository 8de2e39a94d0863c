"""What a speech recogniser gives, in any of its forms, as one kind of graph. Scores are natural logs."""

import math
from collections.abc import Hashable, Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wenzi.core.errors import WenziError
from wenzi.core.limits import MAX_ARCS, MAX_FRAMES

_BLANKS = ("<blank>", "<blk>", "<pad>", "[pad]", "<eps>", "_", "-", "")
_LABELS, _BEAM = 5, 9.0  # that are kept at a frame, besides the blank


class Link(NamedTuple):
    start: Hashable
    end: Hashable
    syllable: str  # empty, or a name such as sil or <s>, for none
    score: float = 0.0


class Heard(NamedTuple):
    """Nodes are numbered from 0 at the start, so that each link leads to a higher one. The last is the end."""

    links: list[tuple[int, int, str, float]]  # sorted
    best: float  # the score of the best path

    @classmethod
    def of_lattice(cls, links: Iterable[Sequence[Any]], ends: tuple[Hashable, Hashable] = (None, None)) -> "Heard":
        """Each link is as a `Link`. The first and the last node need not be named, if there is no doubt of them."""
        checked, sorter = [_checked(link, number) for number, link in enumerate(links, 1)], TopologicalSorter[Any]()
        if not 0 < len(checked) <= MAX_ARCS:
            raise WenziError(f"the lattice has {len(checked):,} arcs; give 1 to {MAX_ARCS:,}")
        for link in checked:
            sorter.add(link.end, link.start)
        try:
            numbers = {node: number for number, node in enumerate(sorter.static_order())}
        except CycleError as error:
            raise WenziError(f"the lattice has a cycle through node {error.args[1][0]}; remove an arc of it") from None
        starts, stops = {link.start for link in checked}, {link.end for link in checked}
        first, last = numbers[_only("start", ends[0], starts, stops)], numbers[_only("end", ends[1], stops, starts)]
        rows = ((numbers[start] - first, numbers[end] - first, heard, score) for start, end, heard, score in checked)
        kept, best = sorted(row for row in rows if row[0] >= 0 and row[1] <= last - first), {0: 0.0}
        for start, end, _, score in kept:
            best[end] = max(best.get(end, -math.inf), best.get(start, -math.inf) + score)
        if last == first or best.get(last - first, -math.inf) == -math.inf:
            raise WenziError("no path leads from the lattice's start to its end; check its arcs")
        return cls(kept, best[last - first])

    @classmethod
    def of_list(cls, hypotheses: Iterable[tuple[str | Sequence[str], float]]) -> "Heard":
        """The syllables of each of the N best, spaced or in a list, with its score."""
        links, nodes = list[Link](), dict[tuple[int, str], int]()  # hypotheses that begin alike share their nodes
        for number, (heard, score) in enumerate(hypotheses, 1):
            node = 0
            if not isinstance(score, Real) or not score < math.inf:
                raise WenziError(f"hypothesis {number} has a score that is no number; give a log probability")
            for syllable in heard.split() if isinstance(heard, str) else heard:
                if (node, syllable) not in nodes:
                    links.append(Link(node, nodes.setdefault((node, syllable), len(nodes) + 1), syllable))
                node = nodes[node, syllable]
            links += [Link(node, "end", "", float(score))] * (float(score) > -math.inf)
        if not any(link.end == "end" for link in links):
            raise WenziError("the list holds no hypothesis; give one")
        return cls.of_lattice(links, (0, "end"))

    @classmethod
    def of_posteriors(cls, matrix: ArrayLike, labels: Iterable[str]) -> "Heard":
        """From a network trained by CTC: a row for each frame, of probabilities, their logs, or logits.

        The blank is the label that is named so. A run of one label is one syllable.
        """
        labels = list(map(str, labels))
        logs = _log_posteriors(matrix, len(labels))
        blank = next((labels.index(each) for name in _BLANKS for each in labels if each.lower() == name), None)
        if blank is None:
            raise WenziError("no label is the blank; name it <blank>")
        best = np.argpartition(-logs, min(_LABELS, len(labels) - 1), axis=1)[:, :_LABELS].tolist()
        links, before = list[Link](), [blank]
        for frame, (row, likeliest) in enumerate(zip(logs, best, strict=True)):
            least = max(row[likeliest]) - _BEAM
            kept = [label for label in {*likeliest, blank} if row[label] > least]
            links += [
                Link((frame, old), (frame + 1, new), "" if new in (old, blank) else labels[new], float(row[new]))
                for old in before
                for new in kept
            ]
            before = kept
        return cls.of_lattice([*links, *(Link((len(logs), old), "end", "") for old in before)])


def _checked(fields: Sequence[Any], number: int) -> Link:
    link = Link(*fields)
    if not (isinstance(link.start, Hashable) and isinstance(link.end, Hashable) and isinstance(link.syllable, str)):
        raise WenziError(f"arc {number} is not two nodes and a syllable; give numbers or names, and a string")
    if not isinstance(link.score, Real) or not abs(link.score) < 1e30:
        raise WenziError(f"arc {number} has a score that is no finite number; give a log probability")
    return link


def _only(name: str, given: Hashable, own: set[Hashable], others: set[Hashable]) -> Hashable:
    if given is not None and given not in own:
        raise WenziError(f"the lattice's {name}, node {given}, has no arc; check its arcs")
    if given is None and len(loose := sorted(own - others, key=str)) > 1:
        raise WenziError(f"the lattice is broken, as both node {loose[0]} and node {loose[1]} {name} it; join them")
    return loose[0] if given is None else given


def _log_posteriors(matrix: ArrayLike, labels: int) -> Any:
    try:
        values = np.array(matrix, float, ndmin=2)
    except (ValueError, TypeError):
        raise WenziError("the posteriors are no matrix of numbers; give a row for each frame") from None
    values = values[0] if values.ndim == 3 and len(values) == 1 else values
    if values.ndim != 2 or values.shape[1] != labels or not 0 < len(values) <= MAX_FRAMES:
        shape = " by ".join(map(str, values.shape))
        raise WenziError(f"the posteriors are {shape}; give 1 to {MAX_FRAMES:,} frames by the {labels:,} labels")
    with np.errstate(all="ignore"):
        logs = np.log(values) if values.min() >= 0 and values.max() <= 1 + 1e-3 else values
        logs = logs - np.logaddexp.reduce(logs, axis=1, keepdims=True)
    if (broken := np.flatnonzero(~(logs < math.inf).all(axis=1))).size:
        raise WenziError(f"frame {broken[0] + 1} of the posteriors is not finite, or is all zero; check the recogniser")
    return logs
