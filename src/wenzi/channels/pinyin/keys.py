"""Reduces pinyin, as people type and paste it, to plain symbols: one for each key, so that positions are kept."""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from wenzi.text.clauses import NUMBER_PATTERN

# The symbols are a to z, with v for ü, and these.
JOINER = "_"  # ends a syllable and leaves no trace: an apostrophe, a space or a tone digit
DIGIT = "#"
OTHER = "."

_TONE_MARKS = {"\u0304": 1, "\u0301": 2, "\u030c": 3, "\u0306": 3, "\u0300": 4}
_LOOKALIKES = {"ɑ": "a", "ɡ": "g", "‘": "'", "’": "'", "ʼ": "'", "′": "'"}
_DECOMPOSED = re.compile("[A-Za-zɑüÜ][\u0300-\u030c]+")
_COLON_UMLAUT = re.compile(r"(?<=[LlNn])u:(?=e?[1-5])")
_NUMBERED = re.compile(r"([a-z]+)([0-9]*)")
_SEPARATORS = re.compile(r"(?<=[a-z_])(?:'+| +(?:' +)?)(?=[a-z])")  # with a space on one side, ' is a quote
_NUMBER = re.compile(f" ?{NUMBER_PATTERN} ?")
_OTHER = re.compile(r"[^a-z_#]")


class Keys(NamedTuple):
    typed: str
    symbols: str
    tones: bytes  # 1 to 4 on one letter of each syllable that was given a tone, and 0 elsewhere


def read_keys(typed: str, syllables: Container[str]) -> Keys:
    if typed.isascii() and typed.islower() and typed.isalpha():
        return Keys(typed, typed, bytes(len(typed)))
    typed = _COLON_UMLAUT.sub("ü", _DECOMPOSED.sub(_composed, typed))
    letters, marks = zip(*map(_plain, typed), strict=True) if typed else ((), ())
    symbols, tones = "".join(letters), bytearray(marks)
    if all(_is_numbered(found, syllables) for found in _NUMBERED.finditer(symbols)):
        for found in _NUMBERED.finditer(symbols):
            tones[found.end(1) - (1 if found[1] in syllables else 2)] = int(found[2]) % 5  # not on the suffix r
        symbols = _NUMBERED.sub(rf"\1{JOINER}", symbols)
    symbols = _SEPARATORS.sub(lambda found: JOINER * len(found[0]), symbols)
    symbols = _NUMBER.sub(lambda found: DIGIT * len(found[0]), symbols)
    return Keys(typed, _OTHER.sub(OTHER, symbols), bytes(tones))


def _is_numbered(found: re.Match[str], syllables: Container[str]) -> bool:
    """Whether this is one syllable, perhaps with the suffix r, and then one tone digit."""
    letters, digits = found.groups()
    return len(digits) == 1 and digits <= "5" and (letters in syllables or letters.removesuffix("r") in syllables)


def _composed(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", found[0].replace("ɑ", "a"))


@lru_cache(maxsize=4096)
def _plain(key: str) -> tuple[str, int]:
    """A key in lower-case ASCII, or "?" if it has no part in pinyin or numbers, and the tone that it is marked with."""
    parts = unicodedata.normalize("NFKD", _LOOKALIKES.get(key, key)).lower().replace("u\u0308", "v")
    base, marks = parts[0], parts[1:]
    if marks:
        toned = base in "aeiouv" and marks in _TONE_MARKS
        return (base, _TONE_MARKS[marks]) if toned else ("?", 0)
    symbolic = unicodedata.category(key) in ("No", "Nl", "So")  # ①, Ⅰ and ⓐ are no digits or letters
    return base if base.isascii() and (base.isalnum() or base in "' .:%") and not symbolic else "?", 0
