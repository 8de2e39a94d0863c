"""A key on a desktop, where the program gets every key that the session does not take."""

from wenzi.frontends.desktop.keyboard import LOCK
from wenzi.session.session import Session, View

BLANK = View("", 0, (0, 0), [], -1, 0, False, "", True)


def press(session: Session, key: str, state: int, is_composing: bool) -> View:
    """`state` is X11's mask of modifiers."""
    if state & LOCK and not is_composing:  # Capitals, and their punctuation, are typed as they are.
        return session.reset()._replace(handled=False)
    view = session.press(key)
    if view.preedit and not view.handled:  # The program is about to act on its text.
        return session.reset()._replace(handled=False)
    if key.startswith("Shift_"):  # The program saw the press, and must see the release.
        return view._replace(handled=False)
    return view
