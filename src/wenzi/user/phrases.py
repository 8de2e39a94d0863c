"""The user's texts that are typed by a code: phrases that were added, and words and addresses that were learned."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wenzi.user.readings import parse_code
from wenzi.user.tables import Word

_MOST_COMPLETED = 50  # No more codes are looked at for one start.


class Phrase(NamedTuple):
    text: str
    place: int  # It counts from 1, or is 0 if the user named none.
    weight: float
    picks: int

    @property
    def is_learned(self) -> bool:
        """Whether it was only ever committed, and never added or imported."""
        return self.picks > 0 and not self.weight


class Phrases:
    """The phrases of one language. One thread may add to them while others read."""

    def __init__(self, lang: str, words: Iterable[Word] = ()) -> None:
        self._prefix = f"{lang}:"
        self._by_keys: dict[str, tuple[Phrase, ...]] = {}
        self._learned_keys: list[str] = []  # They are sorted.
        self.added_count = 0
        self.add(words)

    def __bool__(self) -> bool:
        return bool(self._by_keys)

    def add(self, words: Iterable[Word]) -> None:
        for word in words:
            if word.reading.startswith(self._prefix) and not (code := parse_code(word.reading)).conjugation:
                self._add(code.keys.lower(), Phrase(word.text, code.place, word.weight, word.picks))

    def get(self, keys: str) -> tuple[Phrase, ...]:
        """The heaviest comes first. Case does not count."""
        return self._by_keys.get(keys.lower(), ())

    def learned_after(self, start: str) -> list[tuple[str, Phrase]]:
        """What was learned under longer keys that begin so, with those keys. The most often committed comes first."""
        return sorted(self._following(start.lower()), key=lambda found: -found[1].picks)

    def _following(self, start: str) -> Iterator[tuple[str, Phrase]]:
        first = bisect_right(self._learned_keys, start)
        for keys in self._learned_keys[first : first + _MOST_COMPLETED]:
            if not keys.startswith(start):
                return
            yield from ((keys, phrase) for phrase in self._by_keys[keys] if phrase.is_learned)

    def _add(self, keys: str, phrase: Phrase) -> None:
        known = self._by_keys.get(keys, ())
        others = [other for other in known if other[:2] != phrase[:2]]
        self._by_keys[keys] = tuple(sorted([*others, phrase], key=lambda each: (-each.weight, -each.picks)))
        if not phrase.is_learned:
            self.added_count += 1
            return
        place = bisect_left(self._learned_keys, keys)
        if self._learned_keys[place : place + 1] != [keys]:
            insort(self._learned_keys, keys)
