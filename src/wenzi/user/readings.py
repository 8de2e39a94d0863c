"""The reading of a user's word: from kana, from pinyin however it is written, or else from the lexicon."""

from unicodedata import normalize

from wenzi.channels.kana.channel import SOUNDS
from wenzi.channels.kana.romaji import morae
from wenzi.channels.pinyin.keys import read_keys
from wenzi.channels.pinyin.layouts import Layout
from wenzi.channels.typing.links import JOINER
from wenzi.lexicon.dictionary import Dictionary
from wenzi.text.kana import hiragana

_MORAE = set(SOUNDS)


class Reader:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary, self._layout = dictionary, Layout("pinyin")
        syllables = filter(str.isalpha, dictionary.sounds)
        self._syllables = {spelling: each for each in syllables for spelling in self._layout.spellings(each)}

    def parse(self, text: str, pinyin: str) -> str:
        """Where the letters split in several ways, the one that suits the text. Empty if they are neither."""
        if not pinyin.isascii() and set(kana := morae(hiragana(normalize("NFKC", "".join(pinyin.split()))))) <= _MORAE:
            return " ".join(kana)
        parts = pinyin.replace("'", " ").split()
        if len(parts) == len(text) and all(part in self._syllables for part in parts):
            return " ".join([self._syllables[part] for part in parts])

        symbols = read_keys(" ".join(parts), self._layout, self._syllables).symbols
        best: list[dict[int, tuple[int, str]]] = [{0: (0, "")}, *({} for _ in symbols)]  # by the number of syllables
        for end in range(1, len(best)):
            best[end] = dict(best[end - 1]) if symbols[end - 1] == JOINER else {}
            for start in range(max(end - 6, 0), end):
                syllable = self._syllables.get(symbols[start:end])
                for count, (misfits, reading) in best[start].items() if syllable else ():
                    misfits += syllable not in self._dictionary.readings(text[count : count + 1])
                    longer = (misfits, f"{reading} {syllable}")
                    best[end][count + 1] = min(best[end].get(count + 1, longer), longer)
        return best[-1][min(best[-1], key=lambda count: abs(count - len(text)))][1].strip() if best[-1] else ""

    def guess(self, text: str) -> str:
        """By the longest words that the lexicon has. Empty if it lacks a character."""
        readings = []
        while text:
            size = next((size for size in range(len(text), 0, -1) if self._dictionary.readings(text[:size])), 0)
            if not size:
                return ""
            readings.append(self._dictionary.readings(text[:size])[0])
            text = text[size:]
        return " ".join(readings)
