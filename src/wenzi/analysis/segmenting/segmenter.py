"""Cuts unspaced text into its likeliest words."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Self

import numpy as np

from wenzi.analysis.segmenting import cutting, matching
from wenzi.analysis.segmenting.cutting import ATTACHED, Cutter
from wenzi.analysis.segmenting.matching import LETTERS, MARK, NUMERAL, Matcher, entries_of, points_of
from wenzi.core.compiled import Array, entry_point
from wenzi.core.compiled.held import hold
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
from wenzi.text.clauses import EXPRESSION, LATIN, NUMBER
from wenzi.text.script import Script

UNKNOWN = -1
_WIDTH = 2.0
# An expression is no word. A compound is one, but the model counted it as its parts, and so underrates it.
_CLASS_COSTS = {EXPRESSION: np.inf, "<phrase>": -0.3}
_BATCH = 1 << 13  # characters in one lattice
_SPELLING = 4.0  # the cost of an unknown character, given <unk>
_LETTER = "A-Za-zÀ-ÖØ-öø-ɏ\u0300-ԯḀ-ỿＡ-Ｚａ-ｚ"  # Latin, accents, Greek and Cyrillic
# A number, which is the group, or a word of letters. The set of characters comes first, as that is searched quickly.
_UNCUT = re.compile(
    rf"[0-9０-９{_LETTER}](?:(?<=\d)(\d*(?:[.:．]\d+|,\d{{3}}(?!\d))*[%％]?)|(?:[.'’/_+@-]?[\d{_LETTER}]|://)*)"
)
_NONE_UNCUT = np.empty(0, np.int64)


class Segmenter:
    """Threads may share it."""

    def __init__(self, trie: Trie, matcher: Matcher, width: float = _WIDTH, simplifies: bool = False) -> None:
        shifts = _simplifying() if simplifies else np.zeros(1, np.int32)
        self._cutter = hold(Cutter(trie, matcher, float(width), _kinds(), shifts))
        self._cut = entry_point(cutting.cut, self._cutter, b"", _NONE_UNCUT, True)
        self._arguments = trie, matcher, width, simplifies

    def __reduce__(self) -> tuple[object, ...]:
        """A cluster's worker makes its own compiled form."""
        return type(self), self._arguments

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
        ends, entries, _ = self._cut(self._cutter, _utf32(text), _uncut(text), True)
        ends, entries = ends.tolist(), entries.tolist()
        return [(text[start:end], entry) for start, end, entry in zip([0, *ends], ends, entries, strict=False)]

    def number(self, text: str, spread: Spread = in_threads) -> Array:
        """The entries of a text, in which digits and Latin letters are like any other character."""
        return np.concatenate([np.empty(0, np.int32), *spread(self._numbered, _batches(text, 32 * _BATCH))])

    def _numbered(self, text: str) -> Array:
        return np.concatenate([self._cut(self._cutter, _utf32(part), _NONE_UNCUT, False)[1] for part in _batches(text)])

    def _spaced(self, text: str) -> str:
        *_, spaced = self._cut(self._cutter, _utf32(text), _uncut(text), True)
        return codecs.utf_32_le_decode(spaced, "surrogatepass")[0]


def _utf32(text: str) -> bytes:
    return codecs.utf_32_le_encode(text, "surrogatepass")[0]


def _uncut(text: str) -> Array:
    """As `cutting.cut` takes them."""
    rows: list[int] = []
    for found in _UNCUT.finditer(text):
        rows += *found.span(), LETTERS if found[1] is None else NUMERAL
    return np.array(rows, np.int64) if rows else _NONE_UNCUT


@cache
def _kinds() -> Array:
    """Up to the first Han character past the basic plane, which stands for all later ones."""
    kinds = np.where(np.strings.isalpha(np.arange(0x20001, dtype=np.int32).view("U1")), matching.UNKNOWN, MARK)
    marks = [point for point in np.flatnonzero(kinds[:0x10000] == MARK) if unicodedata.category(chr(point))[0] == "M"]
    kinds[[*marks, *range(0x1F3FB, 0x1F400)]] = ATTACHED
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
