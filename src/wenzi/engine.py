"""The public face of conversion."""

import os
from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from wenzi.core.errors import WenziError, at, needing
from wenzi.core.limits import MAX_CANDIDATES, MAX_ROW, NEURAL_MODELS, check_count, check_language
from wenzi.core.parallel import in_threads
from wenzi.pipeline.converter import BEAMS, Converter
from wenzi.pipeline.ranking import Ranked, rank
from wenzi.rescore.lines import Judge, rank_again
from wenzi.search.viterbi import Beam
from wenzi.session.hints import Adviser
from wenzi.user.guest import Guest
from wenzi.user.memory import Memory
from wenzi.user.settings import read_settings

if TYPE_CHECKING:
    from wenzi.channels.strokes.ink import Strokes
    from wenzi.pipeline.explaining import Explanation
    from wenzi.pipeline.handwriting import Reader
    from wenzi.session.session import Session

_BATCH_KEYS = 4000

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

    def as_json(self) -> dict[str, Any]:
        segments = [{"text": text, "keys": keys} for text, keys in self.segments]
        return {"text": self.text, "score": round(self.score, 4), "segments": segments}


class Engine:
    """Converts keys to text with the bundled model, or the one in the folder `model`. Threads may share an engine.

    The user's words and settings are those in `user_dir`, and sessions learn there. Without it, nothing is stored.
    Other keywords take the place of those settings.
    """

    def __init__(
        self, lang: str = "zh", model: Folder = None, beam: Beam | None = None, user_dir: Folder = None, **settings: Any
    ) -> None:
        check_language(lang)
        beam = beam or BEAMS[lang]
        if not (1 <= beam.size <= 2 * MAX_CANDIDATES and beam.width > 0):
            raise WenziError(f"a beam needs a size from 1 to {2 * MAX_CANDIDATES:,} and a width above 0")
        self.lang, beam = lang, Beam(int(beam.size), float(beam.width))
        model, user_dir = (None if folder is None else Path(folder).expanduser() for folder in (model, user_dir))
        self._converter = Converter(lang, model, read_settings(user_dir, settings), beam)
        self.settings, self._memory = self._converter.settings, Memory(self._converter, user_dir)
        self._judge, self._is_neural = self._load_judge()
        self._adviser = self._judge and Adviser(partial(rank_again, self._converter, self._judge))

    def _load_judge(self) -> tuple[Judge | None, bool]:
        """Any second pass, and whether it is a network."""
        if self.settings.neural:
            name = self.settings.neural_model or NEURAL_MODELS[self.lang]
            with needing("neural"):
                from wenzi.rescore.neural.rescorer import Rescorer
            return Rescorer(self._converter, os.path.expanduser(name)).judge, True  # noqa: PTH111
        if self._converter.reranker:
            from wenzi.rescore.structured.reranker import Reranker

            return partial(Reranker.of(self._converter.reranker).rank, self._converter), False
        return None, False

    def session(self, guest: bool = False) -> "Session":
        """For typing a key at a time, in one thread. A guest's picks count in its session alone, and are not stored."""
        from wenzi.languages.ja.session import JapaneseSession
        from wenzi.languages.zh.session import ChineseSession

        memory = Guest(self._converter, self._memory) if guest else self._memory
        return (JapaneseSession if self.lang == "ja" else ChineseSession)(self._converter, memory, self._adviser)

    def convert(self, keys: str, n: int = 5, context: str = "") -> list[Candidate]:
        """From one to `n` different conversions of `keys`, best first. `context` is the text before them."""
        return self._candidates([(keys, context)], n)[0]

    def explain(self, keys: str, n: int = 5, context: str = "") -> "Explanation":
        """Up to `n` conversions with their scores taken apart, and the likelier words of the lattice."""
        from wenzi.pipeline.explaining import explain

        self._memory.refresh()
        return explain(self._converter, (keys, context), check_count(n), self._memory.pinned(keys))

    def recognise(self, strokes: "Strokes", n: int = 10, context: str = "") -> list[Candidate]:
        """The characters that a drawing may be, best first. A stroke is a list of [x, y], at any scale, with y down."""
        return self.recognise_row([strokes], n, context)

    def recognise_row(self, row: Sequence["Strokes"], n: int = 10, context: str = "") -> list[Candidate]:
        """The texts that some drawn characters may be."""
        from wenzi.channels.strokes.ink import Ink

        if not (isinstance(row, Sized) and 0 < len(row) <= MAX_ROW):
            raise WenziError(f"a row is a list of 1 to {MAX_ROW} characters; give the strokes of each")
        inks = []
        for number, strokes in enumerate(row, 1):
            with at(f"character {number}") if len(row) > 1 else nullcontext():
                inks.append(Ink.of(strokes))
        found = self._reader.read(inks, check_count(n), context)
        return [Candidate("".join(words), score, tuple(Segment(word, "") for word in words)) for words, score in found]

    @cached_property
    def _reader(self) -> "Reader":
        from wenzi.pipeline.handwriting import Reader

        return Reader(self._converter)

    def convert_many(self, lines: Iterable[Line]) -> list[Candidate]:
        """The best conversion of each line, in order, found on all cores. A line is keys, or (keys, context)."""
        return [candidates[0] for candidates in self.rank_many(lines, n=1)]

    def rank_many(self, lines: Iterable[Line], n: int = 5) -> Iterator[list[Candidate]]:
        """What `convert` gives for each line, in order, found on all cores as the lines are read."""
        if isinstance(lines, str):
            raise TypeError("expected a list of lines, not one string")
        spread = map if self._is_neural else in_threads  # a network uses all cores by itself
        for batch in spread(lambda batch: self._candidates(batch, n), _batches(lines, n)):
            yield from batch

    def _candidates(self, lines: Sequence[tuple[str, str]], n: int) -> list[list[Candidate]]:
        self._memory.refresh()
        n, converter = check_count(n), self._converter
        found = rank_again(converter, self._judge, lines, n) if self._judge else rank(converter, lines, n)
        return [self._listed(keys, ranked)[:n] for (keys, _), ranked in zip(lines, found, strict=True)]

    def _listed(self, keys: str, ranked: list[Ranked]) -> list[Candidate]:
        """The last pick for the keys goes first. Texts that another script writes alike are one."""
        pin, listed = self._memory.pinned(keys), dict[str, Candidate]()
        for cost, _, pieces, _ in ranked:
            texts = self._converter.script.write([piece.text for piece in pieces])
            segments = tuple(map(Segment, texts, [piece.keys for piece in pieces]))
            if pin and not listed and pin.text != "".join(texts):
                listed[pin.text] = Candidate(pin.text, -cost, (Segment(pin.text, keys),))
            listed.setdefault(text := "".join(texts), Candidate(text, -cost, segments))
        return list(listed.values())


def _batches(lines: Iterable[Line], n: int) -> Iterator[list[tuple[str, str]]]:
    """Each takes about as long, whatever `n` is."""
    batch, size = [], 0
    for line in lines:
        batch.append((line, "") if isinstance(line, str) else line)
        size += (len(batch[-1][0]) + 1) * (1 + n // 10)
        if size >= _BATCH_KEYS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
