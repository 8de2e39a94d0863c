"""The public face of conversion."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import nullcontext
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wenzi.core.errors import WenziError, at
from wenzi.core.limits import MAX_CANDIDATES, MAX_ROW, check_count
from wenzi.core.parallel import in_threads
from wenzi.languages import check_settings, get_language
from wenzi.models import bundle
from wenzi.pipeline.candidates import Candidate
from wenzi.pipeline.explaining import Explanation, explain
from wenzi.pipeline.nbest import Line
from wenzi.pipeline.pipeline import Pipeline
from wenzi.rescore import RESCORERS
from wenzi.search.viterbi import Beam
from wenzi.session.hints import BackgroundRescorer
from wenzi.session.session import Session
from wenzi.user.settings import read_settings

if TYPE_CHECKING:
    from wenzi.channels.strokes.ink import Strokes
    from wenzi.pipeline.handwriting import Handwriting

_BATCH_KEYS = 4000

Folder = str | PathLike[str] | None


class Engine:
    """Converts keys to text with the bundled model, or the one in the folder `model`. Threads may share an engine.

    The user's words and settings are those in `user_dir`, and sessions learn there. Without it, nothing is stored.
    Other keywords take the place of those settings.
    """

    def __init__(
        self, lang: str = "zh", model: Folder = None, beam: Beam | None = None, user_dir: Folder = None, **settings: Any
    ) -> None:
        language = get_language(lang)
        model, user_dir = (None if folder is None else Path(folder).expanduser() for folder in (model, user_dir))
        beam = _checked(beam or language.beam)
        self.lang, self.settings = lang, read_settings(user_dir, settings, check_settings)
        self.pipeline = Pipeline(language, bundle.load(model, lang), self.settings, beam, user_dir, RESCORERS)
        self._background = BackgroundRescorer(self.pipeline) if self.pipeline.is_slow else None

    def session(self, guest: bool = False) -> Session:
        """For typing a key at a time, in one thread. A guest's picks count in its session alone, and are not stored."""
        session: Session = self.pipeline.language.make_session(self.pipeline.for_session(guest), self._background)
        return session

    def convert(self, keys: str, n: int = 5, context: str = "") -> list[Candidate]:
        """From one to `n` different conversions of `keys`, best first. `context` is the text before them."""
        return self._convert([(keys, context)], n)[0]

    def explain(self, keys: str, n: int = 5, context: str = "") -> Explanation:
        """What `convert` gives, with each score taken apart, and the likelier words of the lattice."""
        return explain(self.pipeline, (keys, context), self.convert(keys, n, context))

    def convert_many(self, lines: Iterable[str | Line]) -> list[Candidate]:
        """The best conversion of each line, in order, found on all cores. A line is keys, or (keys, context)."""
        return [candidates[0] for candidates in self.rank_many(lines, n=1)]

    def rank_many(self, lines: Iterable[str | Line], n: int = 5) -> Iterator[list[Candidate]]:
        """What `convert` gives for each line, in order, found on all cores as the lines are read."""
        if isinstance(lines, str):
            raise TypeError("expected a list of lines, not one string")
        spread = map if self.settings.is_neural(self.lang) else in_threads  # A network uses all cores by itself.
        for batch in spread(lambda batch: self._convert(batch, n), _batches(lines, check_count(n))):
            yield from batch

    def recognise(self, strokes: Strokes, n: int = 10, context: str = "") -> list[Candidate]:
        """The characters that a drawing may be, best first. A stroke is a list of [x, y], at any scale, with y down."""
        return self.recognise_row([strokes], n, context)

    def recognise_row(self, row: Sequence[Strokes], n: int = 10, context: str = "") -> list[Candidate]:
        """The texts that some drawn characters may be."""
        from wenzi.channels.strokes.ink import Ink

        if not (isinstance(row, Sized) and 0 < len(row) <= MAX_ROW):
            raise WenziError(f"a row is a list of 1 to {MAX_ROW} characters; give the strokes of each")
        inks = []
        for number, strokes in enumerate(row, 1):
            with at(f"character {number}") if len(row) > 1 else nullcontext():
                inks.append(Ink.of(strokes))
        self.pipeline.memory.refresh()
        return self._handwriting.read(inks, check_count(n), context)

    @cached_property
    def _handwriting(self) -> Handwriting:
        from wenzi.pipeline.handwriting import Handwriting

        return Handwriting(self.pipeline)

    def _convert(self, lines: Sequence[Line], n: int) -> list[list[Candidate]]:
        self.pipeline.memory.refresh()
        return self.pipeline.convert(lines, check_count(n))


def _checked(beam: Beam) -> Beam:
    if not (1 <= beam.size <= 2 * MAX_CANDIDATES and beam.width > 0):
        raise WenziError(f"a beam needs a size from 1 to {2 * MAX_CANDIDATES:,} and a width above 0")
    return Beam(int(beam.size), float(beam.width))


def _batches(lines: Iterable[str | Line], n: int) -> Iterator[list[Line]]:
    """Each takes about as long, whatever `n` is."""
    batch, size = [], 0
    for line in lines:
        keys, context = (line, "") if isinstance(line, str) else line
        batch.append((keys, context))
        size += (len(keys) + 1) * (1 + n // 10)
        if size >= _BATCH_KEYS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
