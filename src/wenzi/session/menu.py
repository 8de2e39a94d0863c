"""Candidates in the order in which they are offered. They are found as pages are turned."""

from collections.abc import Iterable
from typing import NamedTuple

from wenzi.pipeline.candidates import Candidate

NO_HIGHLIGHT = -1


class Page(NamedTuple):
    candidates: list[Candidate]
    highlight: int  # This counts from the start of the page.
    number: int
    has_more: bool


class Menu:
    """A text is listed once."""

    def __init__(self, candidates: Iterable[Candidate], page_size: int, highlight: int) -> None:
        self.page_size, self.highlight = page_size, highlight
        self.is_open = True  # A closed menu shows nothing until its highlight is moved.
        self._coming = iter(candidates)
        self._listed: list[Candidate] = []
        self._texts: set[str] = set()

    def get(self, number: int) -> Candidate | None:
        while len(self._listed) <= number and (candidate := next(self._coming, None)):
            if candidate.text not in self._texts:
                self._texts.add(candidate.text)
                self._listed.append(candidate)
        return self._listed[number] if 0 <= number < len(self._listed) else None

    def first(self, n: int) -> list[Candidate]:
        self.get(n - 1)
        return self._listed[:n]

    @property
    def page_start(self) -> int:
        """The number of the first candidate on the highlight's page."""
        return max(self.highlight, 0) // self.page_size * self.page_size

    def page(self) -> Page:
        if not self.is_open:
            return Page([], NO_HIGHLIGHT, 0, False)
        start = self.page_start
        stop = start + self.page_size
        has_more = self.get(stop) is not None
        return Page(self._listed[start:stop], self.highlight - start, start // self.page_size, has_more)

    def move_to(self, number: int) -> None:
        self.is_open = True
        if self.get(number):
            self.highlight = number
