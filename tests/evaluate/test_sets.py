import pytest

from wenzi import WenziError
from wenzi.evaluate.sets import Item, read_set


def test_columns(tmp_path):
    (tmp_path / "set").write_text("ta\t他\n\n ta \t她\t我和\t它\t\n", "utf-8")
    assert read_set(tmp_path / "set") == [Item("ta", ["他"], ""), Item("ta", ["她", "它"], "我和")]


def test_a_spreadsheet_may_quote_every_field(tmp_path):
    (tmp_path / "set").write_text('"ta"\t"他"\n"ni"\t"你"\n', "utf-8")
    assert read_set(tmp_path / "set") == [Item("ta", ["他"], ""), Item("ni", ["你"], "")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("ta\t他\nta,他", "line 2: expected keys, a tab"),
        ("keys\ttext\nta\t他", "line 1: .* header"),
        ("Pinyin\t汉字\nta\t他", "line 1: .* header"),
        ("拼音\t文字\nta\t他", "line 1: .* header"),
        ('"ta"\t"他"\nni\t你', "quotes"),
    ],
)
def test_bad_sets(tmp_path, text, message):
    (tmp_path / "set").write_text(text, "utf-8")
    with pytest.raises(WenziError, match=message):
        read_set(tmp_path / "set")
