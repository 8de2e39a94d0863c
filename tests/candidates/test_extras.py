"""How extras join the list, and the tables that they come from."""

from pathlib import Path

import pytest
from helpers import texts
from hypothesis import given
from hypothesis import strategies as st

import wenzi
from wenzi.pipeline.candidates import Candidate, CandidateSource
from wenzi.pipeline.extras import Extra, merged
from wenzi.text.script import AS_WRITTEN
from wenzi.text.sorted_table import SortedTable

TABLES = sorted(path.name for path in Path(wenzi.__file__).with_name("models").glob("tables/*.txt"))


def merge(found, extras):
    candidates = (Candidate.of_text(text, "x", AS_WRITTEN, CandidateSource.SEARCH) for text in found)
    return texts(merged(candidates, [Extra(*each) for each in extras], "x", AS_WRITTEN))


def test_extras_take_their_places():
    assert merge("abc", [("z", 9), ("x", 1), ("y", 1), ("c", 3)]) == list("axycbz")


@given(st.text("abcdef", min_size=1), st.lists(st.tuples(st.sampled_from("efxyz"), st.integers(1, 9))))
def test_each_text_is_listed_once_and_the_first_stays(found, extras):
    listed = merge(found, extras)
    assert sorted(listed) == sorted({*found, *(text for text, _ in extras)}) and listed[0] == found[0]


@pytest.mark.parametrize("name", TABLES)
def test_a_table_finds_what_a_scan_does(name):
    table = SortedTable(name)
    rows = [line.split("\t") for line in table.path.read_text("utf-8").split("\n")[:-1]]
    for key, *_ in [*rows[:: len(rows) // 5], rows[-1]]:
        assert table.get(key) == [row[1:] for row in rows if row[0] == key]


@pytest.mark.parametrize(
    ("lang", "lines"),
    [("zh", "shi de ai xin hao bi pai an can men change date rq"), ("ja", "こめ きょう に ほし て いま さん ぐーぐる")],
)
def test_extras_leave_the_first_place_to_a_likely_word(lang, lines):
    engine, plain = wenzi.Engine(lang), wenzi.Engine(lang, extras=False)
    for keys in lines.split():
        assert engine.convert(keys, 20)[0].text == plain.convert(keys, 20)[0].text
        assert texts(engine.convert(keys, 20)) != texts(plain.convert(keys, 20)) or keys.isascii()


def test_convert_gives_notes_and_falling_scores(engine):
    assert engine.convert("uniuniuniu")[0].as_json()["note"] == "bēn"
    scores = [each.score for each in engine.convert("youjiantou", 20)]
    assert scores == sorted(scores, reverse=True)
