"""Simplified Chinese, in which the language model works, to and from the script that a person writes."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import Any

_CONVERSIONS = {"traditional": ("s2t", "t2s"), "taiwan": ("s2tw", "tw2s"), "hong-kong": ("s2hk", "hk2s")}
_REGIONAL_FORMS = {"taiwan": "t2tw", "hong-kong": "t2hk"}

# OpenCC would simplify these, but the Table of General Standard Chinese Characters has them, mostly for names.
_ALSO_SIMPLIFIED = set("乾剋劄吒夥徵扞於昇氾爇祕脩苧蒐薳薹袷谿釐陞麽")
# The simplified form of these depends on how they are read.
_BY_SOUND = {
    ("乾", "gan"): "干", ("乾", "qian"): "乾", ("沈", "chen"): "沉", ("沈", "shen"): "沈",
    ("著", "zhao"): "着", ("著", "zhe"): "着", ("著", "zhuo"): "着", ("著", "zhu"): "著",
}  # fmt: skip
_READ_TWO_WAYS = {character for character, _ in _BY_SOUND}


class Script:
    def __init__(self, name: str, has_lexicon: bool = False) -> None:
        """`has_lexicon` tells that the model has a traditional lexicon. Otherwise, what it finds is rewritten."""
        self.name = name
        self.is_simplified = name not in _CONVERSIONS
        self.is_native = has_lexicon and not self.is_simplified
        self.is_rewritten = not (has_lexicon or self.is_simplified)
        if not self.is_simplified:
            self._out, self._in = map(_opencc, _CONVERSIONS[name])
            self._regional = _opencc(_REGIONAL_FORMS[name]) if name in _REGIONAL_FORMS else None

    def write(self, words: Sequence[str]) -> Sequence[str]:
        """A word of several characters settles its own forms. A single one takes its form from the whole text."""
        if self.is_simplified:
            return words
        whole, ends = _convert(self._out, "".join(words)), accumulate(map(len, words))
        return [whole[end - 1] if len(word) == 1 else self._word(word) for word, end in zip(words, ends, strict=True)]

    def _word(self, word: str) -> str:
        """An imported word may be traditional already. Converting it again would turn 陳里髮 into 陳裡髮."""
        if not is_traditional(word):
            return _convert(self._out, word)
        return _convert(self._regional, word) if self._regional else word

    def forms(self, character: str) -> list[str]:
        """All that one simplified character may stand for, such as 發 and 髮 for 发."""
        return [] if self.is_simplified else self._forms.get(character, [])

    @cached_property
    def _forms(self) -> dict[str, list[str]]:
        pairs = (bytes([lead, trail]) for lead in range(0xA4, 0xFA) for trail in range(0x40, 0xFF))
        big5 = [each for pair in pairs if (each := pair.decode("big5", "ignore")) >= "\u4e00"]  # commoner ones first
        forms: dict[str, list[str]] = {}
        for form, simple in zip(big5, self.read(" ".join(big5))[::2], strict=True):
            forms.setdefault(simple, []).append(form)
        return forms

    def read(self, text: str) -> str:
        return text if self.is_simplified else _convert(self._in, text)

    def shown(self, words: Sequence[str]) -> Sequence[str]:
        """From the lexicon's forms to the user's."""
        return self.write(words) if self.is_rewritten else words

    def as_in_lexicon(self, text: str) -> str:
        """From the user's forms to the lexicon's."""
        return self.read(text) if self.is_rewritten else text

    def simplified(self, text: str) -> str:
        """From the lexicon's forms to the language model's."""
        return self.read(text) if self.is_native else text


AS_WRITTEN = Script("")  # This changes nothing.


def is_traditional(word: str) -> bool:
    """Whether it has a character that only traditional Chinese has, and none that only simplified Chinese has."""
    return any(map(_is_only_traditional, word)) and not has_simplified(word)


def has_simplified(word: str) -> bool:
    """Whether it has a character that only simplified Chinese has."""
    return any(map(_is_only_simplified, word))


def find_traditional(words: Sequence[str]) -> list[int]:
    """The places of the traditional words. It is far quicker than asking about each."""
    characters = set("".join(words))
    traditional = set(filter(_is_only_traditional, characters))
    places = [place for place, word in enumerate(words) if not traditional.isdisjoint(word)]
    simplified = set(filter(_is_only_simplified, set("".join(words[place] for place in places))))
    return [place for place in places if simplified.isdisjoint(words[place])]


def simplify(words: Sequence[str], readings: Sequence[str]) -> list[str]:
    """For traditional words, each with its spaced pinyin or with an empty string. It would spoil 王昇 or 沈思怡."""
    converted = _convert(_opencc("tw2s"), "\n".join(words))
    starts = accumulate((len(word) + 1 for word in words), initial=0)
    usual = (converted[start : start + len(word)] for word, start in zip(words, starts, strict=False))
    return list(map(_by_sound, words, readings, usual))


def _by_sound(word: str, reading: str, simplified: str) -> str:
    if _READ_TWO_WAYS.isdisjoint(word) or len(syllables := reading.split()) != len(word):
        return simplified
    forms = zip(word, syllables, simplified, strict=True)
    return "".join(_BY_SOUND.get((character, syllable), usual) for character, syllable, usual in forms)


@lru_cache(maxsize=1 << 16)
def _is_only_traditional(character: str) -> bool:
    return character not in _ALSO_SIMPLIFIED and _convert(_opencc("t2s"), character) != character


@lru_cache(maxsize=1 << 16)
def _is_only_simplified(character: str) -> bool:
    """Some characters that OpenCC would change, such as 里 and 范, are traditional too. Big5 has those."""
    return not character.encode("big5", "ignore") and _convert(_opencc("s2t"), character) != character


@cache
def _opencc(conversion: str) -> Any:
    from opencc import OpenCC

    return OpenCC(conversion)


def _convert(converter: Any, text: str) -> str:
    """OpenCC takes only what a C string of UTF-8 can hold. These conversions keep the number of characters."""
    plain = text.replace("\0", "?").encode(errors="replace").decode()
    converted: str = converter.convert(plain)
    if len(converted) != len(text):
        return text
    return converted if plain == text else "".join(a if b == "?" else b for a, b in zip(text, converted, strict=True))
