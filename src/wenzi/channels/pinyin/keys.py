"""Reduces pinyin, as people type and paste it, to plain symbols: one for each key, so that positions are kept."""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache
from itertools import takewhile

from wenzi.channels.pinyin.layouts import Layout
from wenzi.channels.typing.channel import Keys
from wenzi.channels.typing.links import ADDRESS, CAPITAL, DIGIT, FINISHED, JOINER, OTHER, TONE
from wenzi.text.clauses import ADDRESS_PATTERN, NUMBER_PATTERN

_TONE_MARKS = {"\u0304": 1, "\u0301": 2, "\u030c": 3, "\u0306": 3, "\u0300": 4}
_LOOKALIKES = {"ɑ": "a", "ɡ": "g", "‘": "'", "’": "'", "ʼ": "'", "′": "'", "ˉ": " "}
_DECOMPOSED = re.compile("[A-Za-zɑüÜ][\u0300-\u030c]+")
_COLON_UMLAUT = re.compile(r"(?<=[LlNn])u:(?=e?[1-5])")
_NUMBERED = re.compile(r"([a-z]+)([0-9]*)")
_SEPARATORS = re.compile(f"(?<=[a-z;{JOINER}])(?:'+| +(?:' +)?)(?=[a-z])")  # with a space on one side, ' is a quote
_NUMBER = re.compile(f" ?{NUMBER_PATTERN} ?")
_OTHER = re.compile(f"[^a-z;{JOINER}{DIGIT}{ADDRESS}]")
_PAIRS = re.compile("[a-z][a-z;]|;")


def read_keys(typed: str, layout: Layout, spellings: Container[str]) -> Keys:
    if typed.isascii() and typed.islower() and typed.isalpha():
        return Keys(typed, typed, bytes(len(typed)))
    typed = _COLON_UMLAUT.sub("ü", _DECOMPOSED.sub(_composed, typed))
    letters, marks = zip(*map(_plain, typed.translate(layout.to_keys)), strict=True) if typed else ((), ())
    symbols, traits = "".join(letters), bytearray(marks)
    if layout.tones:
        return Keys(typed, _zhuyin_symbols(symbols, traits, layout), bytes(traits))
    symbols = ADDRESS_PATTERN.sub(lambda found: ADDRESS * len(found[0]), symbols)
    if all(_is_numbered(found, spellings) for found in _NUMBERED.finditer(symbols)):
        for found in _NUMBERED.finditer(symbols):
            traits[found.end(1) - (1 if found[1] in spellings else 2)] |= int(found[2]) % 5  # not on the suffix r
            traits[found.end(1) - 1] |= FINISHED
        symbols = _NUMBERED.sub(rf"\1{JOINER}", symbols)
    if ";" in symbols:  # it is a key only where it is a syllable's second
        symbols = _PAIRS.sub(lambda found: found[0] if len(found[0]) == 2 else OTHER, symbols)
        symbols = symbols if ";" in layout.keys else symbols.replace(";", OTHER)
    symbols = _SEPARATORS.sub(lambda found: JOINER * len(found[0]), symbols)
    symbols = _NUMBER.sub(lambda found: DIGIT * len(found[0]), symbols)
    return Keys(typed, _OTHER.sub(OTHER, symbols), bytes(traits))


def is_letter(key: str) -> bool:
    """In any width, and with any tone mark."""
    return "a" <= _plain(key)[0] <= "z"


def _zhuyin_symbols(keys: str, traits: bytearray, layout: Layout) -> str:
    """A tone key ends a syllable. So does a space, which is the first tone but is not held to it."""
    symbols: list[str] = []
    for place, key in enumerate(keys):
        if key in layout.keys:
            symbols.append(key)
        elif (key in " '" or key in layout.tones) and symbols and symbols[-1] in layout.keys:
            traits[place - 1] = traits[place - 1] & ~TONE | layout.tones.get(key, 0)
            for before in takewhile(lambda before: symbols[before] in layout.keys, range(place - 1, -1, -1)[:3]):
                traits[before] |= FINISHED
            symbols.append(JOINER)
        else:
            symbols.append(JOINER if key == " " and symbols[-1:] == [JOINER] else OTHER)
    return "".join(symbols)


def _is_numbered(found: re.Match[str], spellings: Container[str]) -> bool:
    """Whether this is one syllable, perhaps with the suffix r, and then one tone digit."""
    letters, digits = found.groups()
    return len(digits) == 1 and digits <= "5" and (letters in spellings or letters.removesuffix("r") in spellings)


def _composed(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", found[0].replace("ɑ", "a"))


@lru_cache(maxsize=4096)
def _plain(key: str) -> tuple[str, int]:
    """A key in lower-case ASCII, or `OTHER` if it has no such form, and its traits."""
    parts = unicodedata.normalize("NFKD", _LOOKALIKES.get(key, key)).lower().replace("u\u0308", "v")
    base, marks, capital = parts[0], parts[1:], CAPITAL * key.isupper()
    if marks:
        toned = base in "aeiouv" and marks in _TONE_MARKS
        return (base, _TONE_MARKS[marks] | capital) if toned else (OTHER, 0)
    foreign = key in "，；！？（）" or unicodedata.category(key) in ("No", "Nl", "So")  # as are ①, Ⅰ and ⓐ
    return (base, capital) if " " <= base <= "~" and not foreign else (OTHER, 0)
