"""Chooses the sense of a word from its context, among those that examples give that word."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from wenzi.analysis.choosing import Chooser, Place
from wenzi.core.errors import WenziError, at
from wenzi.text.tables import read_columns

_STEM = 4  # letters, in which the forms of one word agree


class Senses:
    def __init__(self, places: Sequence[Place], senses: Sequence[str], window: int) -> None:
        examples = defaultdict(list)
        for place, sense in zip(places, senses, strict=True):
            examples[_stem(place)].append((place, sense))
        self._choosers = {
            stem: Chooser([p for p, _ in own], [s for _, s in own], window) for stem, own in examples.items()
        }

    def choose(self, place: Place) -> str:
        if _stem(place) not in self._choosers:
            raise WenziError("no example has the marked word; add some")
        return self._choosers[_stem(place)].choose([place])[0]


def _stem(place: Place) -> str:
    return place.words[place.position].strip("*").lower()[:_STEM]


def marked_place(line: str) -> Place:
    """Of the word between asterisks."""
    words = line.split()
    marked = [position for position, word in enumerate(words) if len(word) > 2 and word[0] == word[-1] == "*"]
    if len(marked) != 1:
        raise WenziError(f"has {len(marked)} words between asterisks; mark one, between spaces: the *bank* .")
    return Place(words, marked[0])


def read_senses(path: Path, encoding: str | None = None) -> tuple[list[Place], list[str]]:
    """A line is a sense, a tab, and words of which one is marked."""
    places, senses = [], []
    for number, fields in read_columns(path, encoding):
        with at(f"{path}, line {number}"):
            if len(filled := list(filter(None, fields))) < 2:
                raise WenziError("expected a sense, a tab and some words; fix or remove the line")
            if len(filled) == 2 and "*" not in filled[1]:  # The sense may come last.
                filled.reverse()
            places.append(marked_place(" ".join(filled[1:])))
        senses.append(filled[0])
    if not places:
        raise WenziError(f"{path}: holds no example; give a sense, a tab and some words on each line")
    return places, senses
