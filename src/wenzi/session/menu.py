"""The candidates for some keys, in the order in which they are offered. They are found as pages are turned."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from wenzi.converter import Converter
from wenzi.session import extras
from wenzi.session.live import LiveSearch, Piece
from wenzi.user.store import Pin

PINNED, EMOJI, PASSING = -1, -2, -3  # in place of an entry. What is passing, such as a date, is never learned.
NUMBER = re.compile(r"[vV]([0-9]+\.?[0-9]*)")
ADDRESS = re.compile(r"(www\.|(https?|ftp):|[A-Za-z]+@)[!-~]*")


class Choice(NamedTuple):
    """A candidate of a session."""

    text: str
    length: int  # of the keys that it stands for
    pieces: list[Piece]


class Menu:
    def __init__(self, choices: Iterable[Choice], page_size: int) -> None:
        self._coming, self._found, self.page_size, self.highlight = iter(choices), dict[str, Choice](), page_size, 0
        self._listed: list[Choice] = []

    def get(self, number: int) -> Choice | None:
        while len(self._listed) <= number and (choice := next(self._coming, None)):
            if self._found.setdefault(choice.text, choice) is choice:
                self._listed.append(choice)
        return self._listed[number] if 0 <= number < len(self._listed) else None

    @property
    def first_on_page(self) -> int:
        return self.highlight - self.highlight % self.page_size

    def page(self) -> tuple[list[Choice], bool]:
        """Its candidates, and whether another follows."""
        stop = self.first_on_page + self.page_size
        more = self.get(stop) is not None
        return self._listed[self.first_on_page : stop], more

    def move_to(self, number: int) -> None:
        self.highlight = number if self.get(number) else self.highlight


def choices_for(converter: Converter, search: LiveSearch, keys: str, context: str, pin: Pin | None) -> Iterator[Choice]:
    """The last pick for these keys, the likeliest sentences, and then the words that they may start with."""
    if ADDRESS.fullmatch(keys):
        return iter([Choice(keys, len(keys), [Piece(keys, keys, PASSING)])])
    if number := NUMBER.fullmatch(keys):
        return (as_choice(converter, [Piece(text, keys, PASSING)]) for text in [*extras.numerals_for(number[1]), keys])
    typed = keys.rstrip("'") or keys
    sentences = search.sentences(typed, context)
    pinned = [[Piece(pin.text, typed, PINNED)]] if pin else []
    listed = chain(pinned, sentences, ([piece] for piece in search.head.openings()))
    choices = (as_choice(converter, pieces) for pieces in listed)
    return _with_extras(converter, choices, typed) if converter.settings.extras else choices


def as_choice(converter: Converter, pieces: list[Piece]) -> Choice:
    texts, keys, _ = zip(*pieces, strict=True)
    return Choice("".join(converter.script.write(texts)), sum(map(len, keys)), pieces)


def _with_extras(converter: Converter, choices: Iterator[Choice], keys: str) -> Iterator[Choice]:
    """Up to two, for the first candidates that cover all the keys. They take the places after the third."""
    first: dict[str, Choice] = {}
    while len(first) < 3 and (choice := next(choices, None)):
        first.setdefault(choice.text, choice)
    yield from first.values()
    words = ["".join([piece.text for piece in each.pieces]) for each in first.values() if each.length == len(keys)]
    figures = (Piece(text, keys, PASSING) for word in words[:1] for text in extras.figures_for(word))
    emoji = (Piece(text, keys, EMOJI) for word in words for text in extras.emoji_for(word))
    yield from (as_choice(converter, [piece]) for piece in islice(chain(figures, emoji), 2))
    yield from choices
