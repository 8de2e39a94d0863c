"""The typing channel for Jyutping. Lazy sounds and informal spellings are its fuzzy habits."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from wenzi.channels.pinyin.accents import Part, variants
from wenzi.channels.pinyin.channel import PinyinChannel
from wenzi.channels.pinyin.layouts import Layout
from wenzi.channels.typing.channel import Keys
from wenzi.channels.typing.links import FINISHED, JOINER
from wenzi.channels.typing.styles import Styles, read_styles
from wenzi.channels.typing.variants import Variant
from wenzi.core.compiled import Array
from wenzi.user.settings import Settings

_INITIAL_AND_FINAL = re.compile("((?:ng|[gk]w|[^aeiouy])(?=[aeiouy])|)(.*)")
_TONE_LETTERS = {"v": 1, "x": 2, "q": 3, "vv": 4, "xx": 5, "qq": 6}  # As in Rime, they leave the digits free to pick.
_TONE = re.compile("(?<=[a-z])(vv?|xx?|qq?)(?!e)")  # English has many words such as love.
_NONE = "none"  # In the name of a habit, this stands for no initial.


class JyutpingLayout(Layout):
    def __init__(self) -> None:
        super().__init__("pinyin")
        self.name = "jyutping"
        self.tone_digits = {str(tone): tone for tone in range(1, 7)}

    def spellings(self, syllable: str) -> list[str]:
        return [syllable]


class JyutpingChannel(PinyinChannel):
    def __init__(self, sounds: Mapping[str, int], frequencies: Array, styles: Styles) -> None:
        super().__init__(sounds, frequencies, JyutpingLayout(), styles)

    def variants(self, sounds: Mapping[str, int]) -> Iterator[Variant]:
        return variants(self.layout, sounds, _fuzzy_parts)

    def read(self, typed: str) -> Keys:
        """Letters are tones only in a line that is all Jyutping, so that English words keep them."""
        keys = super().read(typed)
        if not _TONE.search(typed) or not self.is_spelled(_TONE.sub("'", typed).rstrip("'"), may_go_on=True):
            return keys
        traits = bytearray(keys.traits)
        for tone in _TONE.finditer(keys.symbols):
            traits[tone.start() - 1] |= _TONE_LETTERS[tone[0]] | FINISHED
        return Keys(keys.typed, _TONE.sub(lambda tone: JOINER * len(tone[0]), keys.symbols), bytes(traits))

    def in_full(self, typed: str) -> str:
        """The tables of extras know only Mandarin's sounds."""
        return ""


def styles_of(settings: Settings) -> Styles:
    return Styles.of(settings.jyutping, _usual_styles()) if settings.jyutping else _usual_styles()


def _usual_styles() -> Styles:
    return read_styles(Path(__file__).with_name("typing.toml"))


def _fuzzy_parts(syllable: str) -> tuple[list[Part], list[Part]]:
    """A habit is named for what is meant and what is typed, as `initial-n-l` and `vowel-eo-oe` are."""
    initial, final = _INITIAL_AND_FINAL.findall(syllable)[0]
    initials, finals = [Part(initial)], [Part(final)]
    for habit in (habit for habit in _usual_styles().habits if "-" in habit):
        kind, meant, typed = habit.replace(_NONE, "").split("-")
        if kind == "initial" and initial == meant and final[0] in "aeiouy":
            is_merged = final.startswith(typed) and typed == "y"  # People type yu for jyu.
            initials.append(Part("" if is_merged else typed, (habit,)))
        elif kind == "vowel" and re.match(f"{meant}(?!a)", final):
            finals.append(Part(typed + final.removeprefix(meant), (habit,)))
        elif kind == "ending" and final.endswith(meant) and final != meant:
            finals.append(Part(final.removesuffix(meant) + typed, (habit,)))
        elif kind == "whole" and syllable == meant:
            finals.append(Part(typed, (habit,)))
    return initials, finals
