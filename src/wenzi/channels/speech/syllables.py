"""Reads the labels that recognisers give to syllables and to silence, as the lexicon's sounds and tones."""

import re
from collections.abc import Mapping
from functools import lru_cache

from wenzi.channels.pinyin.keys import read_keys
from wenzi.channels.pinyin.layouts import Layout
from wenzi.channels.typing.links import JOINER, TONE

_SILENCE = re.compile(r"|sil[be]?|sp|spn|pau|sent-(start|end)|[<\[!#(+].*|\W+|_")
_HUMS = ("n", "ng", "m", "hm", "hng")  # These are all read as en, which is how 嗯 is typed.
_WORD_START = "▁"  # SentencePiece puts this before the first piece of a word.

Syllable = tuple[int, int]  # A sound, and its tone or 0.


class Syllables:
    """The syllables of one lexicon. `read` remembers the labels that it has seen."""

    def __init__(self, sounds: Mapping[str, int]) -> None:
        self._layout = Layout("pinyin")
        names = filter(str.isalpha, sounds)
        self._sounds = {spelling: sounds[name] for name in names for spelling in self._layout.spellings(name)}
        self.read = lru_cache(4096)(self._read)

    def _read(self, label: str) -> list[Syllable] | None:
        """The syllables of a label: none for silence, and two for one with the suffix r. None if it is not pinyin.

        A tone may be a digit or a mark.
        """
        label = label.lower().removeprefix(_WORD_START)
        if _SILENCE.fullmatch(label):
            return []
        if label.rstrip("012345") in _HUMS:
            return [(self._sounds["en"], 0)]
        keys = read_keys(label.replace("u:", "v"), self._layout, self._sounds)
        letters = keys.symbols.rstrip(JOINER)
        tone = max(traits & TONE for traits in keys.traits)
        if letters in self._sounds:
            return [(self._sounds[letters], tone)]
        stem = letters.removesuffix("r")
        if stem in self._sounds:
            return [(self._sounds[stem], tone), (self._sounds["er"], 0)]
        return None
