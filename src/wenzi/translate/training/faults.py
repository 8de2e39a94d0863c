"""Rules that come of a wrong link, and would change what a sentence says. A side has the traits of all its words."""

import re
from collections.abc import Iterable

import numpy as np

from wenzi.core.compiled import Array
from wenzi.text.clauses import NUMBER
from wenzi.translate import numbers

NEGATION, AMOUNT, YEAR, CONTENT, COPIED = (1 << bit for bit in range(5))
_NEGATIONS = ("not", "no", "never", "nothing", "nobody", "none", "neither", "nor", "nowhere")
_ENCLOSING = '“”"《》()（）'
_IS_AMOUNT = re.compile("[〇零二两三四五六七八九十百千万亿][一二三四五六七八九十百千万亿]*").fullmatch


def english_traits(words: Iterable[str]) -> Array:
    """With two more, of none, for a gap and for nothing."""

    def trait(word: str) -> int:
        if word in (*numbers.KINDS, "one", "two"):
            return AMOUNT | YEAR * (word == numbers.YEAR)
        return NEGATION * (word in _NEGATIONS) | COPIED * (word in _ENCLOSING) | CONTENT * word[0].isalnum()

    return np.array([*map(trait, words), 0, 0], np.uint8)


def chinese_traits(words: Iterable[str]) -> Array:
    def trait(word: str) -> int:
        if word == NUMBER or _IS_AMOUNT(word):
            return AMOUNT
        is_copied = word in _ENCLOSING or (word.isascii() and word.isalnum())
        rest = YEAR if word == "年" else CONTENT * (word.isalpha() and word not in ("个", "一", "一个", "两个"))
        return NEGATION * bool(re.search("[不没别无未非勿否莫禁]", word)) | COPIED * is_copied | rest

    return np.array(list(map(trait, words)), np.uint8)


def is_faulty(english: Array, chinese: Array) -> Array:
    """A rule may not drop a negation, hold what is best copied, add a unit to a bare number, or make up a number."""
    drops, holds = english & ~chinese & NEGATION > 0, (english | chinese) & COPIED > 0
    adds = (english & (AMOUNT | CONTENT) == AMOUNT) & (chinese & ~english & (CONTENT | YEAR) > 0)
    return np.asarray(drops | holds | adds | ((chinese == AMOUNT) & (english & AMOUNT == 0)))
