import math
import pickle
import random

import numpy as np
import pytest
from helpers import wenzi
from hypothesis import given
from hypothesis import strategies as st

from wenzi import lm
from wenzi.analysis.segmenting import Segmenter, discover, optimise, read_counts
from wenzi.analysis.segmenting.segmenter import UNKNOWN

WEIGHTS = {"a": 5, "b": 3, "\n": 2, "ab": 4, "ba": 6, "aab": 1, "baba": 2}
WORDS = list(WEIGHTS)
UNIGRAMS = Segmenter.of_words(WORDS, np.array(list(WEIGHTS.values()), float))


@pytest.fixture(scope="module")
def bundled():
    return Segmenter.load()


def test_a_segmenter_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(UNIGRAMS)).number("aabba").tolist() == UNIGRAMS.number("aabba").tolist()


def probability(words):
    return math.prod(WEIGHTS[word] / sum(WEIGHTS.values()) for word in words)


def all_cuts(text):
    return [[w, *rest] for w in WORDS if text.startswith(w) for rest in all_cuts(text[len(w) :])] if text else [[]]


@given(st.text("ab\n", max_size=10))
def test_the_cut_is_the_likeliest(text):
    words = [WORDS[number] for number in UNIGRAMS.number(text)]
    assert "".join(words) == text
    assert probability(words) == pytest.approx(max(map(probability, all_cuts(text))))


def test_unknown_characters_and_long_texts():
    assert UNIGRAMS.number("ab?\n" * 200_000).tolist() == [3, UNKNOWN, 2] * 200_000


@pytest.mark.parametrize(
    "words",
    [
        "研究 生命 的 起源",
        "他 是 研究生",
        "给 Nguyễn 共 1,000 元",
        "我們 在 臺灣 學習 中文",
        "用 iPhone15 花 了 1,200.5 元 ， 涨 3.5% 。",
        "看 cafe\u0301 👍🏽",
    ],
)
def test_chinese(bundled, words):
    assert bundled.cut(words.replace(" ", "")) == words.split()


def test_japanese():
    assert Segmenter.load("ja").cut("今日はいい天気ですね。") == ["今日", "は", "いい", "天気", "です", "ね", "。"]


@given(st.lists(st.text(st.characters() | st.sampled_from("中国人民 \r\u0301a1."), max_size=12), max_size=4))
def test_no_character_is_lost(bundled, lines):
    assert ["".join(words) for words in bundled.cut_many(lines)] == ["".join(line.split()) for line in lines]


def test_context_decides_under_a_model_of_ones_own(tmp_path):
    lm.save(lm.train(["甲 乙丙 丁", "戊 乙 丙 丁"] * 20), tmp_path / "model.arpa")
    assert (
        wenzi("segment", "--model", tmp_path / "model.arpa", stdin="甲乙丙丁\n\n戊乙丙丁".encode()).stdout
        == "甲 乙丙 丁\n\n戊 乙 丙 丁\n"
    )


def test_optimising_finds_the_words_of_a_made_up_language(tmp_path):
    generator, letters = random.Random(0), [chr(0x4E00 + number) for number in range(300)]
    words = {"".join(generator.choices(letters, k=generator.choice([2, 2, 3]))) for _ in range(150)}
    lines = ["".join(generator.choices(sorted(words), k=8)) for _ in range(800)]
    useless = "".join(sorted(words)[:2])
    counts, _, bits = optimise(lines, {useless: 1000})
    assert len(words & counts.keys()) > 0.95 * len(counts.keys() | words) and useless not in counts
    assert bits[-1] < 0.6 * bits[0]
    text = "\n".join(lines).encode()
    assert wenzi("segment", "optimise", "-o", tmp_path / "words", stdin=text).returncode == 0
    assert set(wenzi("segment", "--words", tmp_path / "words", stdin=lines[0].encode()).stdout.split()) <= words


def test_new_words_can_be_imported(tmp_path):
    frames = ["我们明天去{}开会", "{}的天气很好", "他在{}工作了三年", "听说{}有很多学生", "从{}回来以后，他很高兴"]
    lines = [frame.format(name) for frame in frames for name in ("栖梧澜", "北京大学")]
    assert discover(lines) == [("栖梧澜", "qi wu lan", 5)]
    (tmp_path / "new.tsv").write_text(wenzi("collocations", "discover", stdin="\n".join(lines).encode()).stdout)
    assert wenzi("dict", "import", tmp_path / "new.tsv").returncode == 0
    assert wenzi("convert", "qiwulan").stdout == "栖梧澜\n"


@pytest.mark.parametrize(
    "text", ["今天 1200 t\n天气\n", "   1200 今天\n      1 天气\n", '今天,"1,200"\n天气,1.0\n', "今天;1.200\n天气;１\n"]
)
def test_counts_as_people_save_them(tmp_path, text):
    (tmp_path / "counts").write_text(text, "utf-8")
    assert read_counts(tmp_path / "counts") == {"今天": 1200, "天气": 1}
