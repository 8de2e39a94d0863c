"""The stages of conversion, in order. Every interface comes through here."""

import math
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from pathlib import Path as Folder
from typing import Self

import numpy as np

from wenzi.core.limits import check_keys
from wenzi.models.bundle import Bundle
from wenzi.pipeline.candidates import Candidate, CandidateSource, make_candidates
from wenzi.pipeline.context import ContextReader, Contexts
from wenzi.pipeline.deadline import WithDeadline
from wenzi.pipeline.decoder import Decoder, Input, Scorers
from wenzi.pipeline.language import Language
from wenzi.pipeline.nbest import SHORT_LIST, Line, NBest, Path, Word, best_first, with_leaders_first
from wenzi.pipeline.parts import cut_into_parts, find_in_parts
from wenzi.pipeline.rescoring import Depth, Rescorer, rescore
from wenzi.pipeline.sensitive import read_sensitive_words
from wenzi.search.astar import NBestOptions
from wenzi.search.viterbi import Beam
from wenzi.user.guest import Guest
from wenzi.user.memory import Memory
from wenzi.user.pins import Pin
from wenzi.user.settings import Settings

# Stopping in the middle of a clause costs more the longer the line is, up to a limit.
_OPEN_COST, _OPEN_COST_PER_SOUND, _MOST_OPEN_COST = 0.2, 0.2, 1.3
_CARE = 0.4  # See `Batch.care`.
_FEW_KEYS = 16  # For so few keys, a second search costs little.
_MAX_HYPOTHESES = 100_000  # A beam is widened for a long list only up to this many in a line.
_NEEDED_CORRECTION = 1.0  # A widened search keeps only the corrections within this cost of the best path.

RescorerFactory = Callable[["Pipeline"], Rescorer | None]  # It gives None if the model or the settings leave it off.


