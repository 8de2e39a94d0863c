"""Running text as people type it: in bursts of a word or two, each of which is picked before the next begins."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from wenzi.analysis.segmenting.segmenter import UNKNOWN, Segmenter
from wenzi.core.errors import WenziError
from wenzi.core.limits import MAX_COMPOSITION, MAX_TYPED
from wenzi.lexicon.dictionary import Dictionary
from wenzi.lexicon.table import Role, leans_on
from wenzi.text.files import read_lines
from wenzi.text.script import find_traditional
from wenzi.user.lists.entries import mostly

_SIZES = (1, 1, 2, 2, 3)  # A burst has so many words, where the lexicon does not mark phrases.
_ROW = re.compile(r"([a-zぁ-ゖー][a-z'ぁ-ゖー]*)\t([^\t]+)\t?(.*)")
_KANA = re.compile("[ぁ-ヶ]")
_TELLING_SHARE = 0.15  # With kana or traditional characters in so many bursts, a text is not simplified Chinese.


class Burst(NamedTuple):
    keys: str
    text: str
    after: str = ""  # This punctuation or other text follows it, and is not converted.


class BurstReader:
    def __init__(self, segmenter: Segmenter, dictionary: Dictionary, in_phrases: bool) -> None:
        """The dictionary must be that of the segmenter's model."""
        self._segmenter, self._dictionary, self._in_phrases = segmenter, dictionary, in_phrases

    def read(self, path: Path, encoding: str | None = None, lang: str = "") -> list[Burst]:
        """A file is running text, or else rows of keys, text and what follows. `lang` is as for `read_lines`."""
        lines = {number: line for number, line in enumerate(read_lines(path, encoding, lang), 1) if line.strip()}
        has_rows = mostly([bool(_ROW.fullmatch(line)) for line in lines.values()])
        bursts = [_burst_of(path, *each) for each in lines.items()] if has_rows else []
        text = "".join([burst.text for burst in bursts] or lines.values())
        if len(text) > MAX_TYPED:
            raise WenziError(
                f"{path}: has {len(text):,} characters, past the limit of {MAX_TYPED:,}; give a part of it"
            )
        bursts = bursts or self.cut(list(lines.values()))
        if not bursts:
            raise WenziError(f"{path}: holds no text that can be typed; give some Chinese or Japanese prose")

        has_kana_keys = has_rows and not all(burst.keys.isascii() for burst in bursts)
        is_japanese = has_kana_keys or len(_KANA.findall(text)) > _TELLING_SHARE * len(bursts)
        if is_japanese != self._in_phrases and (is_japanese or not has_rows):
            raise WenziError(f"{path}: is not in the language that is being typed; give the right --lang")
        if lang == "zh" and len(find_traditional([burst.text for burst in bursts])) > _TELLING_SHARE * len(bursts):
            raise WenziError(f"{path}: is in traditional characters; give --script")
        return bursts

    def cut(self, lines: Sequence[str]) -> list[Burst]:
        """The same text is always cut alike."""
        generator, bursts = random.Random(0), list[Burst]()
        words_left, last_role = 0, Role.NONE
        for text, reading, role in self._words(lines):
            if not reading:
                if bursts:
                    bursts[-1] = bursts[-1]._replace(after=bursts[-1].after + text)
                continue
            goes_on = leans_on(role, last_role) if self._in_phrases else words_left > 0
            if bursts and goes_on and not bursts[-1].after:
                keys, before, _ = bursts.pop()
            else:
                keys, before, words_left = "", "", generator.choice(_SIZES)
            for sound in reading.split():
                keys += f"'{sound}" if keys and sound[0] in "aeo" else sound
            bursts.append(Burst(keys, before + text))
            words_left, last_role = words_left - 1, role
        return bursts

    def _words(self, lines: Sequence[str]) -> Iterator[tuple[str, str, Role]]:
        """Each word with its reading and its role. Marks, numbers and foreign words have no reading."""
        dictionary = self._dictionary
        for line in lines:
            for text, entry in self._segmenter.entries(line + "\n"):
                if entry == UNKNOWN or not text.isalpha() or not dictionary.text(entry):
                    yield text, "", Role.NONE
                else:
                    yield text, dictionary.reading(dictionary.likeliest_twin(entry)), dictionary.role(entry)


def _burst_of(path: Path, number: int, line: str) -> Burst:
    row = _ROW.fullmatch(line)
    if not row or len(row[1]) > MAX_COMPOSITION or (number == 1 and row[2].isascii()):
        raise WenziError(f"{path}, line {number}: expected keys, a tab and their text; fix or remove the line")
    return Burst(row[1], row[2].strip(), row[3])
