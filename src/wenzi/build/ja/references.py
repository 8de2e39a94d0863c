"""The words of Sudachi's dictionary that are worth a place, and how common wordfreq says they are."""

import unicodedata
from typing import Any

import wordfreq

from wenzi.build.ja.analysis import NOUN, Word, sudachi, words_of
from wenzi.text.kana import hiragana

_UNLISTED = 2e-9  # the frequency of a word that wordfreq lacks
_LONGEST_UNLISTED = 4
# The analyser reads these as a number and a counter, which is not how they are said.
_DAYS = """一日/ついたち 二日/ふつか 三日/みっか 四日/よっか 五日/いつか 六日/むいか 七日/なのか 八日/ようか
九日/ここのか 十日/とおか 十四日/じゅうよっか 二十日/はつか 二十四日/にじゅうよっか 二十歳/はたち"""
_DAY = 5e-6  # the frequency of each


def load() -> dict[Word, float]:
    """Each with the frequency of its spelling, in all its readings together."""
    frequencies, found = wordfreq.get_frequency_dict("ja", "large"), dict[Word, float]()
    for entry in sudachi().entries():
        text, base = entry.surface(), entry.dictionary_form()
        frequency = frequencies.get(text, 0.0) if text == base else 0.2 * frequencies.get(base, 0.0)
        if text != unicodedata.normalize("NFKC", text) or not (frequency or _is_plain(entry, text, base)):
            continue
        words = list(words_of(entry))
        if len(words) == 1 and words[0].reading:
            found[words[0]] = frequency or _UNLISTED
    return found | {Word(text, reading, NOUN): _DAY for text, reading in (each.split("/") for each in _DAYS.split())}


def _is_plain(entry: Any, text: str, base: str) -> bool:
    """A short word in its standard spelling, which needs a dictionary to be written."""
    standard = text == base == entry.normalized_form()
    return standard and len(text) <= _LONGEST_UNLISTED and hiragana(text) != hiragana(entry.reading_form())
