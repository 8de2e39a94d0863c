"""A session for Chinese."""

from collections.abc import Callable
from functools import partial

from wenzi.channels.pinyin.layouts import Layout
from wenzi.core.limits import MAX_COMPOSITION
from wenzi.languages.zh.choices import choices_for
from wenzi.languages.zh.composition import Composition
from wenzi.languages.zh.punctuation import punctuate
from wenzi.pipeline.converter import Converter
from wenzi.pipeline.ranking import Line
from wenzi.session.hints import Adviser
from wenzi.session.lessons import pick_of
from wenzi.session.menu import Choice
from wenzi.session.session import Actions, Session
from wenzi.user.memory import Memory

_EDITS: dict[str, Callable[[Composition], None]] = {
    "left": lambda typed: typed.move_to(typed.cursor - 1),
    "right": lambda typed: typed.move_to(typed.cursor + 1),
    "start": lambda typed: typed.move_to(0),
    "end": lambda typed: typed.move_to(len(typed.keys)),
    "back": Composition.back,
    "delete": Composition.delete,
}


class ChineseSession(Session):
    def __init__(self, converter: Converter, memory: Memory, adviser: Adviser | None = None) -> None:
        self._layout = Layout(converter.settings.layout)
        super().__init__(converter, memory, adviser)

    def _line(self) -> Line:
        return self._typed.open_keys, self.context + self._typed.picked

    def _actions(self) -> Actions:
        return super()._actions() | {name: partial(self._edit, edit) for name, edit in _EDITS.items()}

    def _state(self) -> str:
        return "composing" if self._typed.keys else ""

    def _preedit(self) -> tuple[str, int, tuple[int, int]]:
        typed, picked = self._typed, self._typed.picked
        text = picked + typed.keys.translate(self._layout.to_symbols)
        return text, len(picked) + typed.cursor, (len(picked), len(picked) + len(typed.open_keys))

    def _takes(self, character: str, is_bound: bool) -> bool:
        typed, first = self._typed, self._menu.get(0)
        if character.isdigit() and first and first.text == typed.keys and not typed.keys.islower():
            return True  # as in iPhone15
        key = character.translate(self._layout.to_keys)
        return not (is_bound and self._menu.highlight) and typed.takes(key, self.context)

    def _type(self, character: str) -> None:
        if len(self._typed.keys) < MAX_COMPOSITION:
            self._typed.insert(character.translate(self._layout.to_keys))
            self._offer()

    def _edit(self, edit: Callable[[Composition], None]) -> None:
        edit(self._typed)
        self._offer()

    def _offer(self) -> None:
        keys, context = self._line()
        self._show(choices_for(self._converter, self._search, keys, context, self._memory.pinned(keys)) if keys else [])

    def _choose(self, choice: Choice) -> None:
        typed, first = self._typed, self._menu.get(0) or choice
        keys, pin = typed.covered_by(choice.length), self._memory.pinned(typed.open_keys)
        pick = pick_of(choice, first.written, keys, self._search.head.dictionary, pin.reading if pin else "")
        typed.accept(pick._replace(is_correction=not first.text.startswith(choice.text)))
        if typed.keys:
            self._offer()
            return
        self._commit_picks(typed.picks)
        if keys.endswith("'") and self.punctuation and self._punctuate("'") == "’":
            self._send("’")  # it was no separator

    def _finish(self) -> None:
        while self._typed.keys:
            self._pick(self._menu.highlight)

    def _commit_raw(self) -> None:
        self._send(self._preedit()[0])

    def _punctuate(self, character: str) -> str:
        return punctuate(character, self.context, bool(self._layout.tones))

    def _clear(self) -> None:
        super()._clear()
        self._typed = Composition(self._layout)
