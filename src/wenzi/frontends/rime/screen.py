"""A session's view, in the terms that Rime can draw."""

from collections.abc import Sequence
from typing import NamedTuple

from wenzi.session.session import View

PAGE_SIZE = 9  # Rime is told of one page at a time, so its own page must hold any of ours.
_CARET = "‸"
_ESCAPES = {ord(character): f"%{ord(character):02x}" for character in "%\t\n\r"}


class Screen(NamedTuple):
    """Places count the bytes of the preedit in UTF-8."""

    handled: bool
    english: bool
    commit: str
    preedit: str
    start: int  # The highlighted candidate takes the place of what lies from here to `stop`.
    stop: int
    caret: int  # Rime can draw it only at `start` or at the end.
    focus: str  # This is drawn for that span while there are candidates.
    highlight: int
    candidates: list[tuple[str, str]]  # Each has a text and a note.

    def line(self) -> str:
        """As the Lua processor reads it."""
        fields = [*self[:-1], *(field for candidate in self.candidates for field in candidate)]
        return "\t".join([each.translate(_ESCAPES) if isinstance(each, str) else f"{each:d}" for each in fields])


def screen_of(view: View, splits: Sequence[int], english: bool) -> Screen:
    """Rime always highlights a candidate. So if the view highlights none, the preedit is listed before them."""
    start, stop = _span(view)
    candidates = [(each.text, each.note) for each in view.candidates]
    if candidates and view.highlight < 0:
        candidates = [(view.preedit[start:stop], ""), *candidates][:PAGE_SIZE]
    marks = dict.fromkeys(splits, " ") | {view.cursor: _CARET, start: ""}
    focus = "".join([marks.get(place, "") + view.preedit[place] for place in range(start, stop)])
    if start < view.cursor == stop < len(view.preedit):
        focus += _CARET
    caret = start if view.cursor == start else len(view.preedit)
    first, last, caret = (len(view.preedit[:place].encode()) for place in (start, stop, caret))
    highlight = max(view.highlight, 0)
    return Screen(view.handled, english, view.commit, view.preedit, first, last, caret, focus, highlight, candidates)


def _span(view: View) -> tuple[int, int]:
    """A front end may commit the highlighted candidate by itself, and must then keep the keys that it leaves over."""
    start, stop = view.focus
    if not view.candidates:
        return view.focus if view.cursor == start else (view.cursor, view.cursor)
    if view.highlight >= 0 and view.cursor == len(view.preedit):
        candidate = view.candidates[view.highlight]
        keys, focus = candidate.path.keys[: candidate.length], view.preedit[start:stop]
        if keys and keys.isascii() and focus.startswith(keys) and candidate.text != focus:
            return start, start + len(keys)
    return start, stop
