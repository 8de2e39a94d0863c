"""The reading of a user's word: from kana, from pinyin however it is written, or else from the lexicon.

A reading is sounds with spaces between them. A word that is typed by any other keys has a code in its place: its
language, a colon and the keys, as in `zh:dz` or `ja:d1`. No sound holds a colon, so no model takes a code for sounds.
A code may end in # and a place in the list, as in `zh:dz#2`, or in # and a conjugation, as in `ja:ぐぐる#五段`.
Sounds that could be taken for pinyin stand after their language and a slash, as in `yue/nei hou`.
"""

import re
from typing import NamedTuple
from unicodedata import normalize

from wenzi.channels.kana.channel import SOUNDS
from wenzi.channels.kana.romaji import morae
from wenzi.channels.pinyin.keys import read_keys
from wenzi.channels.pinyin.layouts import Layout
from wenzi.channels.typing.links import JOINER
from wenzi.core.limits import LANGUAGES
from wenzi.lexicon.dictionary import Dictionary
from wenzi.text.kana import hiragana
from wenzi.text.script import is_traditional, simplify
from wenzi.user.conjugation import CONJUGATIONS
from wenzi.user.lists.entries import is_all_han, mostly

_MORAE = set(SOUNDS)
_CODE_PREFIXES = tuple(f"{lang}:" for lang in LANGUAGES)
_MARKED = re.compile(f"({'|'.join(LANGUAGES)})/[a-z]+( [a-z]+)*")
_DETAILED = re.compile(f"(.+)#(?:([1-9][0-9]?)|({'|'.join(CONJUGATIONS)}))")
_RARE_SYLLABLES = ("cei", "din", "eh", "fong", "lvan", "nia", "pia", "sei", "wong", "yai")  # Rime's lists have them.
_LONGEST_SYLLABLE = 6
_LONGEST_CHECKED = 100


class Code(NamedTuple):
    keys: str
    place: int = 0  # It counts from 1.
    conjugation: str = ""


def as_code(lang: str, keys: str, detail: int | str = "") -> str:
    """The detail is a place or a conjugation."""
    return f"{lang}:{keys}#{detail}" if detail else f"{lang}:{keys}"


def is_code(reading: str) -> bool:
    return reading.startswith(_CODE_PREFIXES)


def is_marked(reading: str) -> bool:
    """Whether it names its language, as a code does too."""
    return is_code(reading) or bool(_MARKED.fullmatch(reading))


def parse_code(code: str) -> Code:
    keys = code.partition(":")[2]
    detailed = _DETAILED.fullmatch(keys)
    return Code(detailed[1], int(detailed[2] or 0), detailed[3] or "") if detailed else Code(keys)


def language_of(reading: str) -> str:
    if is_marked(reading):
        return re.split("[:/]", reading)[0]
    return "zh" if reading.isascii() else "ja"


def plain_kana(spelled: str) -> str:
    """As Mozc keeps a reading: in hiragana, with letters and digits in ASCII."""
    return hiragana(normalize("NFKC", spelled.replace("゛", "\u3099").replace("゜", "\u309a")))


def parse_kana(spelled: str) -> str:
    """Empty unless it is all kana."""
    joined = "".join(spelled.split())
    for sounds in (morae(joined), morae(plain_kana(joined))):
        if _MORAE.issuperset(sounds):
            return " ".join(sounds)
    return ""


class Reader:
    def __init__(self, dictionary: Dictionary, is_simplified: bool, prefix: str = "") -> None:
        """`is_simplified` tells whether the dictionary's words are in simplified characters."""
        self._is_simplified, self._prefix = is_simplified, prefix
        self._dictionary, self._layout = dictionary, Layout("pinyin")
        syllables = [*filter(str.isalpha, dictionary.sounds), *_RARE_SYLLABLES]
        self._syllables = {spelling: each for each in syllables for spelling in self._layout.spellings(each)}

    def marked(self, reading: str) -> str:
        """As the database keeps it."""
        return self._prefix + reading if reading.isascii() and not is_marked(reading) else reading

    def can_type(self, reading: str) -> bool:
        return all(sound in self._dictionary.sounds for sound in reading.split())

    def parse(self, text: str, spelled: str) -> str:
        """Empty if it is neither kana nor pinyin."""
        if not spelled.isascii() and (kana := parse_kana(spelled)):
            return kana
        parts = spelled.replace("'", " ").replace("6", "1").split()  # Cantonese has a sixth tone, and no tone is kept.
        syllables = [self._syllables.get(part[:-1] if part[-1] in "12345" else part, "") for part in parts]
        if all(syllables) and (len(parts) == len(text) or not is_all_han(text)):
            return " ".join(syllables)
        return self._split(text, read_keys(" ".join(parts), self._layout, self._syllables).symbols)

    def fits(self, text: str, spelled: str) -> bool:
        """Whether some pinyin has a syllable for each character, and the lexicon reads most of them so."""
        syllables = self.parse(text, spelled).split() if len(spelled) <= _LONGEST_CHECKED else []
        if not syllables or len(syllables) != len(text):
            return False
        pairs = zip(text, syllables, strict=True)
        return mostly([syllable in self._dictionary.readings(character) for character, syllable in pairs])

    def guess(self, text: str) -> str:
        """By the longest words that the lexicon has. Empty if it lacks a character."""
        if self._is_simplified and is_traditional(text):
            [text] = simplify([text], [""])
        readings = []
        while text:
            size = next((size for size in range(len(text), 0, -1) if self._dictionary.readings(text[:size])), 0)
            if not size:
                return ""
            readings.append(self._dictionary.readings(text[:size])[0])
            text = text[size:]
        return " ".join(readings)

    def _split(self, text: str, letters: str) -> str:
        """The split that is nearest to a syllable for each character, and then has the fewest that misfit them."""
        # For each start of the letters and each number of syllables, this holds the fewest misfits and their reading.
        best: list[dict[int, tuple[int, str]]] = [{0: (0, "")}]
        for end in range(1, len(letters) + 1):
            splits = dict(best[-1]) if letters[end - 1] == JOINER else {}
            for start in range(max(end - _LONGEST_SYLLABLE, 0), end):
                syllable = self._syllables.get(letters[start:end])
                if not syllable:
                    continue
                for count, (misfits, reading) in best[start].items():
                    fits = syllable in self._dictionary.readings(text[count : count + 1])
                    longer = (misfits if fits else misfits + 1, f"{reading} {syllable}")
                    splits[count + 1] = min(splits.get(count + 1, longer), longer)
            best.append(splits)
        if not best[-1]:
            return ""
        count = min(best[-1], key=lambda count: abs(count - len(text)))
        return best[-1][count][1].strip()
