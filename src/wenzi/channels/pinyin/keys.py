"""Reduces pinyin, as people type and paste it, to the symbols and traits that the typing model reads.

Capitals, full-width letters, tone marks and tone digits all become plain letters with traits. Numbers, addresses and
punctuation are masked. Every step gives one symbol for each key, so that positions are kept.
"""

import re
import unicodedata
from collections.abc import Container, Mapping
from functools import lru_cache

from wenzi.channels.pinyin.layouts import Layout
from wenzi.channels.pinyin.zhuyin import ANY_TONE, LONGEST, SYMBOLS, TONE_MARKS, Keyboard
from wenzi.channels.typing.channel import Keys
from wenzi.channels.typing.links import ADDRESS, CAPITAL, DIGIT, FINISHED, JOINER, OTHER, TONE
from wenzi.channels.typing.masking import is_plain, mask
from wenzi.text.clauses import ADDRESS_PATTERN, NUMBER_PATTERN

_TONE_MARKS = {"\u0304": 1, "\u0301": 2, "\u030c": 3, "\u0306": 3, "\u0300": 4}  # A breve often stands for a caron.
_LOOKALIKES = {"ɑ": "a", "ɡ": "g", "‘": "'", "’": "'", "ʼ": "'", "′": "'"}
_CHINESE_PUNCTUATION = "，；！？（）"  # These must not be folded to ASCII, where they may be keys.
_SYMBOL_CATEGORIES = ("No", "Nl", "So")  # Nor must the likes of ①, Ⅰ and ⓐ.

_DECOMPOSED_LETTER = re.compile("[A-Za-zɑüÜ][\u0300-\u030c]+")
_COLON_UMLAUT = re.compile(r"(?<=[LlNn])u:(?=e?[1-5])")  # Dictionaries write lü4 as lu:4.
_LETTERS_AND_DIGITS = re.compile(r"([a-z]+)([0-9]*)")
_KEY_PAIR_OR_SEMICOLON = re.compile("[a-z][a-z;]|;")
_SEPARATOR = re.compile(f"(?<=[a-z;{JOINER}])(?:'+| +(?:' +)?)(?=[a-z])")  # With a space on one side, ' is a quote.
_NUMBER = re.compile(f" ?{NUMBER_PATTERN} ?")
_MODEL_NUMBER = re.compile("(?<![A-Z])[A-Z][0-9]+")
_NOT_A_SYMBOL = re.compile(f"[^a-z;{JOINER}{DIGIT}{ADDRESS}]")


def read_keys(typed: str, layout: Layout, spellings: Container[str]) -> Keys:
    """Read a line of letters. `spellings` are those of all syllables, which tell a tone digit from a number."""
    if is_plain(typed):
        return Keys.plain(typed, typed)

    typed = _DECOMPOSED_LETTER.sub(_compose, typed)
    typed = _COLON_UMLAUT.sub("ü", typed)
    keys, traits = _folded(typed)
    symbols = _read_letters(keys, traits, layout, spellings)
    return Keys(typed, _read_model_numbers(typed, symbols), bytes(traits))


def read_zhuyin(typed: str, layout: Layout, keyboard: Keyboard) -> Keys:
    """Read a line of keys or of symbols."""
    keys, traits = _folded(typed)
    plain = [own if own in SYMBOLS + TONE_MARKS else key for own, key in zip(typed, keys, strict=True)]
    standard = keyboard.symbols_of("".join(plain))
    return Keys(typed, _read_zhuyin(standard, traits, layout), bytes(traits))


def _folded(typed: str) -> tuple[str, bytearray]:
    folded = list(map(_fold, typed))
    return "".join([key for key, _ in folded]), bytearray([traits for _, traits in folded])


def is_letter(key: str) -> bool:
    """Whether a key is a Latin letter, in any case or width, and with any tone mark."""
    folded, _ = _fold(key)
    return "a" <= folded <= "z"


def _read_letters(keys: str, traits: bytearray, layout: Layout, spellings: Container[str]) -> str:
    """The symbols of full pinyin or Shuangpin. Tone digits are moved into `traits`."""
    symbols = keys
    if "." in symbols or ":" in symbols:  # Every address holds one of these, and the pattern is slow.
        symbols = mask(ADDRESS_PATTERN, ADDRESS, symbols)
    symbols = _read_tone_digits(symbols, traits, spellings, layout.tone_digits)
    if ";" in symbols:
        symbols = _read_semicolons(symbols, layout)
    if " " in symbols or "'" in symbols:
        symbols = mask(_SEPARATOR, JOINER, symbols)
    symbols = mask(_NUMBER, DIGIT, symbols)
    return _NOT_A_SYMBOL.sub(OTHER, symbols)


