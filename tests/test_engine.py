"""The engine, with the bundled model."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypinyin_dict.pinyin_data import ktghz2013

import wenzi
from wenzi.core.limits import MAX_KEYS
from wenzi.models import bundle


def texts(engine, keys, n=5, context=""):
    return [candidate.text for candidate in engine.convert(keys, n, context)]


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("jintiantianqizhenhao", "今天天气真好"),
        ("nijuede", "你觉得"),
        ("celue", "策略"),
        ("celve", "策略"),
        ("nuedai", "虐待"),
        ("Ni3 Hao3", "你好"),
        ("nǐ hǎo", "你好"),
        ("ｎｉｈａｏ", "你好"),
        ("ni’hao", "你好"),
        ("shifou", "是否"),
        ("xi'an", "西安"),
        ("nǚ'ér", "女儿"),
        ("di3ge", "第3个"),
        ("2023nian5yue", "2023年5月"),
        ("nihao, shijie!", "你好, 世界!"),
        ("ma3", "马"),
        ("ma1", "妈"),
        ("mǎi dōngxi", "买东西"),
        ("mài dōngxi", "卖东西"),
        ("woqunar", "我去哪儿"),
        ("huar4", "画儿"),
        ("ta shuo 'nihao' ma?", "他说 '你好' 吗?"),
        pytest.param(
            "ta shuo 'nihao' ba!",
            "他说 '你好' 吧!",
            marks=pytest.mark.xfail(
                strict=True, reason="The model sees all marks alike, and 把 often precedes a quote."
            ),
        ),
        ("gaoxieya", "高血压"),
        ("shantianfang", "单田芳"),
        ("yinhang", "银行"),
        ("xingren", "行人"),
        ("wodeizoule", "我得走了"),
        ("shoubuliao", "受不了"),
        ("manmandezou", "慢慢地走"),
        ("", ""),
        ("😀 \0\udc80中", "😀 \0\udc80中"),
        ("zhognguo", "中国"),
        ("zhongguoremin", "中国人民"),
        ("jintiantianqizhenhhao", "今天天气真好"),
        ("jintiantiamqizhenhao", "今天天气真好"),
        ("jintiantiaqnizhenhao", "今天天气真好"),
        ("wosizongguoren", "我是中国人"),
        ("nainai", "奶奶"),
        ("zhrmghg", "中华人民共和国"),
        ("zhongguor", "中国人"),
        ("mafangnitryyixiazegefanfa", "麻烦你try一下这个方法"),
        ("woyongGitHubxiedaima", "我用GitHub写代码"),
        ("wodeiPhonehuaile", "我的iPhone坏了"),
        ("NIHAO", "你好"),
        ("hello", "hello"),
        ("www.example.com", "www.example.com"),
        ("qingfangwen https://nihao.cn/women?a=1", "请访问 https://nihao.cn/women?a=1"),
        ("lihua@women.org", "lihua@women.org"),
    ],
)
def test_first_candidate(engine, keys, text):
    assert texts(engine, keys)[0] == texts(engine, keys, 1)[0] == text


def test_every_split_reaches_the_first_page(engine):
    assert {"方案", "反感"} <= set(texts(engine, "fangan"))
    assert "中国" in texts(engine, "zg")
    assert "西安" in texts(engine, "xian", 30)


@pytest.mark.parametrize(
    ("keys", "script", "text"),
    [
        ("toufa", "traditional", "頭髮"),
        ("faxian", "traditional", "發現"),
        ("tataitoufaxianyizhiniao", "traditional", "他抬頭發現一隻鳥"),
        ("niuroumian", "taiwan", "牛肉麵"),
        ("toufa\0\udc80?", "traditional", "頭髮\0\udc80?"),
    ],
)
def test_traditional_forms_follow_their_words(keys, script, text):
    assert wenzi.Engine(script=script).convert(keys)[0].text.replace("擡", "抬") == text


def test_context_in_traditional_script():
    assert texts(wenzi.Engine(script="traditional"), "shu", context="我買了一本")[0] == "書"


def test_context_chooses_between_homophones(engine):
    assert texts(engine, "shu", context="我买了一本")[0] == "书"
    assert texts(engine, "shu", context="门前有一棵")[0] == "树"
    assert texts(engine, "yuan", context="一共 25 ")[0] == "元"


def test_a_space_after_the_context_changes_nothing(engine):
    assert engine.convert("shu", context="一棵 ") == engine.convert("shu", context="一棵")


def test_traditional_forms_stay_off_the_first_page(engine):
    assert {"說", "看著"}.isdisjoint(text for keys in ("shuo", "kanzhu") for text in texts(engine, keys))


def test_an_earlier_clause_sets_the_topic(engine):
    contexts = ["医生说病人需要马上住院治疗，", "这家公司的股票今天在市场上大涨，"]
    medical, other = (engine.convert("shoushu", context=context)[0] for context in contexts)
    assert medical.text == other.text == "手术" and medical.score > other.score + 0.3
    assert engine.convert("shu", context="一棵，") == engine.convert("shu", context="一本。")


def test_segments_pair_words_with_their_keys(engine):
    assert engine.convert("Nihao,shijie")[0].segments[-2:] == ((",", ","), ("世界", "shijie"))


@given(st.text("abdeghinouz' 3,ǎ", max_size=30) | st.text(max_size=20), st.integers(1, 40), st.text(max_size=5))
def test_any_input_gives_distinct_candidates_in_order(engine, keys, n, context):
    candidates = engine.convert(keys, n, context)
    assert 1 <= len({candidate.text for candidate in candidates}) == len(candidates) <= n
    scores = [round(candidate.score, 6) for candidate in candidates]
    assert scores == sorted(scores, reverse=True)
    assert all("".join(segment.text for segment in each.segments) == each.text for each in candidates)


def test_batches_and_threads_agree_with_single_calls(engine):
    generator = random.Random(0)
    pieces = ["wo", "men", "shi", "jian", "an", "'", "3", ",", "q", "de", "yi"]
    lines = [
        ("".join(generator.choices(pieces, k=generator.randrange(9))), generator.choice(["", "我们"]))
        for _ in range(3000)
    ]
    expected = [engine.convert(keys, 1, context)[0] for keys, context in lines]
    assert engine.convert_many(iter(lines)) == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda line: engine.convert(line[0], 1, line[1])[0], lines)) == expected


def test_every_standard_and_gbk_character_can_be_typed(engine):
    pairs = (bytes([lead, trail]) for lead in range(0x81, 0xFF) for trail in range(0x40, 0xFF))
    gbk = {text for pair in pairs if "\u4e00" <= (text := pair.decode("gbk", "ignore")) <= "\ufa29"}
    standard = set(map(chr, ktghz2013.pinyin_dict))
    assert (len(gbk), len(standard)) == (20_923, 8105)
    syllables = [sound for sound in bundle.load(None, "zh").dictionary().sounds if sound.isalpha()]
    units = ["shike", "baike", "jialun", "shiwa", "fenwa", "maowa", "liwa"]  # 兙 and the like
    offered = {text for keys in syllables + units for text in texts(engine, keys, 1000)}
    assert (gbk | standard) - offered == set()


@pytest.mark.parametrize(("keys", "word"), [("chimeiwangliang", "魑魅魍魉"), ("wajiadugu", "瓦加杜古")])
def test_rare_words_are_reachable(engine, keys, word):
    assert texts(engine, keys)[0] == word


@pytest.mark.parametrize("piece", ["women", "k", "a", "'", "a'", "3"])
def test_the_longest_line(engine, piece):
    keys = piece * (MAX_KEYS // len(piece))
    assert "".join(segment.keys for segment in engine.convert(keys, 3)[0].segments) == keys


def test_limits(engine):
    with pytest.raises(wenzi.WenziError, match="split the line"):
        engine.convert("a" * (MAX_KEYS + 1))
    for n in (0, 1001):
        with pytest.raises(wenzi.WenziError, match="ask for 1 to 1,000"):
            engine.convert("a", n)
    with pytest.raises(wenzi.WenziError, match="choose from zh"):
        wenzi.Engine("xx")
    with pytest.raises(wenzi.WenziError, match="beam"):
        wenzi.Engine(beam=wenzi.Beam(0))
    with pytest.raises(TypeError, match="list of lines"):
        engine.convert_many("nihao")


@pytest.mark.parametrize(("lang", "megabytes"), [("zh", 67), ("ja", 55), ("yue", 6)])
def test_the_bundled_model_is_within_its_size(lang, megabytes):
    assert sum(path.stat().st_size for path in (bundle.BUNDLED / lang).iterdir()) <= megabytes * 1_000_000


def test_the_runners_up_of_a_sure_word_are_not_scraps(engine):
    assert {"北京大雪", "背景大学"} <= {each.text for each in engine.convert("beijingdaxue")}
