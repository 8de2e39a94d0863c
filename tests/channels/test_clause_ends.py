from functools import cache

import numpy as np
import pytest

from wenzi.channels.kana.channel import KanaChannel
from wenzi.channels.pinyin.accents import usual_styles
from wenzi.channels.pinyin.channel import PinyinChannel, ZhuyinChannel
from wenzi.channels.pinyin.layouts import Layout


@cache
def channel_of(name):
    typed = ["か", "な"] if name == "kana" else ["ni", "hao", "ming"]
    sounds = {sound: number for number, sound in enumerate([*typed, "</s>", "<number>", "<latin>"])}
    frequencies = np.full(len(sounds), 0.1)
    if name == "kana":
        return KanaChannel(sounds, frequencies)
    kind = ZhuyinChannel if name == "zhuyin" else PinyinChannel
    return kind(sounds, frequencies, Layout(name), usual_styles())


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("pinyin", ""),
        ("pinyin", "nihao"),
        ("pinyin", "ni，|hao。|ni？|hao！|ni；|hao、|ni"),
        ("pinyin", "ni,|hao.|ni?|hao!|ni;|hao"),
        ("pinyin", "。|ni?!|hao...| ni，。|"),
        ("pinyin", "ni3,|hao3.|"),
        ("pinyin", "ni'hao (ni): hao"),
        ("pinyin", "nihao3.5hao1,000ni3,| 4.|"),
        ("pinyin", "ni3.|5hao1,|000ni3,| 4.|"),  # Every syllable has one digit, so those are tones.
        ("pinyin", "ni https://example.com/a,b?c;d，|hao a.b@example.org!|"),
        ("xiaohe", "ni;|hc"),
        ("sogou", "m;ni;|hk,|m;；|"),
        ("zhuyin", "u,3u.3u;4，|su3?|cl3。|"),
        ("kana", "かな、|かな。|かな！？|かな,|"),
        ("kana", "かな3.5かなNode.jsかな・かな"),
        ("kana", "kana,|kana.|ka-na?|1,000.5kana[kana]"),
        ("kana", "kana www.example.com kana.|"),
    ],
)
def test_a_clause_ends_at_each_bar(name, marked):
    channel = channel_of(name)
    ends = channel.clause_ends(channel.read(marked.replace("|", "")))
    clauses = marked.split("|")[:-1]
    assert ends == np.cumsum([len(clause) for clause in clauses]).tolist()
