"""The labels that recognisers give to syllables and to silence."""

import re
from collections.abc import Mapping
from functools import lru_cache

from wenzi.channels.pinyin.keys import read_keys
from wenzi.channels.pinyin.layouts import Layout
from wenzi.channels.typing.links import JOINER, TONE

_IS_SILENCE = re.compile(r"|sil[be]?|sp|spn|pau|sent-(start|end)|[<\[!#(+].*|\W+|_").fullmatch
_HUMS = ("n", "ng", "m", "hm", "hng")
Syllable = tuple[int, int]  # a sound, and its tone or 0


class Syllables:
    def __init__(self, sounds: Mapping[str, int]) -> None:
        self._layout, names = Layout("pinyin"), filter(str.isalpha, sounds)
        self._sounds = {spelling: sounds[name] for name in names for spelling in self._layout.spellings(name)}
        self.read = lru_cache(4096)(self._read)

    def _read(self, label: str) -> list[Syllable] | None:
        """No syllable for silence, and two for one with the suffix r. A tone may be a digit or a mark."""
        if _IS_SILENCE(label := label.lower().removeprefix("▁")):
            return []
        if label.rstrip("012345") in _HUMS:
            return [(self._sounds["en"], 0)]
        keys = read_keys(label.replace("u:", "v"), self._layout, self._sounds)
        letters, tone = keys.symbols.rstrip(JOINER), max(trait & TONE for trait in keys.traits)
        if letters in self._sounds:
            return [(self._sounds[letters], tone)]
        stem = self._sounds.get(letters.removesuffix("r"))
        return None if stem is None else [(stem, tone), (self._sounds["er"], 0)]
