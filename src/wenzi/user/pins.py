"""What the user last picked for some keys in some context, and where such a pick wins outright."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from typing import NamedTuple

from wenzi.user.history import BREAK

_SELF_SUFFICIENT = 7  # A pick of so many characters is its own context.
_MOST_LONGER = 3
FORM = "form"  # This stands in place of a reading.


class Pin(NamedTuple):
    layout: str
    keys: str
    text: str  # This is as it was shown.
    reading: str
    lead: str = BREAK  # This is the end of the text before it, as `ContextReader.lead_of` gives it.

    @property
    def is_form(self) -> bool:
        """Whether its text only names a way to write a date or a number."""
        return self.reading == FORM


class Pins:
    """The pins of one layout. One thread may add to them while others read."""

    def __init__(self, pins: Iterable[Pin] = ()) -> None:
        self._by_keys: dict[str, tuple[Pin, ...]] = {}  # The latest comes first.
        self._sorted_keys: list[str] = []  # They are sorted only when that is needed.
        self.has_forms = False
        self.add(pins)

    def __bool__(self) -> bool:
        return bool(self._by_keys)

    def add(self, pins: Iterable[Pin]) -> None:
        """They come oldest first."""
        for pin in pins:
            others = [other for other in self._by_keys.get(pin.keys, ()) if other.lead != pin.lead]
            if self._sorted_keys and pin.keys not in self._by_keys:
                self._sorted_keys.insert(bisect_right(self._sorted_keys, pin.keys), pin.keys)
            self._by_keys[pin.keys] = (pin, *others)
            self.has_forms = self.has_forms or pin.is_form

    def winner(self, keys: str, context: str, lead_of: Callable[[str], str]) -> Pin | None:
        """The pick for these keys after the same lead. Where the context says nothing against it, the latest wins."""
        pins = self._by_keys.get(keys)
        if not pins:
            return None
        latest = pins[0]
        starts_line = not context or context.endswith("\n")
        if starts_line or (len(latest.text) >= _SELF_SUFFICIENT and not latest.is_form):
            return latest
        if context.endswith(latest.text):  # The pick may have just been made, and its keys be typed again.
            before = context
            while before.endswith(latest.text):
                before = before.removesuffix(latest.text)
            if _fits(latest, lead_of(before)):
                return latest
        lead = lead_of(context)
        return next((pin for pin in pins if _fits(pin, lead)), None)

    def longer_than(self, start: str) -> list[Pin]:
        """The latest pick for each of a few longer keys that begin so."""
        keys = self._sorted_keys = self._sorted_keys or sorted(self._by_keys)
        first = bisect_right(keys, start)
        following = keys[first : first + _MOST_LONGER]
        latest = [self._by_keys[longer][0] for longer in following if start and longer.startswith(start)]
        return [pin for pin in latest if not pin.is_form]


def _fits(pin: Pin, lead: str) -> bool:
    """A pick near the start of a text fits after a break too. One that had no context at all fits no other."""
    return lead == BREAK if pin.lead == BREAK else lead.endswith(pin.lead)
