"""Simplified Chinese, in which the model works, to and from the script that a person writes."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

_CONVERSIONS = {"traditional": ("s2t", "t2s"), "taiwan": ("s2tw", "tw2s"), "hong-kong": ("s2hk", "hk2s")}


class Script:
    def __init__(self, name: str) -> None:
        self.is_simplified = name not in _CONVERSIONS
        if not self.is_simplified:
            from opencc import OpenCC

            self._out, self._in = map(OpenCC, _CONVERSIONS[name])

    def write(self, words: Sequence[str]) -> Sequence[str]:
        """A word of several characters settles its own forms. A single one takes its form from the whole text."""
        if self.is_simplified:
            return words
        whole, ends = _convert(self._out, "".join(words)), accumulate(map(len, words))
        return [
            whole[end - 1] if len(word) == 1 else _convert(self._out, word)
            for word, end in zip(words, ends, strict=True)
        ]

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


def _convert(converter: object, text: str) -> str:
    """OpenCC takes only what a C string of UTF-8 can hold. These conversions keep the number of characters."""
    plain = text.replace("\0", "?").encode(errors="replace").decode()
    converted: str = converter.convert(plain)  # type: ignore[attr-defined]
    if len(converted) != len(text):
        return text
    return converted if plain == text else "".join(a if b == "?" else b for a, b in zip(text, converted, strict=True))
