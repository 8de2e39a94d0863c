"""Simplified Chinese, in which the model works, to and from the script that a person writes."""

from collections.abc import Sequence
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

    def read(self, text: str) -> str:
        return text if self.is_simplified else _convert(self._in, text)


def _convert(converter: object, text: str) -> str:
    """OpenCC takes only what a C string of UTF-8 can hold. These conversions keep the number of characters."""
    plain = text.replace("\0", "?").encode(errors="replace").decode()
    converted: str = converter.convert(plain)  # type: ignore[attr-defined]
    if len(converted) != len(text):
        return text
    return converted if plain == text else "".join(a if b == "?" else b for a, b in zip(text, converted, strict=True))
