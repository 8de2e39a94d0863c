"""What a speech recogniser gives, as one kind of graph, which `channel` then turns into arcs.

A lattice, an N-best list and a matrix of CTC posteriors each become such a graph. Scores are natural logarithms.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wenzi.core.errors import WenziError
from wenzi.core.limits import MAX_ARCS, MAX_FRAMES

_BLANK_NAMES = ("<blank>", "<blk>", "<pad>", "[pad]", "<eps>", "_", "-", "")
_LABELS_PER_FRAME = 5  # Keep this many labels at each frame, besides the blank,
_FRAME_BEAM = 9.0  # and only those within this score of the frame's best.
_MAX_SCORE = 1e30
_MAX_PROBABILITY = 1 + 1e-3  # This allows for rounding.
_END = "end"  # This is the last node of the graphs that are built here.


class Link(NamedTuple):
    """An arc of a recogniser's lattice."""

    start: Hashable
    end: Hashable
    syllable: str  # For silence, this is empty or a name such as sil or <s>.
    score: float = 0.0


class Heard(NamedTuple):
    """A graph of syllables. Its nodes are numbered from 0 at the start to the end, and each link leads upwards."""

    links: list[tuple[int, int, str, float]]  # These are sorted, and have the fields of a `Link`.
    best: float  # The score of the best path.

    @classmethod
    def of_lattice(cls, links: Iterable[Sequence[Any]], ends: tuple[Hashable, Hashable] = (None, None)) -> Heard:
        """From links with the fields of a `Link`. `ends` names the first and the last node, if they are in doubt."""
        checked = [_checked(link, number) for number, link in enumerate(links, 1)]
        if not 0 < len(checked) <= MAX_ARCS:
            raise WenziError(f"the lattice has {len(checked):,} arcs; give 1 to {MAX_ARCS:,}")
        ranks = _topological_ranks(checked)
        sources = {link.start for link in checked}
        targets = {link.end for link in checked}
        first = ranks[_terminal_node("start", ends[0], sources, targets)]
        last = ranks[_terminal_node("end", ends[1], targets, sources)]

        kept = sorted(
            (ranks[start] - first, ranks[end] - first, syllable, score)
            for start, end, syllable, score in checked
            if first <= ranks[start] and ranks[end] <= last
        )
        best_to = {0: 0.0}
        for start, end, _, score in kept:
            best_to[end] = max(best_to.get(end, -math.inf), best_to.get(start, -math.inf) + score)
        best = best_to.get(last - first, -math.inf)
        if last == first or best == -math.inf:
            raise WenziError("no path leads from the lattice's start to its end; check its arcs")
        return cls(kept, best)

    @classmethod
    def of_list(cls, hypotheses: Iterable[tuple[str | Sequence[str], float]]) -> Heard:
        """From the N best hypotheses. Each is its syllables, spaced or in a list, and its score."""
        links: list[Link] = []
        children: dict[tuple[int, str], int] = {}  # Hypotheses that begin alike share their nodes, as in a trie.
        for number, (heard, score) in enumerate(hypotheses, 1):
            if not isinstance(score, Real) or not score < math.inf:
                raise WenziError(f"hypothesis {number} has a score that is no number; give a log probability")
            syllables = heard.split() if isinstance(heard, str) else heard
            node = 0
            for syllable in syllables:
                if (node, syllable) not in children:
                    children[node, syllable] = len(children) + 1
                    links.append(Link(node, children[node, syllable], syllable))
                node = children[node, syllable]
            if float(score) > -math.inf:
                links.append(Link(node, _END, "", float(score)))
        if not any(link.end == _END for link in links):
            raise WenziError("the list holds no hypothesis; give one")
        return cls.of_lattice(links, (0, _END))

    @classmethod
    def of_posteriors(cls, matrix: ArrayLike, labels: Iterable[str]) -> Heard:
        """From a network trained by CTC: a row for each frame, of probabilities, their logs, or logits.

        The blank is the label that is named so. A run of one label is one syllable.
        """
        labels = list(map(str, labels))
        logs = _log_posteriors(matrix, len(labels))
        blank = _find_blank(labels)
        partitioned = np.argpartition(-logs, min(_LABELS_PER_FRAME, len(labels) - 1), axis=1)
        likeliest_by_frame = partitioned[:, :_LABELS_PER_FRAME].tolist()

        # A node is a number of frames, with the label of the last of them.
        links: list[Link] = []
        previous_labels = [blank]
        for frame, (scores, likeliest) in enumerate(zip(logs, likeliest_by_frame, strict=True)):
            threshold = max(scores[likeliest]) - _FRAME_BEAM
            kept = [label for label in {*likeliest, blank} if scores[label] > threshold]
            for previous in previous_labels:
                for label in kept:
                    syllable = "" if label in (previous, blank) else labels[label]
                    links.append(Link((frame, previous), (frame + 1, label), syllable, float(scores[label])))
            previous_labels = kept
        links += [Link((len(logs), previous), _END, "") for previous in previous_labels]
        return cls.of_lattice(links)


