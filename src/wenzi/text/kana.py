"""The Japanese syllabaries, and the punctuation that is typed along with them."""

import unicodedata

MARKS = "、。「」『』（）・！？"
_HIRAGANA, _KATAKANA = ("".join(map(chr, range(first, first + 86))) for first in (0x3041, 0x30A1))
_TO_HIRAGANA, _TO_KATAKANA = str.maketrans(_KATAKANA, _HIRAGANA), str.maketrans(_HIRAGANA, _KATAKANA)
_TO_HALF = {ord(unicodedata.normalize("NFKC", chr(point))): point for point in range(0xFF61, 0xFFA0)}
_TO_WIDE = {point: point + 0xFEE0 for point in range(0x21, 0x7F)}


def hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def half_width(text: str) -> str:
    return unicodedata.normalize("NFKD", katakana(text)).translate(_TO_HALF)


def full_width(text: str) -> str:
    return text.translate(_TO_WIDE)
