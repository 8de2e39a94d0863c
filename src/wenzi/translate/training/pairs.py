"""Pairs of sentences, from files to words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from wenzi.analysis.segmenting import Segmenter
from wenzi.core.errors import WenziError
from wenzi.text.clauses import HAN, NUMBER
from wenzi.text.tables import read_columns
from wenzi.translate import english, numbers
from wenzi.translate.sentences import LONGEST

MAX_PAIRS = 500_000
LONGEST_CHINESE = 50  # characters
_FULL_WIDTH = str.maketrans(",?!:;()「」", "，？！：；（）“”")
_HAS_HAN = re.compile(f"[{HAN}]").search
_NUMERAL = "0-9〇零一二两三四五六七八九十百千万亿"


class Pair(NamedTuple):
    source: str
    target: str
    english: list[str]
    chinese: list[str]  # with `NUMBER` for each number of the English


def read_pairs(paths: Iterable[Path], encoding: str | None = None) -> list[tuple[str, str]]:
    """A line is English, a tab and Chinese, or the reverse. Further columns are passed over."""
    pairs: list[tuple[str, str]] = []
    for path in paths:
        for number, fields in read_columns(path, encoding, "zh"):
            source, target, *_ = *fields, ""
            if _HAS_HAN(source) and not _HAS_HAN(target):
                source, target = target, source
            if (source or target) and (not (source and target) or (not pairs and not _HAS_HAN(target))):
                raise WenziError(f"{path}, line {number}: expected English, a tab and Chinese; fix or remove the line")
            if source:
                pairs.append((" ".join(source.split()), _cleaned(target)))
        if not 0 < len(pairs) <= MAX_PAIRS:
            raise WenziError(f"{path}: makes {len(pairs):,} pairs; give 1 to {MAX_PAIRS:,}")
    return pairs


def _cleaned(text: str) -> str:
    """With Chinese punctuation, except within a number."""
    plain = re.sub(r"\.$", "。", re.sub(r"\.{3,}", "……", unicodedata.normalize("NFKC", text)))
    return re.sub(r"(?<!\d)\W|\W(?!\d)", lambda mark: mark[0].translate(_FULL_WIDTH), plain)


def names_in(sources: Iterable[str]) -> set[str]:
    """The words that mostly have a capital within a sentence."""
    counts = Counter(token for source in sources for token in english.tokenise(source)[1:] if token != "I")
    return {token for token, count in counts.items() if token.istitle() and count > counts[token.lower()]}


def in_words(pairs: Sequence[tuple[str, str]], names: set[str]) -> list[Pair]:
    """Only short ones whose final marks and numbers agree. Others would teach rules to add those, or to change them."""
    usable = []
    for source, target in pairs:
        tokens = english.tokenise(source)
        questions = [token == "?" for token in tokens if token in english.ENDS]
        ends_alike = questions == [mark == "？" for mark in re.findall("[。？！]", target)]
        is_short = 0 < len(tokens) <= LONGEST and len(target) <= LONGEST_CHINESE
        if is_short and ends_alike and (plain := _counted(tokens, target)):
            usable.append((Pair(source, target, english.normalised(tokens, names), []), plain))
    cut = Segmenter.load().cut_many(plain for _, plain in usable)
    return [
        pair._replace(chinese=[NUMBER if word == "0" else word for word in own])
        for (pair, _), own in zip(usable, cut, strict=True)
    ]


def _counted(tokens: list[str], target: str) -> str:
    """The Chinese with a 0 for each number of the English, or nothing if their numbers differ."""
    copies = [english.copy_of(token) for token in tokens if numbers.kind_of(token)]
    for copy in copies:
        target = re.sub(f"(?<![{_NUMERAL}]){re.escape(copy)}(?![{_NUMERAL}])", "\0", target, count=1)
    return target.replace("\0", " 0 ") if target.count("\0") == len(copies) and not re.search(r"\d", target) else ""
