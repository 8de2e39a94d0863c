"""Imported words are offered in the user's script, and kept as they were written."""

import pytest
from helpers import choose, texts, wenzi

from wenzi import Engine
from wenzi.text.script import find_traditional
from wenzi.user.store import Lesson, Store
from wenzi.user.tables import Word

MARRIED = Word("結婚了嗎", "jie hun le ma", 19999)


def offered(engine, keys):
    return [each.text for each in engine.convert(keys, 8)]


def test_a_traditional_rime_list_for_a_simplified_user(tmp_path):
    (tmp_path / "a.dict.yaml").write_text("---\nname: a\n...\n結婚了嗎\n銀行長城\n", "utf-8")
    assert "offered in simplified" in wenzi("dict", "import", tmp_path / "a.dict.yaml").stderr[0]
    assert wenzi("convert", "jiehunlema").stdout == "结婚了吗\n"
    assert wenzi("dict", "forget", "结婚了吗").returncode == 0
    assert wenzi("dict", "list").stdout == "銀行長城\tyin hang chang cheng\t1\t0\n"


@pytest.mark.parametrize(
    ("script", "written", "reading", "shown"),
    [
        ("simplified", "陳里髮", "chen li fa", "陈里发"),
        ("simplified", "看著貓", "kan zhe mao", "看着猫"),
        ("simplified", "讀原著", "du yuan zhu", "读原著"),
        ("simplified", "沈思瑩", "shen si ying", "沈思莹"),
        *[("simplified", name, reading, name) for name, reading in [("王昇", "wang sheng"), ("赵崑", "zhao kun")]],
        ("simplified", "沈思怡", "shen si yi", "沈思怡"),
        ("taiwan", "陳里髮", "chen li fa", "陳里髮"),
        ("hong-kong", "陳里髮", "chen li fa", "陳里髮"),
        ("traditional", "陳里髮", "chen li fa", "陳里髮"),
        ("taiwan", "羣衆貓", "qun zhong mao", "群眾貓"),
        ("taiwan", "陈莹龙", "chen ying long", "陳瑩龍"),
    ],
)
def test_a_word_in_each_script(user_dir, script, written, reading, shown):
    Store(user_dir).add([Word(written, reading, 19999)])
    assert offered(Engine(user_dir=user_dir, script=script), reading.replace(" ", ""))[0] == shown


def test_picked_and_japanese_words_stay_as_written(user_dir):
    Store(user_dir).add([MARRIED._replace(picks=1), Word("東雲學園", "し の の め", 19999)])
    assert offered(Engine(user_dir=user_dir), "jiehunlema")[0] == "結婚了嗎"
    assert offered(Engine(lang="ja", user_dir=user_dir), "しののめ")[0] == "東雲學園"


def test_picking_the_simplified_form_keeps_it_first_and_forgetting_it_removes_both(user_dir):
    store = Store(user_dir)
    store.add([Word("方案", "fang an", 1)])
    engine = Engine(user_dir=user_dir)
    store.add([Word("擬豪灣", "ni hao wan", 19999)])
    assert offered(engine, "nihaowan")[0] == "拟豪湾"
    store.learn(Lesson([Word("拟豪湾", "ni hao wan")], [], {}))
    assert offered(engine, "nihaowan")[0] == offered(Engine(user_dir=user_dir), "nihaowan")[0] == "拟豪湾"
    engine.pipeline.memory.forget({"拟豪湾"})
    assert [word.text for word in store.read().words] == ["方案"]


def test_no_character_of_the_standard_table_is_simplified():
    from pypinyin_dict.pinyin_data import ktghz2013

    standard = list(map(chr, ktghz2013.pinyin_dict))
    assert find_traditional([*standard, "結"]) == [len(standard)]


def test_a_word_picked_in_one_script_serves_in_the_other(user_dir):
    choose(Engine(user_dir=user_dir, script="taiwan").session(), "zhangweijie", "張", "葦", "潔")
    firsts = [
        Engine(user_dir=user_dir, script=each).convert("zhangweijie")[0].text for each in ("simplified", "taiwan")
    ]
    assert firsts == ["张苇洁", "張葦潔"]


@pytest.mark.parametrize("text", ["台北車站", "臺中一中", "于台生"])
def test_a_form_stays_as_the_user_wrote_it(user_dir, text):
    Store(user_dir).add([Word(text, "a a a", 1, 1)])
    assert Engine(user_dir=user_dir, script="taiwan").convert("a'a'a")[0].text == text


def test_cantonese_and_mandarin_words_keep_apart(user_dir, tmp_path):
    (tmp_path / "words.tsv").write_text("荔璐\tlai6 lou6\n", "utf-8")
    assert wenzi("dict", "import", "--lang", "yue", tmp_path / "words.tsv").returncode == 0
    assert wenzi("dict", "add", "莱娄", "lai lou").returncode == 0
    listed = wenzi("dict", "list").stdout
    wenzi("dict", "export", tmp_path / "all.tsv")
    wenzi("dict", "forget", "--all")
    assert wenzi("dict", "import", tmp_path / "all.tsv").returncode == 0
    assert wenzi("dict", "list").stdout == listed
    found = [texts(Engine(lang, user_dir=user_dir).convert("lailou", 20)) for lang in ("yue", "zh")]
    assert [("荔璐" in each, "莱娄" in each or "萊婁" in each) for each in found] == [(True, False), (False, True)]
