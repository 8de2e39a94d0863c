"""One engine object of IBus, over a session."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, pairwise
from typing import Any

from dbus_fast import Variant

from wenzi.core.errors import WenziError, log_fault
from wenzi.engine import Engine
from wenzi.frontends.desktop.engines import Engines
from wenzi.frontends.desktop.keyboard import Keyboard
from wenzi.frontends.desktop.pressing import BLANK, press
from wenzi.frontends.ibus import wire
from wenzi.frontends.ibus.content import ContentType
from wenzi.languages import get_language
from wenzi.session.session import Session, View
from wenzi.user.settings import save_setting

_COMMIT_ON_FOCUS_OUT = 1
_SURROUNDING_TEXT = 1 << 5  # This is one of the capabilities of a program.
_ACTIONS = {"PageUp": "previous page", "PageDown": "next page", "CursorUp": "previous", "CursorDown": "next"}

Emit = Callable[..., None]  # a signal's name, its signature and its values
Later = Callable[..., object]  # has the main thread make a call


class Adapter:
    """When the focus moves, IBus or the program commits the preedit. So that it is not doubled, we only drop it."""

    def __init__(self, lang: str, engines: Engines, emit: Emit, later: Later | None = None) -> None:
        self._language = get_language(lang)
        self._engines, self._emit, self._keyboard = engines, emit, Keyboard()
        self._later, self._hint = later, ""
        self._engine: Engine | None = None
        self._session: Session | None = None  # none while the settings or the model cannot be read
        self._view, self._trouble = BLANK, ""
        self._content = ContentType()
        self._before: str | None = None  # the text before the cursor, if the program has told it since it changed
        self._selection = ""
        self._can_surround = False  # Only a program that tells its text can delete some.

    def call(self, method: str, arguments: list[Any]) -> bool:
        """Whether a key was handled. After an error the key is passed on, and what was shown is kept as text."""
        try:
            return self._dispatch(method, arguments)
        except Exception as error:
            log_fault(error)
            self._session = None
            self._show(BLANK._replace(commit=self._view.preedit))
            return False

    def _dispatch(self, method: str, arguments: list[Any]) -> bool:
        match method, arguments:
            case "ProcessKeyEvent", [keysym, _, state]:
                return not self._content.is_plain and self._press(self._keyboard.name(keysym, state), state)
            case "SetSurroundingText", [text, cursor, anchor]:
                self._set_surroundings(text.value[2], *sorted([cursor, anchor]))
            case "SetCapabilities", [capabilities]:
                self._can_surround = bool(capabilities & _SURROUNDING_TEXT)
            case "Set", [_, "ContentType", content]:
                self._set_content_type(ContentType(*content.value))
            case "FocusIn" | "Enable", _:
                self._open()
                self._emit("RegisterProperties", "v", wire.menu(self._menu()))
                self._emit("RequireSurroundingText", "")
            case "FocusOut" | "Reset" | "Disable", _:
                self._before = self._before if method == "Reset" else None
                self._keyboard.forget()
                self._act(lambda session: session.reset()._replace(commit=""))
            case "Hint", _:
                self._show_hint()
            case "CandidateClicked", [index, _, _]:
                self._act(lambda session: session.pick(index))
            case "PropertyActivate", [key, state]:
                self._activate(key, bool(state))
            case _ if method in _ACTIONS:
                self._act(lambda session: session.act(_ACTIONS[method]))
        return False

    def _open(self) -> None:
        """Makes a session if there is none, or if the settings have changed."""
        trouble = ""
        try:
            engine = self._engines.get(self._language.code)
            if engine is not self._engine or not self._session:
                english = bool(self._session and self._session.english)
                self._engine, self._session = engine, engine.session()
                self._session.english = english
                if self._later:
                    self._session.on_hint = partial(self._later, self.call, "Hint", [])
        except (WenziError, OSError) as error:
            self._session, trouble = None, f"Wenzi: {error}"
        self._report(trouble)

    def _report(self, trouble: str) -> None:
        if trouble or self._trouble:
            self._trouble = trouble
            self._emit("UpdateAuxiliaryText", "vb", wire.text(trouble), bool(trouble))

    def _press(self, key: str, state: int) -> bool:
        if key and not self._session and not self._trouble:
            self._open()
        if not (key and (session := self._session)):
            return False
        if self._before is not None and not self._view.preedit:
            session.context = self._before
        session.selection = self._selection if self._before is not None else ""
        session.can_erase = self._can_surround
        english = session.english
        view = press(self._taught(session), key, state, bool(self._view.preedit))
        self._before = None if view.commit or view.erase or (len(key) == 1 and not view.handled) else self._before
        self._show(view)
        if session.english != english:
            self._update_menu()
        return view.handled

    def _act(self, action: Callable[[Session], View]) -> None:
        if self._session:
            view = action(self._taught(self._session))
            self._before = None if view.commit else self._before
            self._show(view)

    def _taught(self, session: Session) -> Session:
        session.private = self._content.is_private or bool(self._engine and self._engine.settings.private)
        session.emoji = self._content.takes_emoji
        return session

    def _set_content_type(self, content: ContentType) -> None:
        self._content = content
        if self._content.is_plain:
            self._before = None
            self._act(Session.reset)

    def _show(self, view: View) -> None:
        old, self._view = self._view, view
        if view[:3] != old[:3] and not view.preedit:
            self._emit("UpdatePreeditText", "vubu", wire.text(""), 0, False, 0)
        if view.erase:
            self._emit("DeleteSurroundingText", "iu", -view.erase, view.erase)
        if view.commit:
            self._emit("CommitText", "v", wire.text(view.commit))
        if view.preedit and (view[:3] != old[:3] or view.commit):
            shown = wire.preedit(view.preedit, view.focus)
            self._emit("UpdatePreeditText", "vubu", shown, view.cursor, True, _COMMIT_ON_FOCUS_OUT)
        if view.candidates or old.candidates:
            texts = [wire.candidate(each.text, each.note) for each in view.candidates]
            table = wire.lookup_table(texts, self._labels(), view.highlight, view.page > 0, view.has_more)
            self._emit("UpdateLookupTable", "vb", table, bool(texts))
        self._show_hint()

    def _set_surroundings(self, text: str, start: int, end: int) -> None:
        self._before, self._selection = (None, "") if self._content.is_plain else (text[:start], text[start:end])

    def _show_hint(self) -> None:
        """The syllables are shown here. A program commits the preedit when the focus moves, so that has no spaces."""
        hint, splits = (self._session.hint(), self._session.splits()) if self._session else ("", [])
        syllables = [self._view.preedit[start:end] for start, end in pairwise([0, *splits, None])] if splits else []
        shown = " ".join([*syllables, *([f"Tab: {hint}"] if hint else [])])
        if shown != self._hint:
            self._hint = shown
            self._emit("UpdateAuxiliaryText", "vb", wire.text(shown), bool(shown))

    def _labels(self) -> list[str]:
        """None if they are the digits that a panel shows by itself, as each takes time to send."""
        labels = self._session.labels() if self._session else []
        return [] if labels == list("123456789"[: len(labels)]) else [label or "·" for label in labels]

    def _activate(self, key: str, is_on: bool) -> None:
        self._act(Session.reset)
        if key == "InputMode" and self._session:
            self._session.english = not self._session.english
        elif key == "punctuation":
            self._save(key, is_on)
        for setting, names in self._choices().items():
            if key in names and is_on:
                self._save(setting, key)
        self._update_menu()

    def _save(self, setting: str, value: str | bool) -> None:
        try:
            save_setting(self._engines.folder, setting, value)
            self._open()
        except (WenziError, OSError) as error:
            self._report(f"Wenzi: {error}")

    def _menu(self) -> list[Variant]:
        if not (self._session and self._engine):
            return []
        desktop = self._language.desktop
        if self._session.english:
            label, symbol = f"Switch to {self._language.name}", "A"
        else:
            label, symbol = "Switch to English", desktop.symbol
        menu = [wire.item("InputMode", wire.Kind.NORMAL, label, symbol=symbol)]
        menu += [wire.item(each, wire.Kind.MENU, each.title(), items=self._options(each)) for each in self._choices()]
        if desktop.punctuation_label:
            is_on = self._engine.settings.punctuation
            menu.append(wire.item("punctuation", wire.Kind.TOGGLE, desktop.punctuation_label, checked=is_on))
        return menu

    def _choices(self) -> dict[str, Sequence[str]]:
        """The settings that have a menu of their own."""
        choices = {"script": self._language.scripts, "layout": self._language.layouts}
        return {setting: names for setting, names in choices.items() if names}

    def _options(self, setting: str) -> list[Variant]:
        now, names = self._engine and getattr(self._engine.settings, setting), self._choices()[setting]
        return [wire.item(name, wire.Kind.RADIO, name.replace("-", " ").title(), checked=name == now) for name in names]

    def _update_menu(self) -> None:
        for item in chain(self._menu(), *map(self._options, self._choices())):
            self._emit("UpdateProperty", "v", item)
