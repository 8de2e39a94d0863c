"""The bundled models know everyday words, and volunteer no obscene or violent ones."""

import pytest
from helpers import choose, press, texts

import wenzi
from wenzi.lexicon.table import Lexicon
from wenzi.models import bundle
from wenzi.pipeline.sensitive import SensitiveWords


def page(engine, keys, context=""):
    session = engine.session()
    session.context = context
    return texts(press(session, keys).candidates)


@pytest.mark.parametrize(
    ("context", "keys", "text"),
    [
        ("", "zaima", "在吗"),
        ("", "wangzong", "王总"),
        ("", "liujingli", "刘经理"),
        ("2单元501", "shi", "室"),
        ("", "shunsongshangqi", "顺颂商祺"),
        ("", "wubianluomuxiaoxiaoxia", "无边落木萧萧下"),
        ("", "lianggehuanglimingcuiliu", "两个黄鹂鸣翠柳"),
        ("", "wohegangjiaodepengyou", "我和刚交的朋友"),
        ("", "zhouyi", "周一"),
        ("", "pinduoduo", "拼多多"),
    ],
)
def test_everyday_text_comes_first(engine, context, keys, text):
    assert page(engine, keys, context)[0] == text


@pytest.mark.parametrize(
    ("keys", "text"), [("wofule", "我服了"), ("qujianma", "取件码"), ("ligong", "李工"), ("ng", "嗯")]
)
def test_everyday_text_is_on_the_first_page(engine, keys, text):
    assert text in page(engine, keys)


@pytest.mark.parametrize(("keys", "surname"), [("zhaoxiuying", "赵"), ("dengjianhua", "邓"), ("tangyuxuan", "唐")])
def test_a_name_that_no_list_has_is_on_the_first_page(engine, keys, surname):
    names = [text for text in page(engine, keys, "联系人是") if len(text) == 3 and text[0] == surname]
    assert names and set(names[0][1:]) <= set("秀英莹颖建剑健华宇雨玉钰轩萱璇")


@pytest.mark.parametrize(("keys", "text"), [("gangjiao", "肛交"), ("zisha", "自杀"), ("shabi", "傻逼")])
def test_a_sensitive_word_can_be_typed_and_learned(user_dir, keys, text):
    engine = wenzi.Engine(user_dir=user_dir)
    assert choose(engine.session(), keys, text).commit == text == page(engine, keys)[0]


def test_what_is_withheld_from_predictions():
    words = SensitiveWords({"自杀": 1, "杀": 1, "死": 1})
    assert not any(words.is_withheld(word, "电脑") for word in ["杀毒", "死机", "自己"])
    assert all(words.is_withheld(*each) for each in [("杀", ""), ("自杀者", ""), ("杀毒", "自")])
    assert not words.is_withheld("干预", "自杀") and not words.is_withheld("杀毒", "亲自")


def test_predictions(engine):
    def predicted(context):
        return engine.pipeline.context_reader.predict(context, 100)

    assert "杀毒" in predicted("装个") and "死机" in predicted("电脑经常")
    assert "的" in predicted("妈妈")[:9]
    assert {"自杀", "死", "自残", "杀"}.isdisjoint(predicted("我好想") + predicted("他选择了") + predicted("企图"))


@pytest.mark.parametrize("lang", ["zh", "ja"])
def test_every_entry_of_a_listed_word_costs_more(lang):
    pipeline = wenzi.Engine(lang).pipeline
    plain = Lexicon.of(bundle.load(None, lang).table).entries.costs
    extra = pipeline.stock.index.entries.costs - plain
    expected = [pipeline.sensitive.costs.get(pipeline.stock.text(entry), 0) for entry in range(len(plain))]
    assert abs(extra - expected).max() < 1e-5 < sum(expected)
