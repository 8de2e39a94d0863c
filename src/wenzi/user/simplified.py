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
        self._weights: dict[tuple[str, str], float] = {}  # The keys are the simplified forms, with their readings.

    def start(self, words: Sequence[Word]) -> list[Word]:
        """For all the words of the database. Those that come to be written alike are one, with the greatest weight."""
        self._forms, self._weights = simplified_forms(words), {}
        for word, text in self._forms.items():
            self._weights[text, word.reading] = max(self._weights.get((text, word.reading), 0.0), word.weight)
        converted = [Word(text, reading, weight) for (text, reading), weight in self._weights.items()]
        # Of two words that are alike, a dictionary keeps the later, which has the picks.
        return converted + self.more([word for word in words if word not in self._forms])

    def more(self, words: Sequence[Word]) -> list[Word]:
        """For words that need no simplifying. One that a traditional word is offered as keeps that word's weight."""
        return [
            word._replace(weight=max(word.weight, self._weights[word[:2]])) if word[:2] in self._weights else word
            for word in words
        ]

    def originals(self, texts: set[str]) -> set[str]:
        """The words of the database that are offered as any of these."""
        return {word.text for word, text in self._forms.items() if text in texts}
