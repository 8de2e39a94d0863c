"""A session for Chinese."""

from collections.abc import Callable
from functools import partial

from wenzi.channels.pinyin.layouts import Layout
from wenzi.core.limits import MAX_COMPOSITION
from wenzi.languages.zh.bar import candidates_for
from wenzi.languages.zh.composition import Composition
from wenzi.languages.zh.punctuation import punctuate
from wenzi.pipeline.candidates import Candidate
from wenzi.pipeline.nbest import Line
from wenzi.pipeline.pipeline import Pipeline
from wenzi.session.hints import BackgroundRescorer
from wenzi.session.lessons import pick_of
from wenzi.session.session import Actions, Preedit, Session

_EDITS: dict[str, Callable[[Composition], None]] = {
    "left": lambda typed: typed.move_to(typed.cursor - 1),
    "right": lambda typed: typed.move_to(typed.cursor + 1),
    "start": lambda typed: typed.move_to(0),
    "end": lambda typed: typed.move_to(len(typed.keys)),
    "back": Composition.back,
    "delete": Composition.delete,
}


class ChineseSession(Session):
    def __init__(self, pipeline: Pipeline, background: BackgroundRescorer | None = None) -> None:
        self._layout = Layout(pipeline.settings.layout)
        super().__init__(pipeline, background)

    def _state(self) -> str:
        return "composing" if self._typed.keys else ""

    def _line(self) -> Line:
        return self._typed.open_keys, self.context + self._typed.picked

    def _preedit(self) -> Preedit:
        typed, picked = self._typed, self._typed.picked
        text = picked + typed.keys.translate(self._layout.to_symbols)
        return Preedit(text, len(picked) + typed.cursor, (len(picked), len(picked) + len(typed.open_keys)))

    def _takes(self, character: str, is_bound: bool) -> bool:
        if character.isdigit() and self._is_capitalised_english():
            return True  # The digits belong to a name such as iPhone15.
        if is_bound and self._menu.highlight != 0:
            return False  # Someone who has moved the highlight is about to pick.
        return self._typed.takes(character.translate(self._layout.to_keys), self.context)

    def _type(self, character: str) -> None:
        if len(self._typed.keys) < MAX_COMPOSITION:
            self._typed.insert(character.translate(self._layout.to_keys))
            self._update_menu()

    def _update_menu(self) -> None:
        self._show(candidates_for(self._pipeline, self._search, self._line(), self.emoji) if self._typed.keys else [])

    def _choose(self, candidate: Candidate) -> None:
        typed, first = self._typed, self._menu.get(0) or candidate
        keys, pin = typed.covered_by(candidate.length), self._pipeline.pinned(*self._line())
        pick = pick_of(candidate, first.path.text, keys, pin.reading if pin else "")
        typed.accept(pick._replace(is_correction=not first.text.startswith(candidate.text)))
        if typed.keys:
            self._update_menu()
            return
        self._commit_picks(typed.picks)
        if keys.endswith("'") and self.punctuation and self._punctuate("'") == "’":
            self._send("’")  # The apostrophe closed a quotation, and was no separator.

    def _finish(self) -> None:
        while self._typed.keys:
            self._pick(self._menu.highlight)

    def _commit_raw(self) -> None:
        self._send(self._preedit().text)

    def _punctuate(self, character: str) -> str:
        return punctuate(character, self.context, zhuyin=bool(self._layout.tones))

    def _actions(self) -> Actions:
        return super()._actions() | {name: partial(self._edit, edit) for name, edit in _EDITS.items()}

    def _clear(self) -> None:
        super()._clear()
        self._typed = Composition(self._layout)

    def _edit(self, edit: Callable[[Composition], None]) -> None:
        edit(self._typed)
        self._update_menu()

    def _is_capitalised_english(self) -> bool:
        first = self._menu.get(0)
        return first is not None and first.text == self._typed.keys and not first.text.islower()
