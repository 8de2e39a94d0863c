"""The typing channel for Japanese, whose sounds are morae.

Kana stand for themselves. Romaji is read in every way that it may have been meant, slips included, whereas `romaji`
gives the one reading that is shown while it is typed.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path

from wenzi.channels.kana.romaji import DOUBLED, NUMBER, SHORTHANDS, SPELLINGS, chunks, morae, to_kana, to_keys
from wenzi.channels.typing.channel import Keys, TypingChannel
from wenzi.channels.typing.links import ADDRESS, CAPITAL, DIGIT, END, FIRST_SIGN, JOINER, OTHER
from wenzi.channels.typing.masking import is_plain, mask
from wenzi.channels.typing.styles import Styles, read_styles
from wenzi.channels.typing.variants import BEFORE, CAREFUL, Manner, Variant, keyboard_variants, neighbours
from wenzi.core.compiled import Array
from wenzi.text.clauses import ADDRESS_PATTERN
from wenzi.text.kana import FULL_WIDTH_FORMS, MARKS, hiragana

SOUNDS = [*SPELLINGS, *(mark for mark in MARKS if mark not in SPELLINGS)]

# A symbol is one byte, so each kana and each Japanese mark is given a byte above ASCII, called its sign.
_SIGNS = {character: chr(FIRST_SIGN + number) for number, character in enumerate(sorted(set("".join(SOUNDS))))}
_TO_SIGNS = str.maketrans(_SIGNS)
_SIGNED = "".join(_SIGNS)
_ANY_SIGN = "\x80-\xff"

_MORA_KEYS = "abcdefghijklmnopqrstuvwxyz-"
_PUNCTUATION_KEYS = ",./[]"
_JOINS_N = "aeiouy"  # An n before one of these begins a mora, such as な or にゃ.
_RARE_FIRST_KEYS = "lxq"  # Nobody means a spelling that starts with one of these and then types it with a slip.

_TO_ASCII = {wide: narrow for narrow, wide in FULL_WIDTH_FORMS.items() if chr(wide) not in MARKS + "，．"}
_SHORTHAND = re.compile("|".join(map(re.escape, SHORTHANDS)))
_ONLY_SIGNED = re.compile(f"[{_SIGNED}]*")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_HALF_WIDTH_OR_DECOMPOSED = re.compile("[\uff61-\uff9f]+|.[\u3099\u309a]")
_NEITHER_ASCII_NOR_SIGNED = re.compile(f"[^ -~{_SIGNED}]")
_LATIN_AMONG_KANA = re.compile("[A-Za-z](?:[ .'-]?[A-Za-z0-9])*")
_LATIN_AMONG_ROMAJI = re.compile(f"{ADDRESS_PATTERN.pattern}|[A-Z]{{2,}}|[A-Z](?![a-z])", re.ASCII)
_NUMBER = re.compile(NUMBER)
_SEPARATOR = re.compile(f"(?<=[a-z{_ANY_SIGN}-])[ ']+(?=[a-z{_ANY_SIGN}])|(?<=n)'")
_SYMBOLS = f"a-z{_ANY_SIGN}{JOINER}{DIGIT}{ADDRESS}"
_OTHER_AMONG_KANA = re.compile(f"[^{_SYMBOLS}]")
_OTHER_AMONG_ROMAJI = re.compile(f"[^{_SYMBOLS}{re.escape(_PUNCTUATION_KEYS)}-]")

_EXACT = Manner((), ())
_LONE_N = Manner(("lone-n",), ("lone-n",))  # The typist gives ん one n, even where it joins the next key.
_SHARED_N = Manner(("shared-n",), ("shared-n",))  # The typist means ん and な by nna, which is shown as んあ.


class KanaChannel(TypingChannel):
    """Turns kana or romaji into every sequence of morae that they may have been meant for."""

    name = "kana"

    def __init__(self, sounds: Mapping[str, int], frequencies: Array, styles: Styles | None = None) -> None:
        typed = {mora: sounds[mora] for mora in SOUNDS if mora in sounds}
        super().__init__(sounds, typed, frequencies, styles or usual_styles())

    def variants(self, sounds: Mapping[str, int]) -> Iterator[Variant]:
        near = neighbours(_MORA_KEYS)
        for mora, sound in sounds.items():
            yield Variant(mora.translate(_TO_SIGNS), sound, _EXACT)
            for spelling in SPELLINGS.get(mora, []):
                yield from _romaji_variants(spelling, sound, near)
            if mora == "ん":
                for key in _JOINS_N:
                    yield Variant(f"n{BEFORE}{key}", sound, _LONE_N)
                yield Variant(f"n{BEFORE}n", sound, _SHARED_N)
            for spelling in _unlisted_spellings(mora):
                yield Variant(spelling, sound, _EXACT)

    def read(self, typed: str) -> Keys:
        """Letters among kana are Latin text. In a line with no kana, they are romaji."""
        if _SHORTHAND.search(typed) and not _HIRAGANA.search(typed) and not ADDRESS_PATTERN.search(typed):
            typed = "".join(to_keys(kana) if keys in SHORTHANDS else keys for keys, kana in chunks(typed))
        if is_plain(typed):
            return Keys.plain(typed, typed)
        if _ONLY_SIGNED.fullmatch(typed):
            return Keys.plain(typed, typed.translate(_TO_SIGNS))

        typed = _HALF_WIDTH_OR_DECOMPOSED.sub(lambda found: unicodedata.normalize("NFKC", found[0]), typed)
        keys = hiragana(typed).translate(_TO_ASCII)
        keys = _NEITHER_ASCII_NOR_SIGNED.sub(OTHER, keys)
        traits = bytes([CAPITAL if "A" <= key <= "Z" else 0 for key in keys])
        if _HIRAGANA.search(keys):
            latin, other = _LATIN_AMONG_KANA, _OTHER_AMONG_KANA
        else:
            latin, other = _LATIN_AMONG_ROMAJI, _OTHER_AMONG_ROMAJI

        symbols = mask(latin, ADDRESS, keys).lower()
        symbols = mask(_NUMBER, DIGIT, symbols)
        symbols = symbols.translate(_TO_SIGNS)
        symbols = mask(_SEPARATOR, JOINER, symbols)
        return Keys(typed, other.sub(OTHER, symbols), traits)

    def usual_form(self, typed: str) -> str:
        return to_kana(typed) if typed.isascii() else hiragana(typed)

    def reading_of(self, typed: str) -> str:
        sounds = morae(self.usual_form(typed))
        if all(sound in SOUNDS for sound in sounds):
            return " ".join(sounds)
        return ""


def usual_styles() -> Styles:
    return read_styles(Path(__file__).with_name("typing.toml"))


def _romaji_variants(spelling: str, sound: int, near: dict[str, str]) -> list[Variant]:
    """A listed spelling, with its slips if it is one in which people make them."""
    if spelling[0] in _RARE_FIRST_KEYS or not all(key in _MORA_KEYS for key in spelling):
        return [Variant(spelling, sound, _EXACT)]
    # The careful variant is the one for capitals, which are always Latin text in Japanese.
    variants = keyboard_variants(spelling, sound, (), near)
    return [variant for variant in variants if not variant.spelling.startswith(CAREFUL)]


def _unlisted_spellings(mora: str) -> list[str]:
    """The spellings that depend on the next key, and those that give a small kana keys of its own, as in kilya."""
    if mora == "っ":
        doubled = [key + BEFORE + key for key in DOUBLED]
        return [*doubled, f"t{BEFORE}c"]
    if mora == "ん":
        symbols = {*_MORA_KEYS, *_PUNCTUATION_KEYS, *_SIGNS.values(), END, JOINER, OTHER, DIGIT, ADDRESS}
        with_n = [f"n{BEFORE}{symbol}" for symbol in sorted(symbols - {*_JOINS_N, "n"})]
        with_m = [f"m{BEFORE}{key}" for key in "bmp"]
        return with_n + with_m
    if len(mora) > 1:
        usual_small_spellings = SPELLINGS[mora[1]][:2]
        return [large + small for large in SPELLINGS[mora[0]] for small in usual_small_spellings]
    return []
