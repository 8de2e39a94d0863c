"""Conversions among the forms of Japanese text: hiragana, katakana, and the half-width and full-width forms."""

import re
import unicodedata

MARKS = "、。「」『』（）・！？"  # This punctuation is typed and converted along with kana.

_HIRAGANA = "".join(map(chr, range(ord("ぁ"), ord("ゖ") + 1)))
_KATAKANA = "".join(map(chr, range(ord("ァ"), ord("ヶ") + 1)))
_TO_HIRAGANA = str.maketrans(_KATAKANA, _HIRAGANA)
_TO_KATAKANA = str.maketrans(_HIRAGANA, _KATAKANA)

_HALF_WIDTH_POINTS = range(ord("｡"), ord("ﾟ") + 1)
_TO_HALF_WIDTH = {ord(unicodedata.normalize("NFKC", chr(point))): point for point in _HALF_WIDTH_POINTS}

_FULL_WIDTH_OFFSET = ord("！") - ord("!")
FULL_WIDTH_FORMS = {point: point + _FULL_WIDTH_OFFSET for point in range(ord("!"), ord("~") + 1)}

is_hiragana = re.compile("[ぁ-ゖー]+").fullmatch


def hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def half_width(text: str) -> str:
    """Kana as half-width katakana, in which a voicing mark is a character of its own."""
    return unicodedata.normalize("NFKD", katakana(text)).translate(_TO_HALF_WIDTH)


def full_width(text: str) -> str:
    """ASCII letters, digits and punctuation in their full-width forms."""
    return text.translate(FULL_WIDTH_FORMS)
