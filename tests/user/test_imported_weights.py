"""Imported lists add what is missing, and leave alone what the model ranks well."""

import random

import pytest
from helpers import texts

from wenzi import Engine
from wenzi.user.store import Store
from wenzi.user.tables import Word

COMMON = ["rizhi", "fawo", "dbq", "bhys", "shijian", "nihao", "womendeshijie", "de"]


def firsts(engine, lines=COMMON):
    return texts(engine.convert_many(lines))


@pytest.mark.parametrize("weight", [0, 1, 1e4, 1e15])
def test_no_weight_displaces_a_likely_text(engine, user_dir, weight):
    rivals = {"日治": "ri zhi", "罚": "fa", "石剑": "shi jian", "拟豪": "ni hao", "得": "de", "章苇洁": "zhang wei jie"}
    Store(user_dir).add(Word(text, reading, weight) for text, reading in rivals.items())
    mine = Engine(user_dir=user_dir)
    assert firsts(mine) == firsts(engine) == ["日志", "发我", "对不起", "不好意思", "时间", "你好", "我们的世界", "的"]
    assert firsts(mine, ["zhangweijie", "wozhaozhangweijie"]) == ["章苇洁", "我找章苇洁"]


def test_a_huge_list_of_rare_words_disturbs_nothing(engine, user_dir):
    generator, sounds = random.Random(0), sorted(filter(str.isalpha, engine.pipeline.stock.sounds))
    readings = {" ".join(generator.choices(sounds, k=generator.randint(3, 4))) for _ in range(190_000)}
    words = [Word(f"词{number}", reading, 1e6) for number, reading in enumerate(sorted(readings))]
    Store(user_dir).add([*words, Word("打标枪", "da biao qiang", 1e6), Word("不好一是", "bu hao yi shi", 1e6)])
    mine, some = Engine(user_dir=user_dir), words[::1000]
    assert firsts(mine) == firsts(engine)
    assert firsts(mine, [word.reading.replace(" ", "'") for word in some]) == [word.text for word in some]


def test_weights_order_a_lists_own_homophones(user_dir):
    Store(user_dir).add([Word("章苇洁", "zhang wei jie", 3), Word("彰纬婕", "zhang wei jie", 900)])
    assert texts(Engine(user_dir=user_dir).convert("zhangweijie", 2)) == ["彰纬婕", "章苇洁"]
