"""The user's words as one lexicon takes them. All languages and scripts share one database."""

from collections.abc import Sequence

from wenzi.lexicon.dictionary import Dictionary
from wenzi.text.script import Script, find_traditional, has_simplified, is_traditional, simplify
from wenzi.user.readings import is_marked
from wenzi.user.tables import Word


def simplified_forms(words: Sequence[Word]) -> dict[Word, str]:
    """Of the traditional words that have pinyin. A word that was picked is just what the user wants, and has none."""
    found = (words[place] for place in find_traditional([word.text for word in words]))
    chosen = [word for word in found if _is_chinese(word) and not word.picks]
    texts = simplify([word.text for word in chosen], [word.reading for word in chosen]) if chosen else []
    return dict(zip(chosen, texts, strict=True))


class Respeller:
    """Gives the words of a database as they are offered, and remembers which stand for others."""

    def __init__(self, stock: Dictionary, script: Script, prefix: str) -> None:
        """`prefix` starts the stored readings of a language whose sounds could be taken for another's."""
        self._stock, self._script, self._prefix = stock, script, prefix
        self._forms: dict[Word, str] = {}

    def offered(self, words: Sequence[Word]) -> list[Word]:
        """Of those that come to be written alike, the weightiest counts."""
        if self._prefix:
            own = (word for word in words if word.reading.startswith(self._prefix))
            words = [word._replace(reading=word.reading.removeprefix(self._prefix)) for word in own]
        forms = simplified_forms(words) if self._script.name == "simplified" else self._traditional_forms(words)
        if not forms:
            return list(words)
        self._forms |= forms
        offered = (word._replace(text=forms[word]) if word in forms else word for word in words)
        return sorted(offered, key=lambda word: (word.picks, word.weight))  # A dictionary keeps the later of two.

    def stored(self, word: Word) -> Word:
        """A picked word is simplified if that loses nothing, so that it serves in every script."""
        if not _is_chinese(word):
            return word
        simplified = word._replace(text=self._script.simplified(word.text), picks=1)
        is_lossless = self._traditional_forms([simplified]).get(simplified) == word.text
        return word._replace(text=simplified.text if is_lossless else word.text, reading=self._prefix + word.reading)

    def rival_of(self, word: Word) -> float:
        """The probability of the commonest other way to write an offered word, as 台灣 is for 臺灣."""
        if not (self._script.is_native and word.picks and len(word.text) > 1):
            return 0.0
        read, known = self._script.read, self._stock.words_read(word.reading.split())
        rivals = (share for text, share in known.items() if text != word.text and read(text) == read(word.text))
        return next(rivals, 0.0)

    def originals(self, texts: set[str]) -> set[str]:
        """The words of the database that are offered as any of these."""
        return {word.text for word, text in self._forms.items() if text in texts}

    def _traditional_forms(self, words: Sequence[Word]) -> dict[Word, str]:
        if not self._script.is_native:
            return {}
        written = ((word, self._script.write([word.text])[0]) for word in filter(_is_chinese, words))
        return {word: text for word, text in written if text != word.text and self._is_rewritten(word, text)}

    def _is_rewritten(self, word: Word, text: str) -> bool:
        """Some words, such as 台北 and 后面, could be in either script. Then the lexicon decides."""
        if is_traditional(word.text):
            return not word.picks
        if has_simplified(word.text):
            return True
        known = self._stock.words_read(word.reading.split())
        return text in known and word.text not in known


def _is_chinese(word: Word) -> bool:
    return word.reading.isascii() and not is_marked(word.reading)
