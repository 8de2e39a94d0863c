"""Kana stand for themselves. Romaji is read in every way that it may have been meant, slips included."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path

from wenzi.channels.kana.romaji import DOUBLED, NUMBER, SPELLINGS, morae, to_kana
from wenzi.channels.typing.channel import Keys, TypingChannel
from wenzi.channels.typing.links import ADDRESS, CAPITAL, DIGIT, END, FIRST_SIGN, JOINER, OTHER
from wenzi.channels.typing.styles import read_styles
from wenzi.channels.typing.variants import BEFORE, PLAIN, Manner, Variant, neighbours, typings
from wenzi.core.compiled import Array
from wenzi.text.clauses import ADDRESS_PATTERN
from wenzi.text.kana import MARKS, hiragana

SOUNDS = [*SPELLINGS, *(mark for mark in MARKS if mark not in SPELLINGS)]
_SIGNS = {sign: chr(FIRST_SIGN + number) for number, sign in enumerate(sorted({*"".join(SOUNDS)}))}
_KEYS = "abcdefghijklmnopqrstuvwxyz-"
_ALL_SIGNS = re.compile(f"[{''.join(_SIGNS)}]*").fullmatch
_HAS_KANA = re.compile("[ぁ-ゖ]").search
_COMPOSABLE = re.compile("[\uff61-\uff9f]+|.[\u3099\u309a]")
_TO_SIGNS = str.maketrans(_SIGNS)
_NARROW = {point: point - 0xFEE0 for point in range(0xFF01, 0xFF5F) if chr(point) not in (*MARKS, "，", "．")}
_LATIN = re.compile("[A-Za-z](?:[ .'-]?[A-Za-z0-9])*")
_KEPT_IN_ROMAJI = re.compile(f"{ADDRESS_PATTERN.pattern}|[A-Z]{{2,}}|[A-Z](?![a-z])", re.ASCII)
_SEPARATORS = re.compile("(?<=[a-z\x80-\xff-])[ ']+(?=[a-z\x80-\xff])|(?<=n)'")
_NUMBER = re.compile(NUMBER)
_OUTSIDE = re.compile(f"[^ -~{''.join(_SIGNS)}]")
_UNSPELLED = re.compile(f"[^a-z\x80-\xff{JOINER}{DIGIT}{ADDRESS}]")
_UNSPELLED_ROMAJI = re.compile(f"[^a-z\x80-\xff{JOINER}{DIGIT}{ADDRESS},./\\[\\]-]")
_PLAIN, _LONE_N = Manner((), ()), Manner(("lone-n",), ("lone-n",))


class KanaChannel(TypingChannel):
    name = "kana"

    def __init__(self, sounds: Mapping[str, int], frequencies: Array) -> None:
        known = {mora: sounds[mora] for mora in SOUNDS if mora in sounds}
        super().__init__(sounds, known, frequencies, read_styles(Path(__file__).with_name("typing.toml")))

    def variants(self, sounds: Mapping[str, int]) -> Iterator[Variant]:
        near = neighbours(_KEYS)
        for mora, sound in sounds.items():
            yield Variant(mora.translate(_TO_SIGNS), sound, _PLAIN)
            for spelling in SPELLINGS.get(mora, []):
                slips = set(spelling) <= set(_KEYS) and spelling[0] not in "lxq"  # nobody means those by a slip
                ways = typings(spelling, sound, (), near) if slips else [Variant(spelling, sound, _PLAIN)]
                yield from (way for way in ways if not way.spelling.startswith(PLAIN))  # a capital is always Latin
            yield from (Variant(f"n{BEFORE}{key}", sound, _LONE_N) for key in "aeiouy" if mora == "ん")
            yield from (Variant(spelling, sound, _PLAIN) for spelling in _more_spellings(mora))

    def read(self, typed: str) -> Keys:
        """Among kana, letters are Latin. With no kana, they are romaji."""
        if _ALL_SIGNS(typed):
            return Keys(typed, typed.translate(_TO_SIGNS), bytes(len(typed)))
        if typed.isascii() and typed.islower() and typed.isalpha():
            return Keys(typed, typed, bytes(len(typed)))
        typed = _COMPOSABLE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), typed)
        keys = _OUTSIDE.sub(OTHER, hiragana(typed).translate(_NARROW))
        romaji = not _HAS_KANA(keys)
        traits = bytes(CAPITAL * ("A" <= key <= "Z") for key in keys)
        keys = (_KEPT_IN_ROMAJI if romaji else _LATIN).sub(lambda found: ADDRESS * len(found[0]), keys)
        keys = _NUMBER.sub(lambda found: DIGIT * len(found[0]), keys.lower()).translate(_TO_SIGNS)
        keys = _SEPARATORS.sub(lambda found: JOINER * len(found[0]), keys)
        return Keys(typed, (_UNSPELLED_ROMAJI if romaji else _UNSPELLED).sub(OTHER, keys), traits)

    def usual_form(self, typed: str) -> str:
        return to_kana(typed) if typed.isascii() else hiragana(typed)

    def reading_of(self, typed: str) -> str:
        sounds = morae(self.usual_form(typed))
        return " ".join(sounds) if all(sound in SOUNDS for sound in sounds) else ""


def _more_spellings(mora: str) -> list[str]:
    """Those that depend on the next key, and those that spell a small kana by itself."""
    if mora == "っ":
        return [*(key + BEFORE + key for key in DOUBLED), f"t{BEFORE}c"]
    if mora == "ん":
        after = sorted({*_KEYS, *",./[]", END, JOINER, OTHER, DIGIT, ADDRESS, *_SIGNS.values()} - set("aeiouy"))
        return [*(f"n{BEFORE}{key}" for key in after), *(f"m{BEFORE}{key}" for key in "bmp")]
    return [first + second for first in SPELLINGS[mora[0]] for second in SPELLINGS[mora[1]][:2]] if mora[1:] else []
