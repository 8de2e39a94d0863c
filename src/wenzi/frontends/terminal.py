"""The front end of `wenzi type`: a line of text in a terminal, with a candidate bar below it.

It passes each key to a session under the name that the session knows, and draws the view that comes back.
"""

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.output import Output

from wenzi.session.session import Session

_MOVEMENT_KEYS = (Keys.Left, Keys.Right, Keys.Up, Keys.Down, Keys.Home, Keys.End)
_FUNCTION_KEYS = (Keys.F6, Keys.F7, Keys.F8, Keys.F9, Keys.F10)
_KEY_NAMES = {
    Keys.Enter: "Return",
    Keys.ControlJ: "Return",
    Keys.Backspace: "BackSpace",
    Keys.Delete: "Delete",
    Keys.Escape: "Escape",
    Keys.Tab: "Tab",
    Keys.BackTab: "Shift+Tab",
    Keys.PageUp: "Page_Up",
    Keys.PageDown: "Page_Down",
    Keys.ControlSpace: "Control+space",
    Keys.ControlDelete: "Control+Delete",
    Keys.ShiftLeft: "Shift+Left",
    Keys.ShiftRight: "Shift+Right",
    Keys.ControlZ: "Control+Alt+z",
    Keys.ControlW: "Control+BackSpace",  # A terminal sends the same for Ctrl+Backspace as for Backspace.
    Keys.ControlR: "Henkan",
    **{Keys(f"c-{letter}"): f"Control+{letter}" for letter in "uopt"},
    **{key: key.name for key in _MOVEMENT_KEYS + _FUNCTION_KEYS},
}
_ESCAPE_TIMEOUT = 0.05  # Esc waits this many seconds in case it is the start of another key.
_DIM = "ansibrightblack"
_HELP = "Space 1-9 pick · - = page · Enter letters · Ctrl+Space English · Ctrl+D end"


class Terminal:
    """Plays the part of the program that is being typed in. `text` is what that program has received."""

    def __init__(self, session: Session) -> None:
        self._session = session
        session.can_erase = True
        self._view = session.reset()
        self.text = ""

    def run(self, output: Output | None = None) -> str:
        """Read keys until Ctrl+D or Ctrl+C, and return all that was typed."""
        rows = [
            Window(FormattedTextControl(draw), wrap_lines=True, dont_extend_height=True)
            for draw in (self._draw_line, self._draw_bar)
        ]
        application: Application[None] = Application(
            Layout(HSplit(rows)), key_bindings=self._key_bindings(), erase_when_done=True, output=output
        )
        application.ttimeoutlen = _ESCAPE_TIMEOUT
        application.timeoutlen = _ESCAPE_TIMEOUT
        self._session.on_hint = application.invalidate
        application.run()
        return self.text + self._session.reset().commit

    def press(self, key: str) -> None:
        """Give a key to the session, and edit the text with it if the session has no use for it."""
        view = self._session.press(key)
        self._view = view
        self.text = self.text[: len(self.text) - view.erase] + view.commit
        if view.handled or view.preedit:
            return
        if key == "BackSpace":
            self.text = self.text[:-1]
        elif key == "Return":
            self.text += "\n"
        elif len(key) == 1:
            self.text += key

    def _key_bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        for key, name in _KEY_NAMES.items():
            bindings.add(key)(lambda _, name=name: self.press(name))
        for digit in "123456789":
            bindings.add(Keys.Escape, digit)(lambda _, digit=digit: self.press(f"Alt+{digit}"))
        bindings.add(Keys.Any)(self._type)
        bindings.add(Keys.BracketedPaste)(self._paste)
        bindings.add(Keys.ControlD)(lambda event: event.app.exit())
        bindings.add(Keys.ControlC)(lambda event: event.app.exit())
        return bindings

    def _type(self, event: KeyPressEvent) -> None:
        if len(event.data) == 1 and event.data.isprintable():
            self.press(event.data)

    def _paste(self, event: KeyPressEvent) -> None:
        """Pasted text is not converted, but it is the context of what is typed next."""
        self._view = self._session.reset()
        pasted = event.data.replace("\r\n", "\n").replace("\r", "\n")
        self.text += self._view.commit + pasted
        self._session.context = self.text

    def _draw_line(self) -> StyleAndTextTuples:
        """The text, and then the underlined preedit. If only a part of that has the focus, the part is bold."""
        view = self._view
        start, stop = view.focus
        is_partly_focused = stop - start < len(view.preedit)
        preedit: StyleAndTextTuples = []
        splits = self._session.splits()
        for position, character in enumerate(view.preedit):
            is_bold = is_partly_focused and start <= position < stop
            preedit.append(("underline bold" if is_bold else "underline", character))
            if position + 1 in splits:
                preedit[-1] = (preedit[-1][0], character + " ")
        preedit.insert(view.cursor, ("[SetCursorPosition]", ""))
        return [("", self.text), *preedit, ("", " ")]

    def _draw_bar(self) -> StyleAndTextTuples:
        """The mode, the candidates, any hint, and then either the paging arrows or a line of help."""
        view = self._view
        bar: StyleAndTextTuples = [("bold", "英 " if self._session.english else "文 ")]
        for number, (candidate, label) in enumerate(zip(view.candidates, self._session.labels(), strict=True)):
            is_highlighted = view.preedit and number == view.highlight
            bar.append((_DIM, f" {label} "))
            bar.append(("reverse" if is_highlighted else "", candidate.text))
            if candidate.note:
                bar.append((_DIM, f"({candidate.note})"))
        if hint := self._session.hint():
            bar.append((_DIM, "  Tab "))
            bar.append(("bold", hint))
        if not view.candidates:
            return [*bar, (_DIM, _HELP)]
        if view.page > 0:
            bar.append((_DIM, " ◂"))
        if view.has_more:
            bar.append((_DIM, " ▸"))
        return bar
