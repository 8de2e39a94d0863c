"""A simulated typist, who types bursts through a session and corrects what comes out wrong."""

from collections.abc import Iterable

from wenzi.evaluate.bursts import Burst
from wenzi.session.session import Session, View

_MOST_PAGES = 40
_KEPT_CONTEXT = 200


def missed(session: Session, bursts: Iterable[Burst]) -> list[bool]:
    """For each burst, whether the first candidate was wrong. The session needs the usual keys."""
    type_one = _type_phrase if session.picks_are_phrases else _type_words
    misses, context = [], ""
    for keys, text, after in bursts:
        session.context = context
        for key in keys:
            view = session.press(key)
        misses.append(type_one(session, view, text) != text)
        context = (context + text + after)[-_KEPT_CONTEXT:]
    return misses


def _type_words(session: Session, view: View, text: str) -> str:
    """Pick the longest starts of the text that are on offer, or else give up. Returns what was offered first."""
    first = view.candidates[0].text
    while text and view.preedit and (start := _longest_start(session, view, text)):
        view, text = _pick(session, start), text.removeprefix(start)
    session.press("Escape")
    return first


def _type_phrase(session: Session, view: View, text: str) -> str:
    """Convert. If that is wrong, make all the kana one phrase and pick for it. Returns the first conversion."""
    view = session.press("space")
    first = view.preedit
    if first != text:
        for _ in range(len(text) * 4):
            if view.focus[1] < len(view.preedit):
                view = session.press("Shift+Right")
        if _longest_start(session, view, text) != text:
            session.press("Escape")
            session.press("Escape")
            return first
        _pick(session, text)
    session.press("Return")
    return first


def _longest_start(session: Session, view: View, text: str) -> str:
    """Turn pages until the whole text is seen, and else as far as a typist would."""
    longest = ""
    while True:
        longest = max([longest, *(each.text for each in view.candidates if text.startswith(each.text))], key=len)
        if longest == text or not view.has_more or view.page >= _MOST_PAGES:
            return longest
        view = session.act("next page")


def _pick(session: Session, text: str) -> View:
    """Turn back to a candidate that has been seen, and take it."""
    view = session.act("nothing")
    while text not in (texts := [candidate.text for candidate in view.candidates]):
        view = session.act("previous page")
    return session.pick(texts.index(text))
