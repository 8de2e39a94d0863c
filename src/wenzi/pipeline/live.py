"""The pipeline for keys that change one at a time. It searches again only from the first place that differs."""

from collections.abc import Callable, Iterator
from typing import Any

from wenzi.core.compiled import Array
from wenzi.lexicon.dictionary import Dictionary
from wenzi.pipeline.candidates import Candidate, make_candidates
from wenzi.pipeline.nbest import CHANNEL, LEXICON, MOST_LEADERS, NGRAM, USER, Path, leaders_of
from wenzi.pipeline.pipeline import SHORT_LIST, Pipeline

_FIRST_BATCH, _BATCH_GROWTH = 10, 16  # First words are found in batches that grow, as most are never looked at.


class LiveSearch:
    """It is for one thread."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline, self._decoder = pipeline, pipeline.new_decoder(is_incremental=True)
        self._contexts = pipeline.context_reader.read([""])
        self._keys, self._input = "", pipeline.read_keys([""])
        self._leaders: list[Path] = []

    @property
    def dictionary(self) -> Dictionary:
        """The one that the entries of the last paths belong to."""
        return self._decoder.dictionary

    def paths(self, keys: str, context: str) -> list[Path]:
        """The leaders of the line's N-best list, with which `Pipeline.convert` begins too."""
        pipeline = self._pipeline
        if context != self._contexts.texts[0]:
            self._contexts = pipeline.context_reader.read([context])
        self._keys, self._input = keys, pipeline.read_keys([keys])
        [nbest] = pipeline.run(self._decoder, self._input, self._contexts, MOST_LEADERS, margin=0.0)
        self._leaders = leaders_of(nbest.paths)
        return self._leaders

    def candidates(self, keys: str, context: str) -> list[Candidate]:
        return make_candidates(self.paths(keys, context), self._pipeline.script, self._pipeline.last_pick(keys))

    def first_words(self, find: Callable[..., Array], in_list_order: bool = False) -> Iterator[Path]:
        """The words that a kernel finds in the last search, best first. Each batch repeats the one before it."""
        wanted, text_of = _FIRST_BATCH, self._decoder.text_of
        while True:
            words = self._decoder.inspect(find, wanted).tolist()
            if in_list_order and wanted == _FIRST_BATCH:
                self._follow_list(words)
            for _, length, entry, channel, user, lexicon, ngram in words:
                scores = {CHANNEL: channel, LEXICON: lexicon, NGRAM: ngram, USER: user}
                text = text_of(entry) or self._keys[:length]
                yield Path([text], [(0, length, entry)], self._keys, scores, channel + lexicon + ngram + user)
            if len(words) < wanted:
                return
            wanted *= _BATCH_GROWTH

    def _follow_list(self, words: list[Any]) -> None:
        """Let the words that cover all the keys trade places, so that they are in the order of the N-best list."""
        places = [place for place, word in enumerate(words) if word[1] == len(self._keys)]
        if len(places) < 2:
            return
        leaders = [path.text for path in self._leaders]
        whole = {place: self._decoder.text_of(words[place][2]) or self._keys for place in places}
        places = [place for place in places if whole[place] not in leaders]
        if len(places) < 2:
            return
        [nbest] = self._pipeline.run(self._decoder, self._input, self._contexts, SHORT_LIST)
        ranks = {path.text: rank for rank, path in enumerate(nbest.paths)}
        ordered = [words[place] for place in sorted(places, key=lambda place: ranks.get(whole[place], len(ranks)))]
        for place, word in zip(places, ordered, strict=True):
            words[place] = word
