"""Cuts unspaced text into its likeliest words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from os import PathLike
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from wenzi.analysis.segmenting import matching
from wenzi.analysis.segmenting.matching import INSIDE, LETTERS, MARK, NUMERAL, Matcher, entries_of, points_of
from wenzi.core.compiled import Array
from wenzi.core.limits import check_language
from wenzi.core.parallel import Spread, in_threads
from wenzi.languages import get_language
from wenzi.lexicon.table import Lexicon
from wenzi.lm.formats import load_stored
from wenzi.lm.pack import pack_table
from wenzi.lm.predict import unigram_logprobs
from wenzi.lm.stored import Stored
from wenzi.lm.trie import Trie
from wenzi.lm.vocabulary import EOS, RESERVED, UNK
from wenzi.models import bundle
from wenzi.search.lattice import Entries
from wenzi.search.viterbi import Beam
from wenzi.search.whole import search
from wenzi.text.clauses import EXPRESSION, LATIN, NUMBER
from wenzi.text.script import Script

UNKNOWN = -1
_BEAM, _WIDTH = Beam(3, 2.5), 2.0
# An expression is no word. A compound is one, but the model counted it as its parts, and so underrates it.
_CLASS_COSTS = {EXPRESSION: np.inf, "<phrase>": -0.3}
_BATCH = 1 << 13  # characters in one lattice
_SPELLING = 4.0  # the cost of an unknown character, given <unk>
_LETTER = "A-Za-zÀ-ÖØ-öø-ɏ\u0300-ԯḀ-ỿＡ-Ｚａ-ｚ"  # Latin, accents, Greek and Cyrillic
_UNCUT = re.compile(
    rf"(?=[0-9０-９{_LETTER}])(?:(\d+(?:[.:．]\d+|,\d{{3}}(?!\d))*[%％]?)|[{_LETTER}](?:[.'’/_+@-]?[\d{_LETTER}]|://)*)"
)


class Cut(NamedTuple):
    ends: Array  # of each word
    entries: Array  # as they were given to the segmenter, or `UNKNOWN`


class Segmenter:
    """Threads may share it."""

    def __init__(self, trie: Trie, matcher: Matcher, width: float = _WIDTH, simplifies: bool = False) -> None:
        self._trie, self._matcher, self._width, self._simplifies = trie, matcher, width, simplifies

    @classmethod
    def load(cls, lang: str = "zh", model: str | PathLike[str] | None = None, encoding: str | None = None) -> Self:
        """`model` is a folder from `wenzi build` or a file from `wenzi lm train`. By default, it is the bundled one."""
        if model is not None and not Path(model).is_dir():
            return cls.of_model(load_stored(Path(model), encoding))
        lang = bundle.language_of(Path(model)) if model else check_language(lang)
        stored, table, *_ = bundle.load(Path(model) if model else None, lang)
        bigrams = stored.trie._replace(layout=stored.trie.layout[:2])  # longer n-grams are slower, and cut no better
        entries = Lexicon.of(table).entries
        for name, cost in _CLASS_COSTS.items():
            if name in stored.vocabulary.numbers:
                entries.costs[entries.words == stored.vocabulary.numbers[name]] += cost
        return cls.of_model(stored._replace(trie=bigrams), entries, lang)

    @classmethod
    def of_model(cls, model: Stored, entries: Entries | None = None, lang: str = "") -> Self:
        """With no lexicon, the words are those of the model."""
        find, words = model.vocabulary.find, np.arange(len(model.vocabulary))
        if entries is None:
            texts = ["" if word in (*RESERVED, NUMBER, LATIN) else word for word in model.vocabulary.words]
            entries = entries_of(texts, words, np.zeros(len(texts)))
        kinds = [(find("<character>"), _SPELLING), (find(NUMBER), 0), (find(LATIN), 0), (EOS, 0)]
        matcher = matching.matcher_of(entries, kinds, unigram_logprobs(model.trie))
        simplifies = bool(lang) and get_language(lang).has_simplified_lexicon
        return cls(model.trie, matcher, simplifies=simplifies)

    @classmethod
    def of_words(cls, words: Sequence[str], weights: Array) -> Self:
        """Under a unigram model. A word with no weight is not used."""
        with np.errstate(divide="ignore"):
            costs = -np.log10(weights / (weights.sum() or 1), dtype=np.float32)
        entries = entries_of(words, np.full(len(words), UNK, np.int32), costs)
        nothing = pack_table(np.zeros(len(RESERVED) ** 2, np.float32), len(RESERVED))
        return cls(nothing, matching.matcher_of(entries, [(UNK, 40)] * matching.KINDS, np.zeros(1)), width=1e-3)

    def cut(self, line: str) -> list[str]:
        """White space parts words, and is dropped."""
        return self._spaced(line + "\n").split()

    def cut_many(self, lines: Iterable[str]) -> list[list[str]]:
        """On all cores."""
        text = "".join([line.replace("\n", " ") + "\n" for line in lines])
        return [line.split() for part in in_threads(self._spaced, _batches(text)) for line in part.split("\n")[:-1]]

    def entries(self, text: str) -> list[tuple[str, int]]:
        """Each piece of some whole lines, white space too, with its entry in the lexicon or `UNKNOWN`."""
        ends, entries = (column.tolist() for column in self._cut(text, points_of(text)))
        return [(text[start:end], entry) for start, end, entry in zip([0, *ends], ends, entries, strict=False)]

    def number(self, text: str, spread: Spread = in_threads) -> Array:
        """The entries of a text, in which digits and Latin letters are like any other character."""
        return np.concatenate([np.empty(0, np.int32), *spread(self._numbered, _batches(text, 32 * _BATCH))])

    def _numbered(self, text: str) -> Array:
        parts = map(points_of, _batches(text))
        return np.concatenate([self._search(points, _kinds_of(points)).entries for points in parts], dtype=np.int32)

    def _spaced(self, text: str) -> str:
        points = points_of(text)
        spaced = matching.with_spaces(points, self._cut(text, points).ends)
        return spaced.tobytes().decode("utf-32-le", "surrogatepass")

    def _cut(self, text: str, points: Array) -> Cut:
        kinds = _kinds_of(points)
        for found in _UNCUT.finditer(text):
            kinds[found.start() : found.end()] = INSIDE
            kinds[found.end() - 1] = NUMERAL if found[1] else LETTERS
        kinds[:-1][(kinds[1:] == _ATTACHED) & (points[:-1] > ord(" "))] = INSIDE
        kinds[kinds == _ATTACHED] = MARK
        return self._search(points, kinds)

    def _search(self, points: Array, kinds: Array) -> Cut:
        if self._simplifies:
            points = points + _simplifying().take(points, mode="clip")
        lattice = matching.lattice_of(self._matcher, points, np.minimum(kinds, MARK), self._width)
        [route] = search(self._trie, lattice, _BEAM)
        return Cut(route.ends, self._matcher.sources[route.entries])


_ATTACHED = MARK + 1  # an accent, or the like


def _kinds_of(points: Array) -> Array:
    return _kinds().take(points, mode="clip")


@cache
def _kinds() -> Array:
    """Up to the first Han character past the basic plane, which stands for all later ones."""
    kinds = np.where(np.strings.isalpha(np.arange(0x20001, dtype=np.int32).view("U1")), matching.UNKNOWN, MARK)
    marks = [point for point in np.flatnonzero(kinds[:0x10000] == MARK) if unicodedata.category(chr(point))[0] == "M"]
    kinds[[*marks, *range(0x1F3FB, 0x1F400)]] = _ATTACHED
    return kinds.astype(np.int8)


@cache
def _simplifying() -> Array:
    """What to add to each code point. Characters of GB 2312, such as 乾, may be simplified already."""
    others = "\n".join([each for each in map(chr, range(0x4E00, 0xA000)) if not each.encode("gb2312", "ignore")])
    shifts = np.zeros(0xA001, np.int32)
    shifts[points_of(others)] = points_of(Script("traditional").read(others)) - points_of(others)
    return shifts


def _batches(text: str, size: int = _BATCH) -> Iterator[str]:
    """Whole lines."""
    start = 0
    while start < len(text):
        stop = text.find("\n", start + size) + 1 or len(text)
        yield text[start:stop]
        start = stop
