"""Runs the text files in `scenarios`."""

from pathlib import Path

import pytest
from helpers import choose, press, texts

import wenzi

FILES = sorted(Path(__file__).with_name("scenarios").glob("*.txt"))
SCENARIOS = [
    pytest.param("ja" if path.stem == "japanese" else "zh", lines := text.strip().splitlines(), id=lines[0])
    for path in FILES
    for text in f"\n{path.read_text('utf-8')}".split("\n== ")[1:]
]


@pytest.mark.parametrize(("lang", "lines"), SCENARIOS)
def test_scenario(lang, lines, user_dir):
    steps = [line.partition(" ")[::2] for line in lines[1:]]
    user_dir.mkdir()
    (user_dir / "settings.toml").write_text("\n".join(value for verb, value in steps if verb == "set"), "utf-8")
    session = wenzi.Engine(lang, user_dir=user_dir).session()
    for verb, value in steps:
        if verb == "keys":
            view = press(session, value)
        elif verb == "choose":
            view = choose(session, "{Control+F1}", *value.split())
        elif verb == "restart":
            session = wenzi.Engine(lang, user_dir=user_dir).session()
        elif verb == "page":
            assert set(value.split()) <= set(texts(view.candidates))
        elif verb == "absent":
            assert set(value.split()).isdisjoint(texts(view.candidates))
        elif verb != "set":
            seen = {"preedit": view.preedit, "commit": view.commit, "first": "".join(texts(view.candidates[:1]))}
            seen |= {"handled": "yes" if view.handled else "no", "number": str(view.page)}
            assert (verb, seen[verb]) == (verb, value)
