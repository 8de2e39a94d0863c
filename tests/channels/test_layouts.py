import pytest
from pypinyin.style.bopomofo import BopomofoConverter

import wenzi
from wenzi.channels.pinyin.layouts import Layout
from wenzi.models import bundle

SYLLABLES = [sound for sound in bundle.load(None, "zh").dictionary().sounds if sound.isalpha()]


@pytest.mark.parametrize(
    ("layout", "keys", "text"),
    [
        ("xiaohe", "vsgorfmbhfyzaixb", "中国人民很有爱心"),
        ("ziranma", "vsgorfmnhfybaixn", "中国人民很有爱心"),
        ("microsoft", "bzj;hry;ni", "北京欢迎你"),
        ("microsoft", "celv", "策略"),
        ("sogou", "celt", "策略"),
        ("sogou", "nyor;", "女儿;"),
        ("zhuyin", "su3cl3", "你好"),
        ("zhuyin", "5j/ eji6", "中国"),
        ("zhuyin", "ㄇㄞˇㄉㄨㄥㄒㄧ", "买东西"),
        ("zhuyin", "ㄇㄞˋㄉㄨㄥ ㄒㄧ，ㄏㄠˇ", "卖东西，好"),
    ],
)
def test_sentences(layout, keys, text):
    assert wenzi.Engine(layout=layout).convert(keys)[0].text == text


@pytest.mark.parametrize("name", ["xiaohe", "ziranma", "microsoft", "sogou"])
def test_shuangpin_gives_each_syllable_two_keys_of_its_own(name):
    syllables = [each for each in SYLLABLES if each not in ("r", "lo")]  # these share those of er and luo
    spellings = [Layout(name).spellings(each)[0] for each in syllables]
    assert {len(each) for each in spellings} == {2}
    assert len(set(spellings)) == len(syllables)


def test_zhuyin_agrees_with_pypinyin():
    layout = Layout("zhuyin")
    ours = {each: layout.spellings(each)[0].translate(layout.to_symbols) for each in SYLLABLES if each != "r"}
    assert ours == {each: BopomofoConverter().to_bopomofo(each).rstrip("˙") for each in ours}