def _checked(fields: Sequence[Any], number: int) -> Link:
    link = Link(*fields)
    if not (isinstance(link.start, Hashable) and isinstance(link.end, Hashable) and isinstance(link.syllable, str)):
        raise WenziError(f"arc {number} is not two nodes and a syllable; give numbers or names, and a string")
    if not isinstance(link.score, Real) or not abs(link.score) < _MAX_SCORE:
        raise WenziError(f"arc {number} has a score that is no finite number; give a log probability")
    return link


def _topological_ranks(links: Iterable[Link]) -> dict[Hashable, int]:
    """A number for each node, such that every link leads to a higher one."""
    sorter = TopologicalSorter[Hashable]()
    for link in links:
        sorter.add(link.end, link.start)
    try:
        return {node: rank for rank, node in enumerate(sorter.static_order())}
    except CycleError as error:
        cycle = error.args[1]
        raise WenziError(f"the lattice has a cycle through node {cycle[0]}; remove an arc of it") from None


def _terminal_node(name: str, given: Hashable, candidates: set[Hashable], others: set[Hashable]) -> Hashable:
    """The start or the end of a lattice. It is the given node, or else the only candidate that is not in `others`."""
    if given is not None:
        if given not in candidates:
            raise WenziError(f"the lattice's {name}, node {given}, has no arc; check its arcs")
        return given
    loose = sorted(candidates - others, key=str)
    if len(loose) > 1:
        raise WenziError(f"the lattice is broken, as both node {loose[0]} and node {loose[1]} {name} it; join them")
    return loose[0]


def _find_blank(labels: Sequence[str]) -> int:
    lowered = [label.lower() for label in labels]
    for name in _BLANK_NAMES:
        if name in lowered:
            return lowered.index(name)
    raise WenziError("no label is the blank; name it <blank>")


def _log_posteriors(matrix: ArrayLike, labels: int) -> Any:
    """Check a matrix of probabilities, their logs or logits, and normalise each row to log probabilities."""
    try:
        values = np.array(matrix, float, ndmin=2)
    except (ValueError, TypeError):
        raise WenziError("the posteriors are no matrix of numbers; give a row for each frame") from None
    if values.ndim == 3 and len(values) == 1:  # This is a batch of one utterance.
        values = values[0]
    if values.ndim != 2 or values.shape[1] != labels or not 0 < len(values) <= MAX_FRAMES:
        shape = " by ".join(map(str, values.shape))
        raise WenziError(f"the posteriors are {shape}; give 1 to {MAX_FRAMES:,} frames by the {labels:,} labels")
    with np.errstate(all="ignore"):
        are_probabilities = values.min() >= 0 and values.max() <= _MAX_PROBABILITY
        logs = np.log(values) if are_probabilities else values
        logs = logs - np.logaddexp.reduce(logs, axis=1, keepdims=True)
    broken = np.flatnonzero(~(logs < math.inf).all(axis=1))
    if broken.size:
        raise WenziError(f"frame {broken[0] + 1} of the posteriors is not finite, or is all zero; check the recogniser")
    return logs