class Pipeline:
    """Channel, decoder, rescorers, candidates. Threads may share it."""

    def __init__(
        self,
        language: Language,
        model: Bundle,
        settings: Settings,
        beam: Beam | None = None,
        user_dir: Folder | None = None,
        rescorers: Iterable[RescorerFactory] = (),
    ) -> None:
        self.language, self.settings, self._beam = language, settings, beam or language.beam
        self.model = model._replace(table={})  # The lexicon's file need not stay in memory once it is unfolded.
        self.sensitive = read_sensitive_words(language.sensitive_words)
        self.stock = model.dictionary(self.sensitive.costs)  # This has none of the user's words.
        self.channel = language.make_channel(self.stock, settings)
        self.script = language.script(settings)
        self.memory = Memory(self.stock, self.channel, self.script, language.learning, user_dir)
        self.context_reader = ContextReader(model.language_model, self.script, language.letters, self.sensitive)
        self._scorers = Scorers(model.language_model.trie, model.vectors)
        self._use(filter(None, (make(self) for make in rescorers)))

    def for_session(self, is_guest: bool) -> Self:
        """The same pipeline with a deadline for its slow rescorers. A guest gets a memory that stores nothing."""
        hurried = copy(self)
        hurried._use(WithDeadline(rescorer) if rescorer.is_slow else rescorer for rescorer in self.rescorers)
        if is_guest:
            hurried.memory = Guest(self.memory)
        return hurried

    def without_slow(self) -> Self:
        """The same pipeline with only its quick rescorers."""
        quick = copy(self)
        quick._use(each for each in self.rescorers if not (each.is_slow or isinstance(each, WithDeadline)))
        return quick

    def convert(self, lines: Sequence[Line], n: int) -> list[list[Candidate]]:
        """From one to `n` candidates for each line, best first."""
        found = zip(lines, self.find_paths(lines, n), strict=True)
        return [make_candidates(paths, self.script, self.last_pick(*line))[:n] for line, paths in found]

    def find_paths(self, lines: Sequence[Line], n: int) -> list[list[Path]]:
        """All the stages but the last."""
        if not self.is_slow:
            return self._find_whole(lines, n)
        parts = [cut_into_parts(self.channel, keys) for keys, _ in lines]
        whole = iter(self._find_whole([line for line, own in zip(lines, parts, strict=True) if len(own) == 1], n))

        def find_one(line: Line) -> list[Path]:
            return self._find_whole([line], n)[0]

        return [
            next(whole) if len(own) == 1 else find_in_parts(find_one, own, context, n)
            for own, (_, context) in zip(parts, lines, strict=True)
        ]

    def read_keys(self, lines: Sequence[str]) -> Input:
        """The first stage, for a keyboard. Speech and handwriting have channels of their own."""
        read = [self.channel.read(check_keys(keys)) for keys in lines]
        sounds = (len(line.symbols) / self.channel.keys_per_sound for line in read)
        open_costs = [min(_OPEN_COST + _OPEN_COST_PER_SOUND * count, _MOST_OPEN_COST) for count in sounds]
        return Input([line.typed for line in read], *self.channel.arcs(read), np.array(open_costs), _CARE)

    def new_decoder(self, depth: Depth | None = None, is_incremental: bool = False) -> Decoder:
        return Decoder(self._scorers, self.memory.dictionary, (depth or self.depth).beam, is_incremental)

    def run(
        self,
        decoder: Decoder,
        given: Input,
        contexts: Contexts,
        n: int,
        margin: float = math.inf,
        depth: Depth | None = None,
    ) -> list[NBest]:
        """The middle stages: decode and rescore. Each list has its contenders, and up to `n` paths within `margin`."""
        return self._rescored(self._decode(decoder, given, contexts, n, margin, depth or self.depth))

    def pinned(self, keys: str, context: str) -> Pin | None:
        """What the user last picked for the same keys in the same context, or with none."""
        return self.memory.pinned(keys, context, self.context_reader.lead_of)

    def last_pick(self, keys: str, context: str) -> Candidate | None:
        """That pick, as a candidate."""
        pin = self.pinned(keys, context)
        if pin is None:
            return None
        path = Path.of([Word(self.script.read(pin.text), keys)])
        return Candidate(pin.text, 0.0, [pin.text], path, CandidateSource.LAST_PICK)

    def _use(self, rescorers: Iterable[Rescorer]) -> None:
        self.rescorers = list(rescorers)
        self.is_slow = any(rescorer.is_slow for rescorer in self.rescorers)
        self.depth = Depth.covering(
            [self.language.contenders._replace(beam=self._beam), *(rescorer.depth for rescorer in self.rescorers)]
        )

    def _decode(
        self, decoder: Decoder, given: Input, contexts: Contexts, n: int, margin: float, depth: Depth
    ) -> list[NBest]:
        kept = max(n, depth.n) if self.rescorers else n  # With no rescorer left, the other contenders have lost.
        options = NBestOptions(n, margin, depth.n, depth.margin)
        return decoder.decode(self.memory.dictionary, given, contexts, options, kept, self.memory.history)

    def _rescored(self, lists: list[NBest]) -> list[NBest]:
        for rescorer in self.rescorers:
            rescore(rescorer, lists)
        return lists

    def _find_whole(self, lines: Sequence[Line], n: int) -> list[list[Path]]:
        if not lines:
            return []
        given = self.read_keys([keys for keys, _ in lines])
        contexts = self.context_reader.read([context for _, context in lines])
        size = 1 if n == 1 else max(SHORT_LIST, min(n, self.depth.beam.size))
        lists = self._decode(self.new_decoder(), given, contexts, size, math.inf, self.depth)
        if n == 1 and not self.rescorers:
            return [nbest.paths for nbest in lists]
        for (keys, _), nbest in zip(lines, lists, strict=True):
            if self._needs_wider_beam(nbest.paths, keys, n):
                self._lengthen(nbest, keys, n)
        return [with_leaders_first(nbest.paths)[:n] for nbest in self._rescored(lists)]

    def _needs_wider_beam(self, paths: Sequence[Path], keys: str, n: int) -> bool:
        """Whether a list is too short, or is a long list for a few keys and ends in scraps from outside the beam."""
        if len(paths) < n:
            return True
        ends_outside = paths[-1].score < paths[0].score - self.depth.beam.width
        return ends_outside and n > SHORT_LIST and len(keys) <= _FEW_KEYS

    def _lengthen(self, nbest: NBest, keys: str, n: int) -> None:
        """Search again with a wider beam. It leaves out needless corrections, which would crowd out rare words."""
        given = self.read_keys([keys])
        arcs, size = given.arcs, self.depth.beam.size
        arcs["cost"][~arcs["exact"] & (arcs["detour"] + arcs["slack"] > _NEEDED_CORRECTION)] = math.inf
        wide = Beam(max(size, min(size + 2 * n, _MAX_HYPOTHESES // (len(keys) + 1))), math.inf)
        contexts = self.context_reader.read([nbest.context])
        decoder = self.new_decoder(Depth(beam=wide))
        options = NBestOptions(n, rescore_n=0)
        [more] = decoder.decode(decoder.dictionary, given, contexts, options, n, self.memory.history)
        known = {path.text for path in nbest.paths}
        new = [path for path in more.paths if path.text not in known]
        nbest.paths[:] = best_first(nbest.paths + new)
        for path in nbest.paths:  # The ranks of two searches cannot be compared.
            path.rank = 0
