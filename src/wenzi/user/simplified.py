"""Imported traditional words, for someone who types simplified characters. The database keeps them as written."""

from collections.abc import Sequence

from wenzi.text.script import find_traditional, simplify
from wenzi.user.readings import is_code
from wenzi.user.tables import Word


def simplified_forms(words: Sequence[Word]) -> dict[Word, str]:
    """Of the traditional words that have pinyin. A word that was picked is just what the user wants, and has none."""
    found = (words[place] for place in find_traditional([word.text for word in words]))
    chosen = [word for word in found if word.reading.isascii() and not is_code(word.reading) and not word.picks]
    texts = simplify([word.text for word in chosen], [word.reading for word in chosen]) if chosen else []
    return dict(zip(chosen, texts, strict=True))


class Simplifier:
    """Gives the words of a database as they are offered, and remembers which stand for others."""

    def __init__(self) -> None:
        self._forms: dict[Word, str] = {}

    def simplify(self, words: Sequence[Word]) -> list[Word]:
        """For all the words of the database. Of those that come to be written alike, the weightiest counts."""
        self._forms = simplified_forms(words)
        if not self._forms:
            return list(words)
        offered = (word._replace(text=self._forms[word]) if word in self._forms else word for word in words)
        return sorted(offered, key=lambda word: (word.picks, word.weight))  # A dictionary keeps the later of two.

    def originals(self, texts: set[str]) -> set[str]:
        """The words of the database that are offered as any of these."""
        return {word.text for word, text in self._forms.items() if text in texts}
