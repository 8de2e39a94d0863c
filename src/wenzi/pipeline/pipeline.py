"""The stages of conversion, in order. Every interface comes through here."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from itertools import chain, filterfalse, islice
from operator import attrgetter
from pathlib import Path as Folder
from typing import Self

import numpy as np

from wenzi.core.limits import check_keys
from wenzi.models.bundle import Bundle
from wenzi.pipeline.candidates import Candidate, CandidateSource, make_candidates, score_in_order
from wenzi.pipeline.context import ContextReader, Contexts
from wenzi.pipeline.deadline import WithDeadline
from wenzi.pipeline.decoder import Decoder, Input, Scorers
from wenzi.pipeline.extras import AFTER_LEADERS, FIRST, Extra, ExtraSource, Query, merged, without_numbers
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
_MOST_LOOKED_UP = 100  # No source of extras is asked about more keys than this.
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
        self.model = model._replace(table={}, traditional={})  # A lexicon's file is not needed once it is unfolded.
        self.sensitive = read_sensitive_words(language.sensitive_words)
        self.script = language.script(settings, bool(model.traditional))
        # This has none of the user's words.
        self.stock = model.dictionary(self.sensitive.costs_in(self.script), self.script)
        self.channel = language.make_channel(self.stock, settings)
        self.memory = Memory(self.stock, self.channel, self.script, language.learning, language.code, user_dir)
        self.context_reader = ContextReader(self.stock, self.script, language.letters, self.sensitive)
        self._scorers = Scorers(model.language_model.trie, model.vectors)
        self._sources = [*language.first_sources, *(language.extra_sources if settings.extras else ())]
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
        # Extras depend on the leaders, so any list but the shortest is made from them all.
        found = zip(lines, self.find_paths(lines, n if n == 1 else max(n, SHORT_LIST)), strict=True)
        return [self._candidates(line, paths, n) for line, paths in found]

    def with_extras(self, line: Line, candidates: Iterator[Candidate], with_emoji: bool = True) -> Iterator[Candidate]:
        """The end of the last stage. The first candidate must cover all the keys."""
        first: dict[str, Candidate] = {}
        while len(first) < AFTER_LEADERS and (candidate := next(candidates, None)):
            first.setdefault(candidate.text, candidate)
        candidates = chain(first.values(), candidates)
        extras = self._extras(line, list(first.values()), self._sources)
        if not extras:
            return candidates
        if not with_emoji:
            extras = [extra for extra in extras if extra.source is not CandidateSource.EMOJI]
        return merged(candidates, extras, line[0], self.script)

    def with_first_extras(self, line: Line, leaders: list[Candidate]) -> list[Candidate]:
        """A shorter way, for when only the start of the list is wanted."""
        sources = self._sources if self.pinned_form(*line) else self.language.first_sources
        extras = [extra for extra in self._extras(line, leaders, sources) if extra.place <= len(leaders)]
        return list(merged(iter(leaders), extras, line[0], self.script)) if extras else leaders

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
        typed, tone_cost = [line.typed for line in read], self.channel.wrong_tone_cost
        return Input(typed, *self.channel.arcs(read), np.array(open_costs), _CARE, wrong_tone_cost=tone_cost)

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

    def pinned_form(self, keys: str, context: str) -> str:
        """If that was a date or a number, the name of its form."""
        pin = self.pinned(without_numbers(keys), context) if self.memory.has_forms else None
        return pin.text if pin and pin.is_form else ""

    def last_pick(self, keys: str, context: str) -> Candidate | None:
        """If it was any other text, that text as a candidate."""
        pin = self.pinned(keys, context)
        if pin is None or pin.is_form:
            return None
        path = Path.of([Word(self.script.as_in_lexicon(pin.text), keys)])
        return Candidate(pin.text, 0.0, [pin.text], path, CandidateSource.LAST_PICK)

    def _candidates(self, line: Line, paths: list[Path], n: int) -> list[Candidate]:
        if n == 1:
            best = make_candidates(paths, self.script, self.last_pick(*line))[:1]
            candidates = self.with_first_extras(line, best)[:2]
        else:
            made_up = self.language.made_up_among(paths) if self.language.made_up_among else []
            real = make_candidates([path for path in paths if path not in made_up], self.script, self.last_pick(*line))
            candidates = list(islice(self.with_extras(line, iter(real)), n))
            listed = {candidate.text for candidate in candidates}
            candidates += [each for each in make_candidates(made_up, self.script) if each.text not in listed]
        score_in_order(candidates)
        return candidates[:n]

    def _extras(self, line: Line, first: list[Candidate], sources: Sequence[ExtraSource]) -> list[Extra]:
        """What the sources offer. The form that the user last picked for such keys goes first."""
        if not 0 < len(line[0]) <= _MOST_LOOKED_UP:
            return []
        leaders = [candidate for candidate in first if candidate.length == first[0].length]
        words = [self.script.simplified(leader.path.text) for leader in leaders]
        query = Query(
            self.channel.usual_form(line[0]), leaders, words, self.channel, self.memory, partial(self._best, line[1])
        )
        extras = [extra for source in sources for extra in source(query)]
        if extras and (form := self.pinned_form(*line)):
            return [extra._replace(place=FIRST) for extra in extras if extra.form == form][:1] + extras
        return extras

    def _best(self, context: str, keys: str) -> Path:
        return self.without_slow().find_paths([(keys, context)], 1)[0][0]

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
        decode, history = partial(decoder.decode, self.memory.dictionary, given, contexts), self.memory.history
        lists = decode(options, kept, history)
        is_misread = self.language.is_misread
        if is_misread and not _drop(is_misread, lists):
            size = max(n, depth.n) + SHORT_LIST
            lists = decode(options._replace(n=size, margin=math.inf), size, history)
            _drop(is_misread, lists)
            return [nbest._replace(paths=_contenders_first(nbest.paths)[:kept]) for nbest in lists]
        return lists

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
        if self.language.is_misread:
            new = list(filterfalse(self.language.is_misread, new))
        nbest.paths[:] = best_first(nbest.paths + new)
        for path in nbest.paths:  # The ranks of two searches cannot be compared.
            path.rank = 0


def _drop(is_misread: Callable[[Path], bool], lists: Sequence[NBest]) -> bool:
    """Take out such paths, but leave no list empty. Returns whether every list still has a contender."""
    has_contenders = True
    for nbest in lists:
        others = list(filterfalse(is_misread, nbest.paths))
        has_contenders = has_contenders and any(path.is_contender for path in others)
        nbest.paths[:] = others or nbest.paths
    return has_contenders


def _contenders_first(paths: list[Path]) -> list[Path]:
    """If none is left, the path that the search found first becomes one."""
    if not any(path.is_contender for path in paths):
        min(paths, key=attrgetter("rank")).is_contender = True
    return sorted(paths, key=lambda path: not path.is_contender)
