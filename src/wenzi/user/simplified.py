"""Imported traditional words, for someone who types simplified characters. The database keeps them as written."""

from collections.abc import Sequence

from wenzi.text.script import simplify, traditional_among
from wenzi.user.readings import is_code, language_of
from wenzi.user.store import Word


def simplified_forms(words: Sequence[Word]) -> dict[Word, str]:
    """Of those Chinese words that have another. A word that was picked is just what the user wants, and has none."""
    traditional = traditional_among([word.text for word in words])
    return {
        word: simplify(word.text, word.reading)
        for word in words
        if word.text in traditional
        and not word.picks
        and language_of(word.reading) == "zh"
        and not is_code(word.reading)
    }


class Simplifier:
    """Gives the words of a database as they are offered, and remembers which stand for others."""

    def __init__(self) -> None:
        self._originals: dict[tuple[str, str], list[Word]] = {}

    def offered(self, words: Sequence[Word]) -> list[Word]:
        """Words that come to be written alike are one, with the greatest of their weights."""
        forms = simplified_forms(words)
        if not (forms or self._originals):
            return list(words)
        for word, text in forms.items():
            self._originals.setdefault((text, word.reading), []).append(word)
        offered = {(text, word.reading): Word(text, word.reading) for word, text in forms.items()}
        offered |= {(word.text, word.reading): word for word in words if word not in forms}
        for key in offered.keys() & self._originals.keys():
            weight = max(word.weight for word in [offered[key], *self._originals[key]])
            offered[key] = offered[key]._replace(weight=weight)
        return list(offered.values())

    def originals(self, texts: set[str]) -> set[str]:
        """The words of the database that are offered as any of these."""
        return {word.text for (text, _), words in self._originals.items() if text in texts for word in words}
