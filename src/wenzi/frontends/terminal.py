"""A session in a terminal: a line of text, and a candidate bar below it."""

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.output import Output

from wenzi.session.session import Session

_NAMES = {
    Keys.Enter: "Return",
    Keys.ControlJ: "Return",
    Keys.Backspace: "BackSpace",
    Keys.Tab: "Tab",
    Keys.BackTab: "Shift+Tab",
    Keys.PageUp: "Page_Up",
    Keys.PageDown: "Page_Down",
    Keys.ControlSpace: "Control+space",
    Keys.ControlDelete: "Control+Delete",
    Keys.ShiftLeft: "Shift+Left",
    Keys.ShiftRight: "Shift+Right",
    Keys.ControlZ: "Control+Alt+z",
    **{
        key: key.name
        for key in (Keys.Escape, Keys.Left, Keys.Right, Keys.Up, Keys.Down, Keys.Home, Keys.End, Keys.Delete)
    },
}
_NAMES |= {key: key.name for key in (Keys.F6, Keys.F7, Keys.F8, Keys.F9, Keys.F10)}
_HELP = "Space 1-9 pick · - = page · Enter letters · Ctrl+Space English · Ctrl+D end"


class Terminal:
    """Plays the part of the program that is being typed in."""

    def __init__(self, session: Session) -> None:
        self._session, self._view, self.text = session, session.reset(), ""

    def run(self, output: Output | None = None) -> str:
        """Returns all that was typed."""
        keys = KeyBindings()
        for key, name in _NAMES.items():
            keys.add(key)(lambda _, name=name: self.press(name))
        for digit in "123456789":
            keys.add(Keys.Escape, digit)(lambda _, digit=digit: self.press(f"Alt+{digit}"))
        keys.add(Keys.Any)(self._type)
        keys.add(Keys.BracketedPaste)(self._paste)
        keys.add(Keys.ControlD)(lambda event: event.app.exit())
        keys.add(Keys.ControlC)(lambda event: event.app.exit())
        rows = [
            Window(FormattedTextControl(row), wrap_lines=True, dont_extend_height=True)
            for row in (self._line, self._bar)
        ]
        application: Application[None] = Application(
            Layout(HSplit(rows)), key_bindings=keys, erase_when_done=True, output=output
        )
        application.ttimeoutlen = application.timeoutlen = 0.05  # how long Esc waits to be the start of another key
        self._session.on_hint = application.invalidate
        application.run()
        return self.text + self._session.reset().commit

    def press(self, key: str) -> None:
        self._view = view = self._session.press(key)
        self.text += view.commit
        if not view.handled and not view.preedit:
            self.text = (
                self.text[:-1] if key == "BackSpace" else self.text + {"Return": "\n"}.get(key, key * (len(key) == 1))
            )

    def _type(self, event: KeyPressEvent) -> None:
        if len(event.data) == 1 and event.data.isprintable():
            self.press(event.data)

    def _paste(self, event: KeyPressEvent) -> None:
        self._view = self._session.reset()
        self._session.context = self.text = (
            self.text + self._view.commit + event.data.replace("\r\n", "\n").replace("\r", "\n")
        )

    def _line(self) -> StyleAndTextTuples:
        view, (start, stop) = self._view, self._view.focus
        is_part = stop - start < len(view.preedit)
        shown: StyleAndTextTuples = [
            ("underline" + " bold" * (is_part and start <= place < stop), each)
            for place, each in enumerate(view.preedit)
        ]
        return [("", self.text), *shown[: view.cursor], ("[SetCursorPosition]", ""), *shown[view.cursor :], ("", " ")]

    def _bar(self) -> StyleAndTextTuples:
        view = self._view
        bar: StyleAndTextTuples = [("bold", "英 " if self._session.english else "文 ")]
        for number, (candidate, label) in enumerate(zip(view.candidates, self._session.labels(), strict=True)):
            bar += [
                ("ansibrightblack", f" {label} "),
                ("reverse" * (number == view.highlight and bool(view.preedit)), candidate.text),
            ]
        bar += [("ansibrightblack", "  Tab "), ("bold", hint)] if (hint := self._session.hint()) else []
        return [*bar, ("ansibrightblack", " ◂" * (view.page > 0) + " ▸" * view.has_more if view.candidates else _HELP)]
