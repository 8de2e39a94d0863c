"""The pipeline for keys that change one at a time. It searches again only from the first place that differs."""

from collections.abc import Callable, Iterator

from wenzi.core.compiled import Array
from wenzi.pipeline.candidates import Candidate, make_candidates
from wenzi.pipeline.nbest import CHANNEL, LEXICON, MOST_LEADERS, NGRAM, SHORT_LIST, USER, Path, leaders_of
from wenzi.pipeline.pipeline import Pipeline

_FIRST_BATCH, _BATCH_GROWTH = 10, 16  # First words are found in batches that grow, as most are never looked at.

_WordRow = tuple[float, int, int, float, float, float, float]  # These are the fields of a `FIRST_WORD`.


class LiveSearch:
    """It is for one thread."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline, self._decoder = pipeline, pipeline.new_decoder(is_incremental=True)
        self._quick = pipeline.without_slow()
        self._contexts = pipeline.context_reader.read([""])
        self._keys, self._input = "", pipeline.read_keys([""])
        self._leading_texts: list[str] = []
        self.best = Path.of([])  # This is the first path of the last search.

    def paths(self, keys: str, context: str) -> list[Path]:
        """The leaders of the line's N-best list, with which `Pipeline.convert` begins too."""
        pipeline = self._pipeline
        if context != self._contexts.texts[0]:
            self._contexts = pipeline.context_reader.read([context])
        self._keys, self._input = keys, pipeline.read_keys([keys])
        [nbest] = pipeline.run(self._decoder, self._input, self._contexts, MOST_LEADERS, margin=0.0)
        leaders = leaders_of(nbest.paths)
        self._leading_texts = [path.text for path in leaders]
        self.best = leaders[0]
        return leaders

    def candidates(self, keys: str, context: str) -> list[Candidate]:
        return make_candidates(
            self.paths(keys, context), self._pipeline.script, self._pipeline.last_pick(keys, context)
        )

    def first_words(self, find: Callable[..., Array], in_list_order: bool = False) -> Iterator[Path]:
        """The words that a kernel finds in the last search, best first. Each batch repeats the one before it.

        The kernel's ranking is rough. With `in_list_order`, words for all the keys follow the N-best list instead.
        """
        wanted = _FIRST_BATCH
        while True:
            rows: list[_WordRow] = self._decoder.inspect(find, wanted).tolist()
            for place in range(len(rows)):
                if in_list_order and self._whole_text(rows[place]):
                    self._follow_list(rows)
                    in_list_order = False
                _, length, entry, channel, user, lexicon, ngram = rows[place]
                text = self._decoder.text_of(entry) or self._keys[:length]
                scores = {CHANNEL: channel, LEXICON: lexicon, NGRAM: ngram, USER: user}
                score = channel + lexicon + ngram + user
                yield Path([text], [(0, length, entry)], self._keys, scores, score, dictionary=self._decoder.dictionary)
            if len(rows) < wanted:
                return
            wanted *= _BATCH_GROWTH

    def _whole_text(self, row: _WordRow) -> str:
        """The text of a word that covers all the keys and is no leader, or else nothing."""
        length, entry = row[1:3]
        if length < len(self._keys):
            return ""
        text = self._decoder.text_of(entry) or self._keys
        return "" if text in self._leading_texts else text

    def _follow_list(self, rows: list[_WordRow]) -> None:
        """Let those words trade places. Any that the list lacks go last, in the order that they had."""
        texts = {place: text for place, text in enumerate(map(self._whole_text, rows)) if text}
        if len(texts) == 1:
            return
        [nbest] = self._quick.run(self._decoder, self._input, self._contexts, SHORT_LIST)
        ranks = {path.text: rank for rank, path in enumerate(nbest.paths)}
        ordered = [rows[place] for place in sorted(texts, key=lambda place: ranks.get(texts[place], len(ranks)))]
        for place, row in zip(texts, ordered, strict=True):
            rows[place] = row
