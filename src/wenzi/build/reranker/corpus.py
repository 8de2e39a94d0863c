"""Raw text in the words of a conversion model, and lines to convert that are made from it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wenzi.analysis.segmenting.matching import points_of
from wenzi.analysis.segmenting.segmenter import UNKNOWN, Segmenter
from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.languages import get_language
from wenzi.lexicon.dictionary import Dictionary
from wenzi.lexicon.table import Lexicon, Role
from wenzi.lm.vocabulary import EOS, UNK
from wenzi.models import bundle
from wenzi.pipeline.language import Language
from wenzi.pipeline.nbest import Line
from wenzi.rescore.structured.hypotheses import CONTEXT
from wenzi.text.clauses import HAN, STAND_INS, cut_clauses
from wenzi.text.files import read_lines

MAX_CHARACTERS = 100_000_000
_BLOCK = 1000  # clauses that stay together, as neighbours repeat each other
_LONGEST = 40  # words of a clause that is converted


class Question(NamedTuple):
    line: Line
    references: list[str]


@dataclass(frozen=True)
class Corpus:
    """Each array has an element for each word. Each clause ends in a break."""

    lang: str
    base: bundle.Bundle
    dictionary: Dictionary
    entries: Array  # of the lexicon, or `UNKNOWN` for a break, a number, Latin letters or a strange character
    words: Array  # of the language model

    @classmethod
    def read(cls, files: Iterable[Path], lang: str, folder: Path | None, encoding: str | None = None) -> Corpus:
        base, language = bundle.load(folder, lang), get_language(lang)
        parts: list[str] = []
        for path in files:
            raw = "\n".join([*read_lines(path, encoding, lang), ""])
            if not _may_be_in(language, raw[:100_000]):
                raise WenziError(f"{path}: is not in {lang}; leave it out, or name its language with --lang")
            parts.append(cut_clauses(raw, language.letters).lstrip("\n"))
            if sum(map(len, parts)) > MAX_CHARACTERS:
                raise WenziError(f"{path}: takes the text past the limit of {MAX_CHARACTERS:,} characters; use less")
        dictionary, text = base.dictionary(), "".join(parts)
        entries, known = Segmenter.load(lang, folder).number(text), dictionary.index.entries
        points = points_of(text)[np.cumsum(np.where(entries == UNKNOWN, 1, np.diff(known.text_bounds)[entries])) - 1]
        symbols = {"\n": EOS, **{key: base.language_model.vocabulary.find(word) for key, word in STAND_INS.items()}}
        others = np.select([points == ord(symbol) for symbol in symbols], list(symbols.values()), UNK)
        words = np.where(entries == UNKNOWN, others, known.words[entries]).astype(np.int32)
        return cls(lang, base, dictionary, entries, words)

    @cached_property
    def ends(self) -> Array:
        return np.flatnonzero(self.words == EOS)

    def split(self, fold: int, folds: int) -> tuple[Corpus, Corpus]:
        """All but one fold, and that fold. Blocks of clauses are dealt out to the folds in turn."""
        blocks = np.arange(len(self.ends)) // np.clip(len(self.ends) // (4 * folds), 1, _BLOCK)
        held = np.repeat(blocks % folds == fold, np.diff(self.ends, prepend=-1))
        rest, own = (replace(self, entries=self.entries[part], words=self.words[part]) for part in (~held, held))
        return rest, own

    def text(self, part: slice = slice(None)) -> str:
        symbols = {EOS: "\n", **{self.base.language_model.vocabulary.find(w): key for key, w in STAND_INS.items()}}
        pairs = zip(self.entries[part].tolist(), self.words[part].tolist(), strict=True)
        return "".join([symbols.get(word, "□") if entry < 0 else self.dictionary.text(entry) for entry, word in pairs])

    def questions(self, most: int) -> list[Question]:
        """Evenly spaced clauses that can be typed, as the lexicon reads them."""
        sizes, unknown = np.diff(self.ends, prepend=-1) - 1, np.cumsum(self.entries == UNKNOWN)[self.ends]
        usable = np.flatnonzero((sizes > 0) & (sizes <= _LONGEST) & (np.diff(unknown, prepend=0) == 1))
        chosen, questions = usable[np.linspace(0, len(usable) - 1, min(most, len(usable))).astype(int)], []
        for start, end in zip((self.ends - sizes)[chosen].tolist(), self.ends[chosen].tolist(), strict=True):
            sounds = " ".join(map(self.dictionary.reading, self.entries[start:end].tolist())).split()
            keys = "".join(["'" + sound if sound[0] in "aeo" else sound for sound in sounds]).lstrip("'")
            context = self.text(slice(max(start - CONTEXT // 2, 0), start)).replace("\n", "。")
            questions.append(Question((keys, context), [self.text(slice(start, end))]))
        return questions

    def headwords(self, listed: Mapping[str, bool]) -> Array:
        """Whether each word of the model is one: as listed, else by the language's function words or phrase roles."""
        words, entries = self.base.language_model.vocabulary.words, self.dictionary.index.entries
        if function_words := get_language(self.lang).function_words:
            usual = ~np.isin(words, function_words)
        else:
            joins = Lexicon.of(self.base.table).roles & int(Role.FOLLOWS | Role.LEADS) > 0
            usual = np.bincount(entries.words, (0.5 - joins) * 10.0**-entries.costs, len(words)) >= 0
        heads = np.array([listed.get(word.partition("/")[0], own) for word, own in zip(words, usual, strict=True)])
        return np.asarray(heads & (np.arange(len(words)) > EOS), np.int32)


def _may_be_in(language: Language, text: str) -> bool:
    """Languages are told apart only by their share of kana."""
    kana = len(re.findall("[ぁ-ゖ]", text))
    han = len(re.findall(f"[{HAN}]", text))
    if not (kana or han):
        return True
    has_kana = kana > han / 10
    return has_kana == language.has_kana
