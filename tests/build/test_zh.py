import numpy as np
import pytest

from wenzi import WenziError
from wenzi.build.zh.clean import Cleaner
from wenzi.build.zh.names import GIVEN, SURNAME, Names, spell_names
from wenzi.build.zh.readings import Pronouncer
from wenzi.build.zh.references import Syllable, parse_reading, parse_syllable
from wenzi.build.zh.word_list import read_word_lists
from wenzi.lm.vocabulary import Vocabulary


@pytest.fixture(scope="module")
def shares(known):
    counted = {"长": {parse_reading(["chang"]): 1.0, parse_reading(["zhang"]): 99.0}}
    pronouncer = Pronouncer(known, known.frequencies[0], counted)
    return lambda word: {" ".join(sounds): share for sounds, share, _ in pronouncer.pronounce(word)}


@pytest.mark.parametrize(("word", "main", "other"), [("行", "xing", "hang"), ("了", "le", "liao"), ("得", "de", "dei")])
def test_each_reading_has_its_weight(shares, word, main, other):
    weights = shares(word)
    assert weights[main] > 2 * weights[other] > 0.002
    assert sum(weights.values()) == pytest.approx(1)


def test_words_are_read_as_listed_or_from_their_parts(shares):
    assert shares("银行") == {"yin hang": 1}
    assert list(shares("岚砚银行")) == ["lan yan yin hang"]
    assert set(shares("哪儿")) == {"na er", "na r"}
    assert set(shares("血压")) == {"xue ya", "xie ya"}
    assert shares("单田芳")["shan tian fang"] > 0.5
    assert shares("长")["zhang"] > 0.8


@pytest.mark.parametrize(
    ("spelling", "syllable"),
    [
        ("lüè", Syllable("lve", 4)),
        ("Lu:4", Syllable("lv", 4)),
        ("nue", Syllable("nve", 0)),
        ("jü", Syllable("ju", 0)),
        ("xx5", None),
        ("", None),
    ],
)
def test_syllables(spelling, syllable):
    assert parse_syllable(spelling) == syllable


def test_cleaning(known, tmp_path):
    (tmp_path / "a").write_text("他看著我們，OK？\n\n12, 34\n顯示什么显著\n著名的乾隆，妳好", "utf-8")
    assert Cleaner(known.standard, {"妳": "你"}).clean(tmp_path / "a") == "他看着我们\n显示什么显著\n著名的乾隆\n你好\n"


def test_word_lists(tmp_path):
    (tmp_path / "a").write_text("# Rime\n---\nname: a\n...\n\n西安\txi'an\t2\n西安\txi an\n", "gb18030")
    assert read_word_lists([tmp_path / "a"], {"xi", "an", "ni", "xian"}).words == {
        "西安": {parse_reading(["xi", "an"]): pytest.approx(3.2)}
    }


@pytest.mark.parametrize(
    "row", ["...", "西安\txi na", "西安", "西安\txian", "西安,xi an", "西安\txi an\t-1", "西安\txi an\tnan", "ab\ta ba"]
)
def test_a_bad_row_is_named(tmp_path, row):
    (tmp_path / "a").write_text(f"你\tni\n{row}\n", "utf-8")
    with pytest.raises(WenziError, match="line 2"):
        read_word_lists([tmp_path / "a"], {"xi", "an", "ni", "xian"})


@pytest.mark.parametrize(
    "text", ['词表\n词语,词频,拼音\n西安,"1,000",xi an\n', "西安 xi'an 3.0\n", "西安 xi an 1000\n"]
)
def test_word_lists_are_read_as_for_import(tmp_path, text):
    (tmp_path / "a").write_text(text, "utf-8")
    assert read_word_lists([tmp_path / "a"], {"xi", "an"}).words == {"西安": {parse_reading(["xi", "an"]): 1000.1}}


def test_a_row_may_name_a_class_or_a_part_of_a_name(tmp_path):
    (tmp_path / "a").write_text(
        "西安\txi an\t2\tplace\n倪\tni\t3\tsurname\n安\tan\t1\tgiven\n仙\txian\t1\tn\n", "utf-8"
    )
    listed = read_word_lists([tmp_path / "a"], {"xi", "an", "ni", "xian"})
    assert (list(listed.words), listed.classes) == (["西安", "仙"], {"西安": "<place>"})

    names, vocabulary = Names(listed.name_parts), Vocabulary.of([SURNAME, GIVEN, "<person>", "的"])
    assert [(entry.text, entry.cost) for entry in names.entries(vocabulary)] == [("倪", 0), ("安", 0)]
    assert list(map(names.given_size, ["倪安", "倪安安", "倪安安安", "安倪", "倪西"])) == [1, 2, 0, 0, 0]
    tokens = np.array(list(map(vocabulary.find, ["<person>", "的", "<person>", "<person>"])))
    spelled = [vocabulary.words[token] for token in spell_names(tokens, np.array([2, 0, 1, 1]), vocabulary)]
    assert spelled == [SURNAME, GIVEN, GIVEN, "的", "<person>", SURNAME, GIVEN]
