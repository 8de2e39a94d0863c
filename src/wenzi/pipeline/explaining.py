"""A view of some candidates that shows why each has its score, and which words the search weighed."""

from collections.abc import Sequence
from dataclasses import dataclass

from wenzi.pipeline.candidates import Candidate
from wenzi.pipeline.nbest import CHANNEL, DECODER_SCORES, HISTORY, LAST_PICK, TONES, USER, Line
from wenzi.pipeline.pipeline import Pipeline

_LATTICE_PATHS = 30  # The words of so many paths are shown as the lattice.
_TYPING, _LEARNING = (CHANNEL, TONES), (USER, HISTORY, LAST_PICK)


@dataclass(frozen=True)
class Edge:
    """A word for keys[start:end]."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class ExplainedCandidate:
    """The score is the sum of `scores`, which the three terms before it sum up in groups.

    A candidate that no search found, such as a date, has no scores, and None for its terms.
    """

    text: str
    score: float | None
    typing: float | None  # This is P(keys | sounds).
    language: float | None  # This is P(text, sounds | context), by the language model and the rescorers.
    learning: float | None  # This is what the user's words, history and picks change.
    scores: dict[str, float]
    path: list[Edge]


@dataclass(frozen=True)
class Explanation:
    keys: str
    candidates: list[ExplainedCandidate]
    lattice: list[Edge]  # They come in the order of the best path through each.


def explain(pipeline: Pipeline, line: Line, candidates: Sequence[Candidate]) -> Explanation:
    """The candidates keep their order. One that was found beside the N-best list gets the scores of its twin there."""
    [paths] = pipeline.without_slow().find_paths([line], _LATTICE_PATHS)
    searched = [Candidate.of(path, pipeline.script) for path in paths]
    by_text = {candidate.text: candidate for candidate in reversed(searched)}
    explained = [_explained(candidate, by_text.get(candidate.text), line[0]) for candidate in candidates]
    edges = (edge for path in [*(each.path for each in explained), *map(_edges, searched)] for edge in path)
    return Explanation(line[0], explained, list(dict.fromkeys(edges)))


def _explained(candidate: Candidate, twin: Candidate | None, keys: str) -> ExplainedCandidate:
    score, scores, edges = candidate.score, dict(candidate.path.scores), _edges(candidate)
    if CHANNEL not in scores:
        edges = [Edge(candidate.text, 0, len(keys))]  # Its words may be keyed by another spelling of the line.
    if twin and not scores.keys() >= DECODER_SCORES:
        if LAST_PICK in scores:
            scores = twin.path.scores | {LAST_PICK: score - twin.score}
        else:
            score, scores = twin.score, dict(twin.path.scores)
        edges = _edges(twin)
    if not scores:
        return ExplainedCandidate(candidate.text, None, None, None, None, scores, edges)
    typing = sum(scores.get(name, 0.0) for name in _TYPING)
    learning = sum(scores.get(name, 0.0) for name in _LEARNING)
    language = sum((value for name, value in scores.items() if name not in (*_TYPING, *_LEARNING)), 0.0)
    return ExplainedCandidate(candidate.text, score, typing, language, learning, scores, edges)


def _edges(candidate: Candidate) -> list[Edge]:
    steps = zip(candidate.texts, candidate.path.steps, strict=True)
    return [Edge(text, start, end) for text, (start, end, _) in steps]
