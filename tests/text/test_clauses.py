import pytest

from wenzi.text.clauses import cut_clauses


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("你好，“世界”！", "你好\n世界\n"),
        ("涨了 3.5% 左右", "涨了0左右"),
        ("第１２章", "第0章"),
        ("用 Python 3.11 写", "用a写"),
        ("天 地\u3000人", "天\n地\n人"),
        ("⼀⼈", "一人"),
        ("二〇𠀀", "二〇𠀀"),
    ],
)
def test_cut_clauses(text, clauses):
    assert cut_clauses(text) == clauses
