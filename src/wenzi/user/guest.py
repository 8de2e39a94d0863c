"""What one visitor's session remembers."""

from collections.abc import Callable, Sequence

from wenzi.lexicon.dictionary import Dictionary
from wenzi.user.history import History
from wenzi.user.memory import Memory
from wenzi.user.phrases import Phrases
from wenzi.user.pins import Pin, Pins
from wenzi.user.tables import Lesson, Undo

_MOST_PINS = 1000


class Guest(Memory):
    """Reads what its host knows, and changes none of it. It keeps only picks, as words need a copy of the lexicon."""

    def __init__(self, host: Memory) -> None:
        super().__init__(host.stock, host.channel, host.script, host.learning, host.lang, None)
        self._host = host
        self._picked: list[Pin] = []  # The oldest comes first.

    @property
    def dictionary(self) -> Dictionary:
        return self._host.dictionary

    @property
    def history(self) -> History:
        return self._host.history

    @property
    def phrases(self) -> Phrases:
        return self._host.phrases

    @property
    def has_forms(self) -> bool:
        return super().has_forms or self._host.has_forms

    @property
    def learns(self) -> bool:
        return True

    def pinned(self, keys: str, context: str, lead_of: Callable[[str], str]) -> Pin | None:
        return super().pinned(keys, context, lead_of) or self._host.pinned(keys, context, lead_of)

    def pinned_after(self, start: str) -> list[Pin]:
        return super().pinned_after(start) + self._host.pinned_after(start)

    def refresh(self) -> None:
        self._host.refresh()

    def learn(self, lesson: Lesson) -> Undo:
        if lesson.pins:
            self._keep([*self._picked, *lesson.pins])
        return Undo(lesson.pins)

    def undo(self, lessons: Sequence[Undo]) -> bool:
        made = [pin for lesson in lessons for pin in lesson.pins]
        self._keep([pin for pin in self._picked if not any(pin is undone for undone in made)])
        return True

    def forget(self, texts: set[str]) -> None:
        self._keep([pin for pin in self._picked if not any(text in pin.text for text in texts)])

    def _keep(self, pins: list[Pin]) -> None:
        self._picked = pins[-_MOST_PINS:]
        self._pins = Pins(self._picked)
