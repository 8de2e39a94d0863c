"""A search that follows the keys as they change, at a cost for each that does not grow with the line."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, kernel
from wenzi.lexicon.match import ARC
from wenzi.pipeline.converter import Converter
from wenzi.pipeline.decoder import cut, decode, new_search, no_spans
from wenzi.pipeline.ranking import Piece, pieces_of

WINDOW = 48  # keys that are searched together. Past that, the words of the first two thirds are settled.
_SENTENCES, _MARGIN = 3, 1.5
_WORDS = 10  # that are found at first


Sentence = list[Piece]


class Window:
    """One search, which is redone only from the first position whose arcs have changed."""

    def __init__(self, converter: Converter) -> None:
        self._converter, self.dictionary = converter, converter.dictionary
        self._search, self._spans = new_search(converter.model.trie, 2 * WINDOW + 3, converter.beam), no_spans()
        self._keys, self._context, self._histories = "", "", converter.histories([""])
        self._arcs, self._sentences, self._words = np.empty(0, ARC), list[Sentence](), list[tuple[float, int, int]]()

    def sentences(self, keys: str, context: str) -> list[Sentence]:
        converter = self._converter
        if context != self._context or self.dictionary is not converter.dictionary:
            self._keys, self._arcs, self.dictionary = "", self._arcs[:0], converter.dictionary
            self._context, self._histories = context, converter.histories([context])
        if keys != self._keys:
            batch = converter.batch([converter.channel.read(keys)], self._histories)
            arcs, known = batch.arcs, _shared(self._arcs, batch.arcs)
            wanted = converter.wanted(_SENTENCES, _MARGIN)
            paths, steps, self._spans = converter.steady(decode)(
                converter.models(self.dictionary), batch, self._search, self._spans, known, wanted
            )
            self._keys, self._arcs, self._words = keys, arcs, []
            self._sentences = [pieces_of(self.dictionary, keys, path) for *_, path in cut(paths, steps)]
        return self._sentences

    def words(self, find: Callable[..., Array]) -> Iterator[Piece]:
        """Those that a kernel finds in the last search. Each time that they run out, they are given again with more."""
        trie, wanted, find = self._converter.model.trie, _WORDS, self._converter.steady(find)
        while True:
            if len(self._words) < wanted:
                self._words = find(trie, self.dictionary.words, self._search, self._spans, self._arcs, wanted).tolist()
            for _, keys, entry in self._words:
                yield Piece(self.dictionary.text(entry) or self._keys[:keys], self._keys[:keys], entry)
            if len(self._words) < wanted:
                return
            wanted *= 16


class _Settled(NamedTuple):
    seen: str  # the keys that were known when it was settled
    length: int  # of the keys that it covers
    pieces: list[Piece]  # from the start of the line
    context: str  # for what follows


class LiveSearch:
    def __init__(self, converter: Converter) -> None:
        self._converter, self.head, self._tail = converter, Window(converter), Window(converter)
        self._settled = [_Settled("", 0, [], "")]

    def sentences(self, keys: str, context: str) -> list[Sentence]:
        """The best conversions of all the keys."""
        if context != self._settled[0].context or self.head.dictionary is not self._converter.dictionary:
            self._settled = [_Settled("", 0, [], context)]
        found = self.head.sentences(keys[:WINDOW], context)
        if len(keys) <= WINDOW:
            return found
        while len(keys) <= len(self._settled[-1].seen) or not keys.startswith(self._settled[-1].seen):
            self._settled.pop()
        while True:
            _, length, pieces, context = self._settled[-1]
            found = (self._tail if length else self.head).sentences(keys[length : length + WINDOW], context)
            if len(keys) <= length + WINDOW:
                return [pieces + rest for rest in found]
            self._settled.append(_settle(self._settled[-1], keys[: length + WINDOW], found[0]))


def _settle(before: _Settled, seen: str, found: list[Piece]) -> _Settled:
    pieces, length, context = list(before.pieces), before.length, before.context
    for piece in found:
        pieces.append(piece)
        length, context = length + len(piece.keys), context[-WINDOW:] + piece.text
        if length - before.length >= WINDOW * 2 // 3:
            break
    return _Settled(seen, length, pieces, context)


@kernel
def _shared(old: Array, new: Array) -> int:
    """How many arcs end at positions that need no new search. The last position of the keys always does."""
    if not len(old):
        return 0
    ours, theirs, same = old.view(np.uint8), new.view(np.uint8), 0
    while same < min(len(ours), len(theirs)) - 1 and ours[same] == theirs[same]:
        same += 1
    same //= old.itemsize
    position = min(old[same].end, new[same].end, old[-1].end - 1, new[-1].end - 1)
    while same and new[same - 1].end >= position:
        same -= 1
    return same
