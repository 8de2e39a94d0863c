"""The last stage begins here: paths become candidates in the user's script."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import pairwise
from typing import Any, NamedTuple, Self

from wenzi.pipeline.nbest import LAST_PICK, LATE, Path, Word
from wenzi.text.script import Script


class CandidateSource(Enum):
    """Where a candidate comes from, which decides what is learned when it is picked."""

    SEARCH = auto()  # Its words are learned.
    LAST_PICK = auto()  # The user picked it for the same keys before. It is learned as one word.
    SPELLING = auto()  # It spells out the keys, as katakana does. It is learned as one word.
    TABLE = auto()  # It was looked up, as a symbol or a phrase is. It has no reading, so only the pick is learned.
    EMOJI = auto()  # It is learned in the same way. Some fields take no emoji.
    GENERATED = auto()  # It is a date, a number, a prediction or the like. Its text is never learned.


class Segment(NamedTuple):
    """One word of a candidate, and the keys that it stands for."""

    text: str
    keys: str


@dataclass(slots=True, unsafe_hash=True)
class Candidate:
    """One conversion, as it is shown. Its score is log10 P(text, keys | context), with what the user has taught."""

    text: str
    score: float
    texts: Sequence[str] = field(compare=False, repr=False)  # There is one for each word.
    path: Path = field(compare=False, repr=False)
    source: CandidateSource = field(default=CandidateSource.SEARCH, compare=False, repr=False)
    note: str = field(default="", compare=False, repr=False)  # It is shown beside the text, as pinyin may be.
    form: str = field(default="", compare=False, repr=False)  # See `Extra.form`.

    @classmethod
    def of(cls, path: Path, script: Script, source: CandidateSource = CandidateSource.SEARCH) -> Self:
        texts = script.shown(path.texts)
        return cls("".join(texts), path.score, texts, path, source)

    @classmethod
    def of_text(cls, text: str, keys: str, script: Script, source: CandidateSource) -> Self:
        """One word that no search found, given as the language model would write it."""
        return cls.of(Path.of([Word(script.write([text])[0] if script.is_native else text, keys)]), script, source)

    @property
    def segments(self) -> tuple[Segment, ...]:
        keys = (self.path.keys[start:end] for start, end, _ in self.path.steps)
        return tuple(map(Segment, self.texts, keys))

    @property
    def length(self) -> int:
        """How many keys it stands for."""
        return self.path.length

    def as_json(self) -> dict[str, Any]:
        segments = [{"text": text, "keys": keys} for text, keys in self.segments]
        return {"text": self.text, "score": round(self.score, 4), "segments": segments, **self.as_note()}

    def as_note(self) -> dict[str, str]:
        """Few candidates have a note, so JSON has the field only for those."""
        return {"note": self.note} if self.note else {}


def written_forms(path: Path, script: Script) -> list[Candidate]:
    """The usual form first. A lone character is offered in all its forms, as 发 is in 發 and 髮."""
    usual = Candidate.of(path, script)
    if not script.is_rewritten or len(path.texts) != 1:
        return [usual]
    return [usual, *(replace(usual, text=form, texts=[form]) for form in script.forms(path.texts[0]))]


def make_candidates(paths: Iterable[Path], script: Script, last_pick: Candidate | None = None) -> list[Candidate]:
    """Each text is listed once, and any pick that wins outright goes first."""
    by_text: dict[str, Candidate] = {}
    for path in paths:
        for candidate in written_forms(path, script):
            by_text.setdefault(candidate.text, candidate)
    candidates = list(by_text.values())
    if last_pick is None:
        return candidates
    found = by_text.pop(last_pick.text, last_pick)
    return [_lifted(found, candidates[0].score), *by_text.values()]


def score_in_order(candidates: Sequence[Candidate]) -> None:
    """Make the scores of a list fall. One that no search found gets the score of the candidate before it."""
    if not candidates[0].path.scores:
        candidates[0].score = next((each.score for each in candidates if each.path.scores), 0.0)
    for before, candidate in pairwise(candidates):
        if not candidate.path.scores:
            candidate.score = before.score
        elif candidate.score > before.score:
            held_back = candidate.path.scores.get(LATE, 0.0) + before.score - candidate.score
            candidate.path = replace(candidate.path, scores=candidate.path.scores | {LATE: held_back})
            candidate.score = candidate.path.score = before.score


def _lifted(pick: Candidate, score: float) -> Candidate:
    path = replace(pick.path, scores=dict(pick.path.scores))
    path.move_to(LAST_PICK, score)
    return replace(pick, score=score, path=path, source=CandidateSource.LAST_PICK)
