"""What a rescorer is, and how the pipeline applies one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from wenzi.pipeline.nbest import USER, NBest, Path, best_first
from wenzi.search.viterbi import Beam

_MOST_TRADED = 1.0  # Only a word that the model finds rare gains more than this by being the user's.


class Depth(NamedTuple):
    """How long a list is wanted: up to `n` paths within `margin` of the best, found with at least this beam."""

    n: int = 8
    margin: float = 1.5
    beam: Beam = Beam(1, 0.0)

    @classmethod
    def covering(cls, depths: Iterable[Depth]) -> Depth:
        sizes, margins, beams = zip(*depths, strict=True)
        return cls(max(sizes), max(margins), Beam(*map(max, zip(*beams, strict=True))))


class Rescorer(Protocol):
    """Adds one score to each path of a list. It never searches, and threads may share it."""

    name: str  # Its score has this name.
    depth: Depth
    is_slow: bool  # A session gives a slow one a deadline, and shows a late answer only as a hint.

    def score(self, lists: Sequence[NBest]) -> Sequence[Sequence[float]]:
        """For each path of each list, the log10 term to add to its score. Each list has two paths or more."""


def rescore(rescorer: Rescorer, lists: Sequence[NBest]) -> None:
    """Add the rescorer's score to every path, and sort the lists again."""
    shortlists = [nbest._replace(paths=_shortlist(nbest.paths, rescorer.depth)) for nbest in lists]
    contested = [nbest for nbest in shortlists if len(nbest.paths) > 1]
    values: dict[Path, float] = {}
    for nbest, scores in zip(contested, rescorer.score(contested) if contested else [], strict=True):
        values.update(zip(nbest.paths, scores, strict=True))

    for nbest, shortlist in zip(lists, shortlists, strict=True):
        # A path that the rescorer did not see keeps its distance from the path that was best.
        usual = values.get(shortlist.paths[0], 0.0) if shortlist.paths else 0.0
        for path in nbest.paths:
            path.add_score(rescorer.name, float(values.get(path, usual)))
        nbest.paths[:] = best_first(nbest.paths)


def _shortlist(paths: Sequence[Path], depth: Depth) -> list[Path]:
    """The best contenders. A rescorer knows nothing of the user's words, so it may not trade rare ones away."""
    contenders = [path for path in paths if path.is_contender]
    if not contenders:
        return []
    least_score = contenders[0].score - depth.margin
    least_user_score = contenders[0].scores[USER] - _MOST_TRADED
    close = [path for path in contenders if path.score >= least_score and path.scores[USER] >= least_user_score]
    return close[: depth.n]
