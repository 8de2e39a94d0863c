"""How a build reports its progress."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol


class Track(Protocol):
    """Yields the items, and may show how many are done."""

    def __call__[Item](self, items: Sequence[Item], description: str, /) -> Iterable[Item]: ...


def quietly[Item](items: Sequence[Item], description: str, /) -> Iterable[Item]:
    return items


@contextmanager
def step(track: Track, description: str) -> Iterator[None]:
    """Report work that does not come in items."""
    for _ in track([None], description):
        yield
