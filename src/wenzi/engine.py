"""The public face of conversion."""

import math
import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from wenzi import bundle
from wenzi.channels.pinyin import PinyinChannel
from wenzi.context import Histories
from wenzi.decoder import Batch, decode
from wenzi.errors import WenziError
from wenzi.limits import MAX_CANDIDATES, check_keys, check_language
from wenzi.parallel import in_threads
from wenzi.search.astar import Step
from wenzi.search.viterbi import Beam

_MAX_HYPOTHESES = 100_000  # a beam is widened for a long list only up to this many in a line
_BATCH_KEYS = 4000

Line = str | tuple[str, str]  # keys, or keys and the text before them


class Segment(NamedTuple):
    """One word of a candidate, and the keys that it stands for."""

    text: str
    keys: str


@dataclass(frozen=True, slots=True)
class Candidate:
    """One conversion. Its score is log10 P(text, keys | context)."""

    text: str
    score: float
    segments: tuple[Segment, ...]


class Engine:
    """Converts keys to text with the bundled model, or the one in the folder `model`. Threads may share an engine."""

    def __init__(self, lang: str = "zh", model: str | PathLike[str] | None = None, beam: Beam = Beam()) -> None:  # noqa: B008
        if not (1 <= beam.size <= 2 * MAX_CANDIDATES and beam.width > 0):
            raise WenziError(f"a beam needs a size from 1 to {2 * MAX_CANDIDATES:,} and a width above 0")
        self.lang = check_language(lang)
        self._beam = Beam(int(beam.size), float(beam.width))
        loaded = bundle.load(bundle.BUNDLED / lang if model is None else Path(model), lang)
        self._model, self._lexicon = loaded.language_model, loaded.lexicon
        self._channel = PinyinChannel(self._lexicon.sounds)
        self._histories = Histories(self._model)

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
        found = self._search(lines, n, self._beam) if n <= self._beam.size else [[] for _ in lines]
        for number, line in enumerate(lines):
            if len(found[number]) < n:  # the beam is too narrow for so long a list
                size = max(self._beam.size, min(self._beam.size + n, _MAX_HYPOTHESES // (len(line[0]) + 1)))
                [found[number]] = self._search([line], n, Beam(size, math.inf))
        return found

    def _search(self, lines: Sequence[tuple[str, str]], n: int, beam: Beam) -> list[list[Candidate]]:
        keys = [self._channel.read(check_keys(typed)) for typed, _ in lines]
        batch = Batch(*self._channel.arcs(keys), self._histories.before([context for _, context in lines]))
        paths, steps = decode(self._model.trie, self._lexicon.readings, self._lexicon.entries, batch, beam, int(n))
        found: list[list[Candidate]] = [[] for _ in lines]
        start = 0
        for line, cost, stop in paths:
            found[line].append(self._candidate(keys[line].typed, steps[start : stop - 1], cost))
            start = stop
        return found

    def _candidate(self, typed: str, steps: list[Step], cost: float) -> Candidate:
        text, bounds = self._lexicon.text, self._lexicon.entries.text_bounds.data
        segments = [
            Segment(text[bounds[entry] : bounds[entry + 1]] or typed[start:end], typed[start:end])
            for start, end, entry in steps
        ]
        return Candidate("".join([segment.text for segment in segments]), -cost, tuple(segments))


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
