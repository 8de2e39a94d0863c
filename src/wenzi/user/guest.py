"""What one visitor's session remembers."""

from wenzi.lexicon.dictionary import Dictionary
from wenzi.user.memory import Memory
from wenzi.user.store import Lesson, Pin, Undo

_MOST_PINS = 1000


class Guest(Memory):
    """Reads what its host knows, and changes none of it. It keeps only picks, as words need a copy of the lexicon."""

    def __init__(self, host: Memory) -> None:
        super().__init__(host.stock, host.channel, host.script, None)
        self._host = host

    @property
    def dictionary(self) -> Dictionary:
        return self._host.dictionary

    @property
    def learns(self) -> bool:
        return True

    def pinned(self, keys: str) -> Pin | None:
        return super().pinned(keys) or self._host.pinned(keys)

    def pinned_after(self, start: str) -> list[Pin]:
        return super().pinned_after(start) + self._host.pinned_after(start)

    def refresh(self) -> None:
        self._host.refresh()

    def learn(self, lesson: Lesson) -> Undo:
        """To undo it, each of its keys gets back its old pin, or none."""
        undo: Undo = [(pin.keys, self._pins.pop(pin.keys, ())) for pin in lesson.pins]
        self._keep([*self._pins.values(), *lesson.pins])
        return undo[::-1]

    def undo(self, undo: Undo) -> bool:
        pins = dict(self._pins)
        for keys, old in undo:
            if old:
                pins[keys] = Pin._make(map(str, old))
            else:
                pins.pop(keys, None)
        self._keep(list(pins.values()))
        return True

    def forget(self, texts: set[str]) -> None:
        self._keep([pin for pin in self._pins.values() if not any(text in pin.text for text in texts)])

    def _keep(self, pins: list[Pin]) -> None:
        self._pins = {pin.keys: pin for pin in pins[-_MOST_PINS:]}
        self._sorted_keys = []
