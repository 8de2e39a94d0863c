import pytest
from hypothesis import given
from hypothesis import strategies as st

import wenzi
from wenzi.channels.kana.romaji import SPELLINGS, to_kana, to_keys
from wenzi.text.kana import half_width


@pytest.fixture(scope="module")
def japanese():
    return wenzi.Engine("ja")


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("きょうはいいてんきですね", "今日はいい天気ですね"),
        ("キョウハイイテンキデスネ", "今日はいい天気ですね"),
        ("ｷｮｳﾊｲｲﾃﾝｷﾃﾞｽﾈ", "今日はいい天気ですね"),
        ("kyouhaiitenkidesune", "今日はいい天気ですね"),
        ("kilyouhaiitennkidesune.", "今日はいい天気ですね。"),
        ("kyouhaiitenkidesunr.", "今日はいい天気ですね。"),
        ("はいたしょり", "排他処理"),
        ("ryousan", "量産"),
        ("konnichiha", "こんにちは"),
        ("shashin", "写真"),
        ("syasinn", "写真"),
        ("shimbun", "新聞"),
        ("kin'en", "禁煙"),
        ("kinen", "記念"),
        ("gakkou", "学校"),
        ("わたしのにほんご", "私の日本語"),
        ("にっぽんぎんこう", "日本銀行"),
        ("わたくしがまいります", "私が参ります"),
        ("なにをたべる", "何を食べる"),
        ("なんですか", "何ですか"),
        ("えんぴつをさんぼん", "鉛筆を3本"),
        ("ろっぴきのいぬ", "6匹の犬"),
        ("しがつはつか", "4月20日"),
        ("さんびゃくはちじゅうえん", "380円"),
        ("2024ねん3がつにNHKでみた", "2024年3月にNHKで見た"),
        ("ばるでぃすとふぁーがすき", "バルディストファーが好き"),
        ("「はい」、そうです！", "「はい」、そうです！"),
        ("", ""),
    ],
)
def test_first_candidate(japanese, keys, text):
    assert japanese.convert(keys)[0].text == text


def test_context_chooses_between_homophones(japanese):
    assert [japanese.convert("ふく", context=before)[0].text for before in ("風が", "新しい")] == ["吹く", "服"]


def test_no_spelling_begins_another():
    spellings = [spelling for row in SPELLINGS.values() for spelling in row]
    assert [(a, b) for a in spellings for b in spellings if b.startswith(a) and a is not b] == []


@given(st.lists(st.sampled_from(sorted(SPELLINGS)), max_size=8).map("".join))
def test_kana_come_back_from_their_keys(kana):
    assert to_kana(to_keys(kana)) == kana.replace("ゕ", "ヵ").replace("ゖ", "ヶ")


def test_half_width():
    assert half_width("ぱーてぃー、ゔ") == "ﾊﾟｰﾃｨｰ､ｳﾞ"


@given(st.text("かんっゃきーカｶﾞ、。 'nktya-,3A漢\x80\xff\0", max_size=20) | st.text(max_size=10), st.integers(1, 40))
def test_any_input_gives_distinct_candidates(japanese, keys, n):
    candidates = japanese.convert(keys, n)
    assert 1 <= len({each.text for each in candidates}) == len(candidates) <= n
    assert all(each.text for each in candidates) or not keys
