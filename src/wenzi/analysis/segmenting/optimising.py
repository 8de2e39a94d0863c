"""Joint optimisation of a lexicon and a segmentation: segment, count, add and drop words, and repeat.

The measure is description length under a unigram model. Two neighbours are joined if that saves more in the text than
it costs to list the new word, and a word is dropped if listing it costs more than it saves over its two best parts.
"""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wenzi.analysis.pairs import count_pairs, mutual_information, x_log_x
from wenzi.analysis.segmenting.segmenter import UNKNOWN, Segmenter
from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.lm.corpus import Text, TextLike
from wenzi.lm.vocabulary import EOS, RESERVED
from wenzi.text.numbers import plain_number, uses_decimal_commas
from wenzi.text.tables import read_table

_LONGEST = 6
_LEAST_INFORMATION = 5.0  # bits, between two words that are joined
_COUNT = re.compile(r"[0-9]{1,18}(\.[0-9]*)?([eE]\+?[0-9]{1,2})?").fullmatch
_CHARACTER_COST = 8.0  # nats, for each character of a listed word and for its count


class Optimised(NamedTuple):
    counts: dict[str, int]  # of each word, commonest first
    segmenter: Segmenter
    bits: list[float]  # of description for each character, in each round


def optimise(text: TextLike, words: Mapping[str, float] | None = None, rounds: int = 6) -> Optimised:
    """It starts from some words with their counts, or else from characters alone."""
    source = Text.of(text)
    clauses = _clauses("\n".join(source.each_line()))
    if not clauses.strip():
        raise WenziError(f"{source.name}: holds no Chinese, Japanese or other unspaced text; give some")
    weights, bits = dict.fromkeys(sorted(set(clauses) - {"\n"}), 1.0) | dict(words or {}), []
    for left in range(rounds, -1, -1):
        listed = list(weights)
        segmenter = Segmenter.of_words(listed, np.array(list(weights.values())))
        cut = segmenter.number(clauses)
        counts = np.bincount(cut[cut != UNKNOWN], minlength=len(listed))
        bits.append(_description(listed, counts) / math.log(2) / (len(clauses) - clauses.count("\n")))
        if left:
            dropped = useless(listed, counts)
            weights = {word: count + 0.01 for word, count in zip(listed, counts, strict=True) if word not in dropped}
            weights |= joined(listed, cut, len(cut))
    found = sorted(zip(listed, counts.tolist(), strict=True), key=lambda item: -item[1])
    return Optimised({word: count for word, count in found if count}, segmenter, bits)


def joined(words: Sequence[str], cut: Array, most: int) -> dict[str, int]:
    """The new words that save most, with their counts. No word is joined across an `UNKNOWN`."""
    skipped = len(RESERVED)
    tokens = np.where(cut == UNKNOWN, EOS, cut + skipped).astype(np.int32)
    pairs = count_pairs(tokens, len(words) + skipped, [1], least=3, lowest=skipped)
    counts, lengths = np.bincount(tokens), np.array([0] * skipped + list(map(len, words)))
    both, first, second, total = pairs.counts, counts[pairs.firsts], counts[pairs.seconds], counts[skipped:].sum()
    after = x_log_x(both) + x_log_x(first - both) + x_log_x(second - both) - x_log_x(total - both)
    length = lengths[pairs.firsts] + lengths[pairs.seconds]
    savings = after - x_log_x(first) - x_log_x(second) + x_log_x(total) - _CHARACTER_COST * (length + 1)
    good = np.flatnonzero((savings > 0) & (length <= _LONGEST) & (mutual_information(pairs) >= _LEAST_INFORMATION))
    best = good[np.argsort(-savings[good], kind="stable")[:most]]
    rows = zip(pairs.firsts[best] - skipped, pairs.seconds[best] - skipped, both[best].tolist(), strict=True)
    return {words[first] + words[second]: count for first, second, count in rows}


def useless(words: Sequence[str], counts: Array) -> set[str]:
    """A character is never dropped."""
    known, total, dropped = dict(zip(words, counts.tolist(), strict=True)), int(counts.sum()), set()
    for word, count in known.items():
        halves = ((known.get(word[:place]), known.get(word[place:])) for place in range(1, len(word)))
        apart = max(((a + count) * (b + count) for a, b in halves if a is not None and b is not None), default=0)
        saving = count * math.log(count * total / apart) if count and apart else math.inf if count else 0
        if len(word) > 1 and saving < _CHARACTER_COST * (len(word) + 1):
            dropped.add(word)
    return dropped


def read_counts(path: str | PathLike[str], encoding: str | None = None, lang: str = "") -> dict[str, float]:
    """A line has a word, and its count is the first number, or else 1. So jieba's and Rime's lists will do."""
    separator, rows = read_table(Path(path), encoding, lang)
    has_decimal_commas = uses_decimal_commas(rows, separator)
    counts = defaultdict[str, float](float)
    for _, fields in rows:
        numbers = [plain_number(field, has_decimal_commas) for field in fields]
        place = next((place for place, number in enumerate(numbers) if number and not _COUNT(number)), 0)
        given = filter(_COUNT, numbers[place + 1 :] + numbers[:place])
        counts[fields[place]] += float(next(given, 1)) or 0.5
    if not counts:
        raise WenziError(f"{path}: holds no word; give one on each line, perhaps with its count")
    return dict(counts)


def _clauses(text: str) -> str:
    """Letters of scripts without case, with a newline in place of anything else."""
    others = {ord(each): "\n" for each in set(text) if not each.isalpha() or each.lower() != each.upper()}
    return text.translate(others) + "\n"


def _description(words: Sequence[str], counts: Array) -> float:
    listing = sum(len(word) + 1 for word, count in zip(words, counts, strict=True) if count)
    return float(x_log_x(counts.sum()) - x_log_x(counts).sum() + _CHARACTER_COST * listing)
