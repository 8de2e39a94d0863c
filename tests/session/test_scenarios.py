"""Runs the text files in `scenarios`."""

from datetime import date
from pathlib import Path

import pytest
from helpers import choose, press, texts

import wenzi
from wenzi.frontends.cli.user_words import add_word

LANGUAGES = {"japanese": "ja", "cantonese": "yue"}
FILES = sorted(Path(__file__).with_name("scenarios").glob("*.txt"))
SCENARIOS = [
    pytest.param(path.stem.partition("-")[0], lines := text.strip().splitlines(), id=lines[0])
    for path in FILES
    for text in f"\n{path.read_text('utf-8')}".split("\n== ")[1:]
]


def new_session(lang, user_dir):
    session = wenzi.Engine(lang, user_dir=user_dir).session()
    session.can_erase = True
    return session


@pytest.mark.parametrize(("kind", "lines"), SCENARIOS)
def test_scenario(kind, lines, user_dir):
    steps = [line.partition(" ")[::2] for line in lines[1:]]
    lang, settings = LANGUAGES.get(kind, "zh"), [value for verb, value in steps if verb == "set"]
    if kind == "zhuyin":
        settings = ['script = "taiwan"', *(settings or ['layout = "zhuyin"'])]
    user_dir.mkdir()
    (user_dir / "settings.toml").write_text("\n".join(settings), "utf-8")
    session = new_session(lang, user_dir)
    for verb, template in steps:
        value = template.replace("TODAY", "{0.year}年{0.month}月{0.day}日".format(date.today()))
        if verb == "keys":
            view = press(session, value)
        elif verb == "add":
            text, keys, *place = value.split()
            add_word(text, keys, *map(int, place), lang=lang)
        elif verb == "select":
            session.selection = value
        elif verb == "offered":
            listed = texts(view.candidates)
            for _ in range(2):
                view = session.press("Page_Down")
                listed += texts(view.candidates)
            assert set(value.split()) <= set(listed)
        elif verb == "choose":
            view = choose(session, "{Control+F1}", *value.split())
        elif verb == "restart":
            session = new_session(lang, user_dir)
        elif verb == "page":
            assert set(value.split()) <= set(texts(view.candidates))
        elif verb == "absent":
            assert set(value.split()).isdisjoint(texts(view.candidates))
        elif verb != "set":
            seen = {"preedit": view.preedit, "commit": view.commit, "first": "".join(texts(view.candidates[:1]))}
            seen |= {"handled": "yes" if view.handled else "no", "number": str(view.page), "erase": str(view.erase)}
            seen |= {"note": view.candidates[0].note if view.candidates else ""}
            seen |= {"splits": " ".join(map(str, session.splits()))}
            assert (verb, seen[verb]) == (verb, value)
