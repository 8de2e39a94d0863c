"""Candidates in the order in which they are offered. They are found as pages are turned."""

from collections.abc import Iterable
from typing import NamedTuple

from wenzi.pipeline.converter import Converter
from wenzi.pipeline.ranking import Piece

# In place of an entry: text whose reading is known from elsewhere, text with none, and text that is never learned.
GIVEN, UNREAD, PASSING = -1, -2, -3


class Choice(NamedTuple):
    """A candidate of a session."""

    text: str
    length: int  # of the keys that it stands for
    pieces: list[Piece]

    @property
    def written(self) -> str:
        """Its text in the model's own script."""
        return "".join([piece.text for piece in self.pieces])


def as_choice(converter: Converter, pieces: list[Piece]) -> Choice:
    texts, length = [], 0
    for text, keys, _ in pieces:
        texts.append(text)
        length += len(keys)
    return Choice("".join(converter.script.write(texts)), length, pieces)


class Menu:
    """A text is listed once. With a highlight of -1, none is highlighted."""

    def __init__(self, choices: Iterable[Choice], page_size: int, highlight: int) -> None:
        self._coming, self.page_size, self.highlight = iter(choices), page_size, highlight
        self.is_open = True  # a closed one shows nothing until its highlight is moved
        self._found, self._listed = dict[str, Choice](), list[Choice]()

    def get(self, number: int) -> Choice | None:
        while len(self._listed) <= number and (choice := next(self._coming, None)):
            if choice.text not in self._found:
                self._found[choice.text] = choice
                self._listed.append(choice)
        return self._listed[number] if 0 <= number < len(self._listed) else None

    @property
    def first_on_page(self) -> int:
        return max(self.highlight, 0) // self.page_size * self.page_size

    def page(self) -> tuple[list[Choice], int, int, bool]:
        """Its candidates, the highlight among them, its number, and whether another follows."""
        if not self.is_open:
            return [], -1, 0, False
        first = self.first_on_page
        more = self.get(first + self.page_size) is not None
        return self._listed[first : first + self.page_size], self.highlight - first, first // self.page_size, more

    def move_to(self, number: int) -> None:
        self.highlight, self.is_open = number if self.get(number) else self.highlight, True
