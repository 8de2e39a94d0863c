"""The decoder: a channel's arcs and their context in, N-best lists out. Nothing else calls the kernel."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, steady
from wenzi.lexicon.dictionary import Dictionary
from wenzi.lexicon.match import ARC, MAX_ARC_LENGTH, WRONG_TONE_COST, new_walks
from wenzi.lm.trie import Trie
from wenzi.lm.vectors.model import Vectors
from wenzi.pipeline import kernel
from wenzi.pipeline.context import Contexts
from wenzi.pipeline.kernel import Batch, Models, Workspace
from wenzi.pipeline.nbest import CHANNEL, HISTORY, LEXICON, NGRAM, TONES, USER, VECTORS, NBest, Path
from wenzi.search.astar import NBestOptions
from wenzi.search.lattice import SPAN, Lattice
from wenzi.search.viterbi import Beam, new_trellis
from wenzi.user.history import History

_NO_ARCS, _NO_VECTORS = np.empty(0, ARC), Vectors.none()
_CACHED_TEXTS = 512
_FIRST_SPANS, _FIRST_POSITIONS = 256, 128  # There is room for so many before anything has to grow.


class Input(NamedTuple):
    """What a channel made of some lines. The arrays are as in `Batch`."""

    keys: Sequence[str]  # These are each line's, for its words to be cut from.
    arcs: Array
    bounds: Array
    open_costs: Array
    care: float = 0.0
    longest_arc: int = MAX_ARC_LENGTH
    lattice: Lattice | None = None
    wrong_tone_cost: float = WRONG_TONE_COST

    @classmethod
    def of_sounds(cls, arcs: Array) -> Input:
        """One whole clause that has no keys, as in speech."""
        longest = int((arcs["end"] - arcs["start"]).max()) + 1
        return cls([""], arcs, np.array([0, len(arcs)]), np.array([np.inf]), longest_arc=longest)

    @classmethod
    def of_words(cls, lattice: Lattice) -> Input:
        """One line whose words the channel has found itself, as in handwriting."""
        return cls([""], _NO_ARCS, np.array([0, 0]), np.array([np.inf]), longest_arc=1, lattice=lattice)


class Scorers:
    """The models that all decoders of one pipeline share."""

    def __init__(self, trie: Trie, vectors: Vectors) -> None:
        self.trie, self.vectors = trie, vectors
        self.steady = cache(steady)  # A model's arrays keep their types, even as words are added.


class Decoder:
    """It is for one thread. An incremental one takes a line at a time, and keeps its work from one key to the next."""

    def __init__(self, scorers: Scorers, dictionary: Dictionary, beam: Beam, is_incremental: bool = False) -> None:
        self._scorers, self._beam, self._is_incremental = scorers, beam, is_incremental
        self._workspace: Workspace | None = None
        self._spans = np.empty(_FIRST_SPANS, SPAN)
        self._contexts: Contexts | None = None
        self._use(dictionary)

    def decode(
        self,
        dictionary: Dictionary,
        given: Input,
        contexts: Contexts,
        options: NBestOptions,
        kept: int,
        history: History,
    ) -> list[NBest]:
        """The `kept` best paths of each line, best first."""
        if dictionary is not self.dictionary:
            self._use(dictionary)
        if contexts is not self._contexts:
            self._contexts, self._arcs = contexts, _NO_ARCS
        models, text_of, workspace = self._models, self.text_of, self._workspace_for(given)
        if lattice := given.lattice:
            # Such a lattice's last word may stand for all that begin alike, and vectors would misjudge that.
            models = Models(models.trie, dictionary.index._replace(entries=lattice.entries), _NO_VECTORS)
            text_of = _reader_of(lattice)
            workspace, self._spans = workspace._replace(bounds=lattice.bounds, keys=lattice.keys), lattice.spans

        before = contexts.histories, contexts.topics, contexts.leads
        batch = Batch(given.arcs, given.bounds, given.open_costs, *before, given.care, given.wrong_tone_cost)
        decode = self._scorers.steady(kernel.decode)
        rows, steps, self._spans = decode(models, history, batch, workspace, self._spans, self._arcs, options, kept)
        if self._is_incremental:
            self._arcs = given.arcs

        entries = models.lexicon.entries
        lists = [NBest([], text, contexts.topics[line], entries) for line, text in enumerate(contexts.texts)]
        first = 0
        for line, is_contender, rank, stop, score, terms in rows:
            keys, own_steps = given.keys[line], steps[first:stop]
            texts = [text_of(entry) or keys[start:end] for start, end, entry in own_steps]
            channel, tones, lexicon, ngram, vectors, user, recent = terms
            scores = {CHANNEL: channel, TONES: tones, LEXICON: lexicon, NGRAM: ngram, VECTORS: vectors, USER: user}
            if recent:
                scores[HISTORY] = recent
            lists[line].paths.append(Path(texts, own_steps, keys, scores, score, is_contender, dictionary, rank))
            first = stop
        return lists

    def inspect(self, find: Callable[..., Array], n: int) -> Array:
        """Run another kernel over the last search of an incremental decoder, such as one that finds first words."""
        search = self._workspace, self._spans, self._arcs
        found: Array = self._scorers.steady(find)(self._scorers.trie, self.dictionary.index, *search, n)
        return found

    def _use(self, dictionary: Dictionary) -> None:
        self.dictionary, self._arcs = dictionary, _NO_ARCS
        self._models = Models(self._scorers.trie, dictionary.index, self._scorers.vectors)
        self.text_of: Callable[[int], str] = dictionary.text
        if self._is_incremental:  # The same words come again at every key.
            self.text_of = lru_cache(_CACHED_TEXTS)(dictionary.text)

    def _workspace_for(self, given: Input) -> Workspace:
        if given.lattice:
            positions = len(given.lattice.keys)
        else:
            ends = given.arcs["end"]
            positions = 1 + int(ends[-1] if len(given.keys) == 1 else ends.max())
        if self._workspace and positions <= len(self._workspace.trellis.sizes):
            return self._workspace

        # An edit may take an incremental search back to any position, so it keeps the walks of them all.
        if self._is_incremental:
            positions = rows_of_walks = max(2 * positions, _FIRST_POSITIONS)
        else:
            rows_of_walks = min(positions, given.longest_arc)
        walks = new_walks(rows_of_walks, 2 * self._beam.size + 32)
        bounds, keys = np.zeros((2, positions + 1), np.int64)
        trellis = new_trellis(self._scorers.trie, positions, self._beam)
        self._workspace, self._arcs = Workspace(walks, bounds, keys, trellis, self._beam.width), _NO_ARCS
        return self._workspace


def _reader_of(lattice: Lattice) -> Callable[[int], str]:
    text, bounds = lattice.entries.text.tobytes().decode("utf-32-le"), lattice.entries.text_bounds
    return lambda entry: text[bounds[entry] : bounds[entry + 1]]
