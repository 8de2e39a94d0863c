"""What one visitor's session remembers."""

from wenzi.pipeline.converter import Converter
from wenzi.user.memory import Memory
from wenzi.user.store import Lesson, Pin, Undo

_MOST_PINS = 1000


class Guest(Memory):
    """Reads what its host knows, and changes none of it. It keeps only picks, as words need a copy of the lexicon."""

    def __init__(self, converter: Converter, host: Memory) -> None:
        super().__init__(converter, None)
        self._host = host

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
        undo: Undo = [(pin.keys, self._pins.pop(pin.keys, ())) for pin in lesson.pins]
        self._keep([*self._pins.values(), *lesson.pins])
        return undo[::-1]

    def undo(self, undo: Undo) -> None:
        pins = self._pins | {keys: Pin._make(map(str, old)) if old else None for keys, old in undo}
        self._keep(list(filter(None, pins.values())))

    def forget(self, texts: set[str]) -> None:
        self._keep([pin for pin in self._pins.values() if not any(text in pin.text for text in texts)])

    def _keep(self, pins: list[Pin]) -> None:
        self._pins, self._sorted = {pin.keys: pin for pin in pins[-_MOST_PINS:]}, []
