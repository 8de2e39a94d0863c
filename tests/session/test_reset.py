import gc
import weakref

import pytest

import wenzi


@pytest.mark.parametrize("lang", ["zh", "ja"])
@pytest.mark.parametrize("keys", ["", "nihon", "nihon ", "nihon  "])
def test_a_session_that_was_reset_is_freed_without_the_collector(lang, keys):
    session = wenzi.Engine(lang).session(guest=True)
    gc.disable()
    try:
        for key in keys:
            session.press(key)
        session.reset()
        search, session = weakref.ref(session._search), None
        assert search() is None
    finally:
        gc.enable()


def test_reset_commits_a_suggestion_that_is_shown():
    session = wenzi.Engine("ja").session()
    *_, view = map(session.press, [*"kyou", "Tab"])
    assert session.reset().commit == view.preedit != "きょう"
