"""The public face of conversion."""

import math
import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from wenzi.converter import Converter
from wenzi.decoder import decode, new_search, no_spans
from wenzi.errors import WenziError
from wenzi.lexicon.dictionary import Dictionary
from wenzi.limits import MAX_CANDIDATES, check_keys, check_language
from wenzi.parallel import in_threads
from wenzi.search.astar import Step, Wanted
from wenzi.search.viterbi import Beam
from wenzi.settings import read_settings
from wenzi.user.memory import Memory

if TYPE_CHECKING:
    from wenzi.session.session import Session

_MAX_HYPOTHESES = 100_000  # a beam is widened for a long list only up to this many in a line
_NEEDED = 1.0  # a correction is, if it costs the best path less than this
_BATCH_KEYS = 4000
_USUAL_BEAM = Beam()

Line = str | tuple[str, str]  # keys, or keys and the text before them
Folder = str | PathLike[str] | None


class Segment(NamedTuple):
    """One word of a candidate, and the keys that it stands for."""

    text: str
    keys: str


@dataclass(frozen=True, slots=True)
class Candidate:
    """One conversion. Its score is log10 P(text, keys | context), with what the user has taught."""

    text: str
    score: float
    segments: tuple[Segment, ...]


class Engine:
    """Converts keys to text with the bundled model, or the one in the folder `model`. Threads may share an engine.

    The user's words and settings are those in `user_dir`, and sessions learn there. Without it, nothing is stored.
    Other keywords take the place of those settings.
    """

    def __init__(
        self, lang: str = "zh", model: Folder = None, beam: Beam = _USUAL_BEAM, user_dir: Folder = None, **settings: Any
    ) -> None:
        if not (1 <= beam.size <= 2 * MAX_CANDIDATES and beam.width > 0):
            raise WenziError(f"a beam needs a size from 1 to {2 * MAX_CANDIDATES:,} and a width above 0")
        self.lang, self._beam = check_language(lang), Beam(int(beam.size), float(beam.width))
        model, user_dir = (None if folder is None else Path(folder).expanduser() for folder in (model, user_dir))
        self._converter = Converter(lang, model, read_settings(user_dir, settings), self._beam)
        self._memory = Memory(self._converter, user_dir)

    def session(self) -> "Session":
        """For typing a key at a time, in one thread."""
        from wenzi.session.session import Session

        return Session(self._converter, self._memory)

    def convert(self, keys: str, n: int = 5, context: str = "") -> list[Candidate]:
        """From one to `n` different conversions of `keys`, best first. `context` is the text before them."""
        return self._candidates([(keys, context)], n)[0]

    def convert_many(self, lines: Iterable[Line]) -> list[Candidate]:
        """The best conversion of each line, in order, found on all cores. A line is keys, or (keys, context)."""
        return [candidates[0] for candidates in self.rank_many(lines, n=1)]

    def rank_many(self, lines: Iterable[Line], n: int = 5) -> Iterator[list[Candidate]]:
        """What `convert` gives for each line, in order, found on all cores as the lines are read."""
        if isinstance(lines, str):
            raise TypeError("expected a list of lines, not one string")
        for batch in in_threads(lambda batch: self._candidates(batch, n), _batches(lines)):
            yield from batch

    def _candidates(self, lines: Sequence[tuple[str, str]], n: int) -> list[list[Candidate]]:
        if not 1 <= operator.index(n) <= MAX_CANDIDATES:
            raise WenziError(f"cannot give {n:,} candidates; ask for 1 to {MAX_CANDIDATES:,}")
        self._memory.refresh()
        found = self._search(lines, min(n, self._beam.size), self._beam)
        for number, line in enumerate(lines):
            if len(found[number]) < n:  # the beam is too narrow for so long a list
                size = max(self._beam.size, min(self._beam.size + 2 * n, _MAX_HYPOTHESES // (len(line[0]) + 1)))
                more = found[number] + self._search([line], n, Beam(size, math.inf), literal=True)[0]
                found[number] = _distinct(sorted(more, key=lambda candidate: -candidate.score))[:n]
            if pin := self._memory.pinned(line[0]):
                found[number] = self._with_first(pin.text, line[0], found[number])[:n]
        return found

    def _search(
        self, lines: Sequence[tuple[str, str]], n: int, beam: Beam, literal: bool = False
    ) -> list[list[Candidate]]:
        """A literal search makes only the corrections that are needed, so that others crowd out no rare word."""
        converter, dictionary, trie = self._converter, self._converter.dictionary, self._converter.model.trie
        keys = [converter.channel.read(check_keys(typed)) for typed, _ in lines]
        batch = converter.batch(keys, converter.histories([context for _, context in lines]))
        if literal:
            batch.arcs["cost"][~batch.arcs["exact"] & (batch.arcs["detour"] + batch.arcs["slack"] > _NEEDED)] = math.inf
        search = new_search(trie, int(batch.arcs["end"].max()) + 1, beam)
        paths, steps, _ = decode(trie, dictionary.words, batch, search, no_spans(), 0, Wanted(int(n)))
        found: list[list[Candidate]] = [[] for _ in lines]
        start = 0
        for line, cost, stop in paths:
            found[line].append(self._candidate(dictionary, keys[line].typed, steps[start:stop], cost))
            start = stop
        return found if n == 1 else list(map(_distinct, found))  # two texts may be written alike in another script

    def _candidate(self, dictionary: Dictionary, typed: str, steps: list[Step], cost: float) -> Candidate:
        keys = [typed[start:end] for start, end, _ in steps]
        texts = self._converter.script.write(
            [dictionary.text(step[2]) or each for step, each in zip(steps, keys, strict=True)]
        )
        return Candidate("".join(texts), -cost, tuple(map(Segment, texts, keys)))

    def _with_first(self, pick: str, keys: str, candidates: list[Candidate]) -> list[Candidate]:
        [text] = self._converter.script.write([pick])
        first = Candidate(text, candidates[0].score, (Segment(text, keys),))
        return (
            candidates if candidates[0].text == text else [first, *(each for each in candidates if each.text != text)]
        )


def _distinct(candidates: list[Candidate]) -> list[Candidate]:
    firsts: dict[str, Candidate] = {}
    return [each for each in candidates if firsts.setdefault(each.text, each) is each]


def _batches(lines: Iterable[Line]) -> Iterator[list[tuple[str, str]]]:
    batch, size = [], 0
    for line in lines:
        batch.append((line, "") if isinstance(line, str) else line)
        size += len(batch[-1][0]) + 1
        if size >= _BATCH_KEYS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
