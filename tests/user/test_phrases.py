"""Phrases under a code, and words that are added by hand."""

import pytest
from helpers import texts
from helpers import wenzi as command

from wenzi import Engine
from wenzi.user.conjugation import stems_of
from wenzi.user.store import Store


def test_adding_words_and_phrases(user_dir):
    for arguments in (["赵怡然"], ["石剑", "shijian"], ["地址1号", "dz"], ["敬礼", "jl", "--place", 2], ["ぴえん"]):
        assert command("dict", "add", *arguments).returncode == 0
    readings = {row.split("\t")[1] for row in command("dict", "list").stdout.splitlines()}
    assert readings == {"zhao yi ran", "shi jian", "zh:dz", "zh:jl#2", "ぴえん"}
    engine = Engine(user_dir=user_dir)
    assert engine.convert("wojiaozhaoyiran")[0].text == "我叫赵怡然"
    assert (engine.convert("dz", 1)[0].text, engine.convert("jl")[1].text) == ("地址1号", "敬礼")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["me@example.com"], "give the keys"),
        (["地址", "d1"], "1 to 32 letters"),
        (["ググる", "ぐぐる", "--conjugation", "形容詞"], "no 形容詞 word"),
        (["ググる", "ぐぐる", "--conjugation", "verb"], "五段"),
    ],
)
def test_what_cannot_be_added(arguments, message):
    done = command("dict", "add", *arguments)
    assert done.returncode and message in done.stderr[0]
    assert command("dict", "list").stdout == ""


def test_rimes_custom_phrases(imported, user_dir):
    done = imported("# Rime table\n#@/db_name\tcustom_phrase.txt\n\n乙地\tdz\t1\n甲地\tdz\t9\nme@example.com\tyx\n")
    Store(user_dir).add(done.words)
    engine = Engine(user_dir=user_dir)
    assert texts(engine.convert("dz", 2)) + texts(engine.convert("yx", 1)) == ["甲地", "乙地", "me@example.com"]


def test_imported_verbs_and_adjectives_conjugate(imported, user_dir):
    Store(user_dir).add(imported("ぴよる\tピヨる\t動詞ラ行五段\nもふい\tモフい\t形容詞\n").words)
    engine = Engine("ja", user_dir=user_dir)
    lines = {"ぴよって": "ピヨって", "ぴよらない": "ピヨらない", "ぴよります": "ピヨります", "もふかった": "モフかった"}
    assert {keys: engine.convert(keys)[0].text for keys in lines} == lines


@pytest.mark.parametrize(
    ("word", "conjugation", "stems"),
    [
        ("泳ぐ およぐ", "五段", "泳が 泳ぎ 泳ぐ 泳げば 泳ごう 泳い 泳げる"),
        ("見せる みせる", "一段", "見せ 見せる 見せれ 見せろ 見せよう 見せられ 見せない"),
        ("青い あおい", "形容詞", "青い 青く 青かっ 青けれ 青"),
    ],
)
def test_stems(word, conjugation, stems):
    assert set(stems.split()) <= {stem.text for stem in stems_of(*word.split(), conjugation)}
