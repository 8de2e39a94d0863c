import os
import re
from pathlib import Path

import pytest
import yaml
from pypinyin.style.bopomofo import BopomofoConverter

import wenzi
from wenzi.channels.pinyin.layouts import Layout
from wenzi.models import bundle

RIME = Path("/usr/share/rime-data/double_pinyin.schema.yaml")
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


def spelled_by_rime(schema, syllable):
    """The spellings that a schema's algebra gives."""
    spellings = {syllable}
    for rule in schema["speller"]["algebra"]:
        verb, old, new, *_ = rule.replace("$1", r"\g<1>").replace("$2", r"\g<2>").split("/")
        if verb == "xlit":
            spellings = {each.translate(str.maketrans(old, new)) for each in spellings}
        elif verb != "erase":
            changed = {re.sub(old, new, each) for each in spellings}
            spellings = changed | spellings if verb == "derive" else changed
    return {each for each in spellings if len(each) == 2}


@pytest.mark.skipif(not (RIME.exists() or os.environ.get("CI")), reason="needs Rime's schemas")
@pytest.mark.parametrize(("name", "suffix"), [("ziranma", ""), ("xiaohe", "_flypy"), ("microsoft", "_mspy")])
def test_shuangpin_has_all_of_rimes_spellings(name, suffix):
    schema = yaml.safe_load(RIME.with_name(f"double_pinyin{suffix}.schema.yaml").read_text("utf-8"))
    lacking = {each: spelled_by_rime(schema, each) - set(Layout(name).spellings(each)) for each in SYLLABLES}
    assert {syllable: spellings for syllable, spellings in lacking.items() if spellings} == {}
    assert all(Layout(name).spellings(each)[0] in spelled_by_rime(schema, each) for each in SYLLABLES if each != "r")


def test_zhuyin_agrees_with_pypinyin():
    layout = Layout("zhuyin")
    ours = {each: layout.spellings(each)[0].translate(layout.to_symbols) for each in SYLLABLES if each != "r"}
    assert ours == {each: BopomofoConverter().to_bopomofo(each).rstrip("˙") for each in ours}
