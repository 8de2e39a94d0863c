"""`wenzi eval --typing`."""

import json

import pytest
from helpers import wenzi

from wenzi import Engine
from wenzi.analysis.segmenting.segmenter import Segmenter
from wenzi.evaluate.bursts import Burst, BurstReader
from wenzi.evaluate.typist import missed

PROSE = "我们明天去西安，带3本书和iPad。\n\n章苇洁也去，章苇洁很高兴。\n"


def reader(lang):
    return BurstReader(Segmenter.load(lang), Engine(lang).pipeline.stock, in_phrases=lang == "ja")


def test_bursts_make_up_the_text():
    bursts = reader("zh").cut(PROSE.split())
    assert "".join(burst.text + burst.after for burst in bursts) == PROSE.replace("\n\n", "\n")
    assert "".join(burst.keys for burst in bursts).startswith("womenmingtianquxi'andaibenshuhe")


def test_japanese_is_cut_into_phrases():
    assert reader("ja").cut(["私は学校へ行きました。"]) == [
        Burst("わたしは", "私は"),
        Burst("がっこうへ", "学校へ"),
        Burst("いきました", "行きました", "。\n"),
    ]


@pytest.mark.parametrize(
    ("lang", "burst"), [("zh", Burst("zhangweijie", "章苇洁", "。")), ("ja", Burst("こうせいを", "更生を", "。"))]
)
def test_the_typist_corrects_and_the_session_learns(user_dir, lang, burst):
    assert missed(Engine(lang, user_dir=user_dir).session(), [burst] * 3) == [True, False, False]
    assert missed(Engine(lang).session(), [burst] * 3) == [True] * 3


def test_the_command(tmp_path, user_dir):
    (tmp_path / "prose.txt").write_text(PROSE, "gb18030")
    (tmp_path / "rows.tsv").write_text("zhangweijie\t章苇洁\t。\nnihao\t你好\t\n" * 2, "utf-8")
    done = wenzi("eval", "--typing", "--json", tmp_path / "prose.txt", tmp_path / "rows.tsv", TMPDIR=str(tmp_path))
    prose, rows = json.loads(done.stdout)["sets"]
    assert (rows["bursts"], rows["missed"], rows["unlearned"]) == (4, 25, 50) and 0 < prose["missed"] < 60
    assert not user_dir.exists() and len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("only English\n", "no text that can be typed"),
        ("字" * 300_001, "limit"),
        ("にほん\t日本\n", "--lang"),
        ("今日は学校へ行きます。", "--lang"),
        ("我們這個禮拜開會。", "--script"),
        ("ni\t你\nhao\t好\n'\t你好\n", "line 3"),
    ],
    ids=range(6),
)
def test_a_text_that_cannot_be_typed(tmp_path, text, cause):
    (tmp_path / "a.txt").write_text(text, "utf-8")
    [message] = wenzi("eval", "--typing", tmp_path / "a.txt").stderr
    assert cause in message
