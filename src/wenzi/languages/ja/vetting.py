"""Paths that the language model allows and a reader would not: misread numbers, and made-up words."""

import re
from collections.abc import Sequence
from itertools import pairwise

from wenzi.languages.ja.numerals import is_numeral
from wenzi.lexicon.dictionary import Dictionary
from wenzi.lexicon.table import Role
from wenzi.pipeline.nbest import Path, Word
from wenzi.text.clauses import HAN
from wenzi.text.kana import is_hiragana

_has_numeral = re.compile("[0-9一二三四五六七八九十百千]").search
_starts_with_kanji = re.compile(f"[{HAN}]").match
_K, _S_AND_T, _P = "かきくけこ", "さしすせそたちつてと", "ぱぴぷぺぽ"
# A numeral that ends so can only come before a sound that starts so.
_SOUNDS_AFTER = {"いっ": _K + _S_AND_T + _P, "はっ": _K + _S_AND_T + _P, "ゅっ": _K + _S_AND_T + _P}
_SOUNDS_AFTER |= {"じっ": _K + _S_AND_T + _P, "ろっ": _K + _P, "ゃっ": _K + _P}
# A numeral that ends so can only come before a counter that starts so.
_COUNTERS_AFTER = {"よ": "時人円年次字", "し": "月十", "く": "月時人十"}
_NATIVE_STEMS = ("ふつ", "みっ", "よっ", "いつ", "むっ", "むい", "なの", "やっ", "よう", "ここの", "とお", "はつ")
_COUNTERS_AFTER |= dict.fromkeys(_NATIVE_STEMS, "日つ")
_SHORT_FOR = {"4": ("よ", "し"), "9": ("く",)}


def is_misread(path: Path) -> bool:
    """Whether it has a number that nobody reads so, as いっぴょう is not 一秒 and しえん is not 4円."""
    dictionary = path.dictionary
    if not (dictionary and any(map(_has_numeral, path.texts))):
        return False
    words = path.words
    return any(
        _clashes(word, following, dictionary)
        for word, following in zip(words, [*words[1:], None], strict=True)
        if is_numeral(word.text)
    )


def made_up_among(paths: Sequence[Path]) -> list[Path]:
    """If the kana spell a real word, the unlikely paths that join several, as 灰系 is beside 背景."""
    counts = list(map(_count_stems, paths))
    if 1 not in counts:
        return []
    return [path for path, count in zip(paths, counts, strict=True) if count > 1 and not path.is_contender]


def _clashes(numeral: Word, following: Word | None, dictionary: Dictionary) -> bool:
    reading = _reading_of(numeral, dictionary)
    ending = _ending_of(numeral.text, reading)
    if following is None:
        is_bare_digit = reading and (len(numeral.text) == 1 or ending in _COUNTERS_AFTER) and numeral.text.isascii()
        return bool(is_bare_digit) or reading.endswith("っ")
    next_reading = _reading_of(following, dictionary)
    if not reading:  # It was typed in digits.
        return bool(next_reading) and following.text.isascii()
    if _run_together(numeral.text, following.text):
        return True
    if ending in _NATIVE_STEMS and numeral.text.isascii() and next_reading[:1] not in ("か", "つ"):
        return True
    if ending in _SOUNDS_AFTER:
        return bool(is_hiragana(following.text)) or next_reading[:1] not in _SOUNDS_AFTER[ending]
    is_counter = bool(_starts_with_kanji(following.text)) and Role.FOLLOWS in dictionary.role(following.entry)
    if ending in _COUNTERS_AFTER and (is_counter or numeral.text.isascii()):
        return following.text[0] not in _COUNTERS_AFTER[ending]
    return is_counter and next_reading[:1] in _P and not reading.endswith("ん")


def _run_together(numeral: str, following: str) -> bool:
    """Two numbers side by side would be read as one, as 2 and 3 would. Digits may stand only beside 万, 億 and 兆."""
    if not is_numeral(following[0]) or not (numeral.isascii() or following[0].isascii()):
        return False
    return numeral not in "万億兆" and following[0] not in "万億兆"


def _ending_of(text: str, reading: str) -> str:
    if text.isascii() and reading[-1:] in _SHORT_FOR.get(text[-1], ()):
        return reading[-1]
    return reading[-2:] if reading.endswith("っ") else reading


def _reading_of(word: Word, dictionary: Dictionary) -> str:
    """It is empty for what was left as it was typed."""
    return dictionary.reading(word.entry).replace(" ", "") if dictionary.text(word.entry) else ""


def _count_stems(path: Path) -> int:
    """The words that are not in hiragana, or that stand before one that is not. A numeral is no stem."""
    pairs = pairwise(path.texts)
    return 1 + sum(1 for before, text in pairs if not is_hiragana(text) and not is_numeral(before))
