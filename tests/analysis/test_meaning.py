import pytest
from helpers import wenzi as run

from wenzi import WenziError
from wenzi.analysis.attachment import Attacher, Heads, read_examples
from wenzi.analysis.clustering.paths import Member
from wenzi.analysis.senses import read_senses

MEALS = "1 ate pizza with forks V\n2 eats soup with spoon V\n3 ate rice with cheese N\n4 ate soup with ham N\n" * 5
BANKS = "shore\tthe *bank* of a river\nmoney\t*bank* cash\n\nshore\tfish by the *banks*\nfish\triver *bass*"


def test_a_class_speaks_for_a_word_that_was_not_seen(tmp_path):
    (tmp_path / "meals").write_text(MEALS)
    paths = {"0": "forks spoon chopsticks", "1": "cheese ham onions"}
    classes = [Member(path, word, 1) for path, words in paths.items() for word in words.split()]
    cases = [Heads("had", "noodles", "with", last) for last in ("chopsticks", "onions", "fork")]
    assert Attacher(read_examples(tmp_path / "meals"), classes).attach(cases) == ["V", "N", "V"]


def test_the_commands(tmp_path):
    (tmp_path / "meals").write_text(MEALS.replace(" ", ","), "utf-8-sig")
    (tmp_path / "banks").write_text(BANKS)
    assert (
        run("meaning", "attach", tmp_path / "meals", stdin=b"ate pie with ham\n\nate pie with forks").stdout
        == "N\n\nV\n"
    )
    done = run("meaning", "sense", tmp_path / "banks", stdin=b"a *bank* with cash\nriver *bank*\n*bass* cash\nbank")
    assert done.stdout == "money\nshore\nfish\n" and "line 4: has 0 words between asterisks" in done.stderr[0]


def test_senses_as_a_spreadsheet_saves_them(tmp_path):
    (tmp_path / "plain").write_text('shore\tthe " left " *bank*\n')
    (tmp_path / "saved").write_text('\r\n"shore"\t"the "" left "" *bank*"\r\n', "utf-8-sig")
    assert read_senses(tmp_path / "saved") == read_senses(tmp_path / "plain")


@pytest.mark.parametrize(
    ("read", "text"), [(read_examples, "a b c V\n"), (read_senses, "the *bank*\n"), (read_senses, "a\tb")]
)
def test_bad_examples(tmp_path, read, text):
    (tmp_path / "file").write_text(text)
    with pytest.raises(WenziError, match="line 1"):
        read(tmp_path / "file")
