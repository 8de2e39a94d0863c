"""Choosing by context, as between form and farm, or between the senses of bank.

The best choice has the greatest log prior plus mutual information with each clue around it, which is naive Bayes.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from wenzi.core.errors import WenziError
from wenzi.lm.corpus import Text, TextLike

WINDOW = 5


class Place(NamedTuple):
    words: Sequence[str]
    position: int


class Chooser:
    def __init__(self, places: Sequence[Place], choices: Sequence[str], window: int = WINDOW) -> None:
        """Learns from what was right in some places. `window` is how many words count on each side."""
        vectoriser = CountVectorizer(analyzer=lambda place: _clues(place, window), binary=True)
        self._model = make_pipeline(vectoriser, MultinomialNB(alpha=0.1)).fit(places, choices)
        self.choices: list[str] = self._model.classes_.tolist()

    @classmethod
    def among(cls, confusable: Collection[str], text: TextLike, window: int = WINDOW) -> Chooser:
        """Learns from the places of some words in a spaced text."""
        wanted, source = set(confusable), Text.of(text)
        if len(wanted) < 2:
            raise WenziError("a choice needs two words or more, as in form,farm")
        places = [place for line in source.each_line() for place in _places(line.split(), wanted)]
        found = [words[position] for words, position in places]
        if missing := sorted(wanted.difference(found)):
            raise WenziError(f"{source.name}: lacks {missing[0]!r}; give text that has it, with spaces between words")
        return cls(places, found, window)

    def choose(self, places: Sequence[Place]) -> list[str]:
        return self._model.predict(places).tolist() if places else []

    def correct(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """Puts the best choice wherever one of the choices stands."""
        corrected, places = [], []
        for words in map(list, sentences):
            corrected.append(words)
            places += [(words, place) for place in _places(words, self.choices)]
        for (words, place), choice in zip(places, self.choose([place for _, place in places]), strict=True):
            words[place.position] = choice
        return corrected


def _places(words: list[str], wanted: Collection[str]) -> list[Place]:
    return [Place(words, position) for position, word in enumerate(words) if word in wanted]


def _clues(place: Place, window: int) -> list[str]:
    """The words in the window, the nearest with their places, and the pairs of those."""
    words, position = place
    before = [word.lower() for word in words[max(position - window, 0) : position]]
    after = [word.lower() for word in words[position + 1 : position + 1 + window]]
    (earlier, left), (right, later) = ["", "", *before][-2:], [*after, "", ""][:2]
    near = [f"{earlier} . _", f"{left} _", f"_ {right}", f"_ . {later}"]
    return [*before, *after, *near, f"{earlier} {left} _ ", f" {left} _ {right}", f" _ {right} {later}"]