def _read_model_numbers(typed: str, symbols: str) -> str:
    """A capital before a number, as in A4, is no syllable. Together they are Latin text."""
    for found in _MODEL_NUMBER.finditer(typed):
        start, end = found.span()
        if symbols[end - 1] == DIGIT:
            symbols = symbols[:start] + ADDRESS * (end - start) + symbols[end:]
    return symbols


def _read_tone_digits(symbols: str, traits: bytearray, spellings: Container[str], tones: Mapping[str, int]) -> str:
    """Digits are tones only if every syllable of the line has one. Then they become joiners, and go into `traits`."""
    if not all(_is_syllable_with_tone(found, spellings, tones) for found in _LETTERS_AND_DIGITS.finditer(symbols)):
        return symbols
    for found in _LETTERS_AND_DIGITS.finditer(symbols):
        letters, digit = found.groups()
        last = found.end(1) - 1
        toned = last if letters in spellings else last - 1  # The tone is not that of the suffix r.
        traits[toned] |= tones[digit]
        traits[last] |= FINISHED
    return _LETTERS_AND_DIGITS.sub(rf"\1{JOINER}", symbols)


def _is_syllable_with_tone(found: re.Match[str], spellings: Container[str], tones: Container[str]) -> bool:
    """Whether a match is one syllable, perhaps with the suffix r, and then one tone digit."""
    letters, digits = found.groups()
    return digits in tones and (letters in spellings or letters.removesuffix("r") in spellings)


def _read_semicolons(symbols: str, layout: Layout) -> str:
    """A semicolon is punctuation, unless the layout has it for a final and it is the second key of a syllable."""
    if ";" not in layout.keys:
        return symbols.replace(";", OTHER)
    return _KEY_PAIR_OR_SEMICOLON.sub(lambda found: OTHER if found[0] == ";" else found[0], symbols)


def _read_zhuyin(line: str, traits: bytearray, layout: Layout) -> str:
    """From Zhuyin's own symbols to the keys of the standard keyboard. Tone marks are moved into `traits`."""
    symbols = []
    previous = OTHER
    for position, key in enumerate(line):
        if key in SYMBOLS:
            symbol = key
        elif previous in SYMBOLS and key in TONE_MARKS + ANY_TONE:
            symbol = JOINER
            traits[position - 1] &= ~TONE
            traits[position - 1] |= TONE_MARKS.find(key) + 1
            _mark_finished(line, traits, position)
        elif previous == JOINER and key == " ":
            symbol = JOINER
        else:
            symbol = OTHER
        symbols.append(symbol)
        previous = symbol
    return "".join(symbols).translate(layout.to_keys)


def _mark_finished(line: str, traits: bytearray, stop: int) -> None:
    """Mark the keys that may belong to the Zhuyin syllable that ends at `stop`."""
    for position in reversed(range(max(stop - LONGEST, 0), stop)):
        if line[position] not in SYMBOLS:
            break
        traits[position] |= FINISHED


def _compose(found: re.Match[str]) -> str:
    """A letter and its combining marks as one character."""
    return unicodedata.normalize("NFC", found[0].replace("ɑ", "a"))


@lru_cache(maxsize=4096)
def _fold(key: str) -> tuple[str, int]:
    """A key in lower-case ASCII, or `OTHER` if it has no such form, and its traits."""
    decomposed = unicodedata.normalize("NFKD", _LOOKALIKES.get(key, key)).lower().replace("u\u0308", "v")
    base, marks = decomposed[0], decomposed[1:]
    traits = CAPITAL if key.isupper() else 0
    if marks:
        if base in "aeiouv" and marks in _TONE_MARKS:
            return base, traits | _TONE_MARKS[marks]
        return OTHER, 0
    if key in _CHINESE_PUNCTUATION or unicodedata.category(key) in _SYMBOL_CATEGORIES or not " " <= base <= "~":
        return OTHER, 0
    return base, traits
