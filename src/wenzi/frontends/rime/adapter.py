"""Answers the requests of the Lua processor, with a session for each of Rime's."""

import gc
from collections.abc import Sequence
from pathlib import Path

from wenzi.core.errors import WenziError, log_fault
from wenzi.engine import Engine
from wenzi.frontends.desktop.engines import Engines
from wenzi.frontends.desktop.keyboard import Keyboard
from wenzi.frontends.desktop.pressing import BLANK, press
from wenzi.frontends.rime.screen import screen_of
from wenzi.pipeline.candidates import Candidate, CandidateSource
from wenzi.session.session import Session, View
from wenzi.text.script import AS_WRITTEN

_UNCHANGED = "0"  # The key goes to the program, and nothing is drawn again.


class Adapters:
    def __init__(self, folder: Path) -> None:
        # Rime shows candidates only in a composition, and front ends commit that when the focus moves.
        self._engines = Engines(folder, prediction=False)
        self._adapters: dict[str, Adapter] = {}

    def answer(self, request: str) -> str:
        """A request is the number of a session, an event and its arguments."""
        match request.split():
            case [number, "open", lang]:
                self._adapters[number] = Adapter(lang, self._engines)
            case [number, "close"]:
                self._adapters.pop(number, None)
            case [number, event, *arguments] if number in self._adapters:
                return self._adapters[number].answer(event, list(map(int, arguments)))
        return _UNCHANGED


class Adapter:
    def __init__(self, lang: str, engines: Engines) -> None:
        self._lang, self._engines, self._keyboard = lang, engines, Keyboard()
        self._engine: Engine | None = None
        self._session: Session | None = None  # There is none while the settings or the model cannot be read.
        self._view, self._english = BLANK, False
        self._trouble = self._told = ""
        self.answer("reset", [])

    def answer(self, event: str, arguments: Sequence[int]) -> str:
        """After an error the key is passed on, and what was shown is kept as text."""
        try:
            view = self._dispatch(event, arguments)
        except Exception as error:
            log_fault(error)
            self._session, view = None, self._as_typed()
        if view is None:
            return _UNCHANGED
        self._view = view
        return screen_of(view, self._session.splits() if self._session else [], self._english).line()

    def _dispatch(self, event: str, arguments: Sequence[int]) -> View | None:
        match event, arguments, self._session:
            case "key", [keysym, state, english], _:
                key = self._keyboard.name(keysym, state)
                return self._press(key, state, bool(english)) if key else None
            case "pick", [index], Session() as session:
                if self._view.highlight >= 0:
                    return session.pick(index)
                return session.pick(index - 1) if index else session.act("accept")
            case "pick", _, None:
                return self._as_typed()
        self._keyboard.forget()
        if self._session:
            self._session.drop()
        self._open()
        return BLANK

    def _open(self) -> None:
        """Makes a session if there is none, or if the settings have changed."""
        try:
            engine = self._engines.get(self._lang)
            if engine is not self._engine or not self._session:
                self._engine, self._session = engine, engine.session()
                gc.freeze()  # No later collection of all that was loaded holds up a key.
            self._trouble = self._told = ""
        except (WenziError, OSError) as error:
            self._session, self._trouble = None, f"Wenzi: {error}"

    def _press(self, key: str, state: int, english: bool) -> View:
        self._english = english
        if not self._view.preedit:
            self._open()
        if not (session := self._session):
            return self._tell_trouble(key)
        commit = session.reset().commit if session.english != english else ""
        session.english = english
        view = press(session, key, state, bool(self._view.preedit) and not commit)
        self._english = session.english
        return view._replace(commit=commit + view.commit)

    def _tell_trouble(self, key: str) -> View:
        """Rime has no place for a message but a candidate's note, so one letter is held to carry it."""
        if self._trouble == self._told or self._english or not (len(key) == 1 and key.isalpha()):
            return self._as_typed()
        self._told = self._trouble
        letter = Candidate.of_text(key, key, AS_WRITTEN, CandidateSource.GENERATED)
        letter.note = self._trouble
        return BLANK._replace(preedit=key, cursor=1, focus=(0, 1), candidates=[letter], highlight=0)

    def _as_typed(self) -> View:
        return BLANK._replace(commit=self._view.preedit, handled=False)
