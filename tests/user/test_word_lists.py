import stat
import sys

import pytest
from helpers import wenzi
from hypothesis import given
from hypothesis import strategies as st

from wenzi import Engine
from wenzi.user.exporting import EXPORT, export
from wenzi.user.store import Store
from wenzi.user.tables import Word

WORDS = [Word("方案", "fang an", 12), Word("策略", "ce lve", 3)]


@pytest.mark.parametrize(
    "data",
    [
        "方案\tfang an\t12\n策略\tce lve\t3\n",
        "\ufeff方案\tfangan\t12\r\n\r\n策略\tCELUE\t3",
        '我的词库\n词语,拼音,词频\n方案,fāng\'àn,12\n,,\n"策略","ce4 lu:e4",3\n',
        "word;reading;weight\n方案;fang an;12\n策略;ce lüe;3\n",
        "# a comment\nfangan\t方案\t12\ncelve\t策略\t3\n",
        "方案 fang an 12\n策略  ce'lve  3\n",
        "方案\t12\n策略\t3\n",
        "序号,词语,备注,拼音,词频\n1,方案,新,fang an,12\n2,策略,,ce lve,3\n",
        "1\t方案\tfang an\t12\tNaN\n2\t策略\tce lve\t3\t常用\n",
        "方案 12 n\n策略 3 n\n",
        "方案\tfang an\t１２\n策略\tce lve\t3,0\n",
        "Words,Details,\nword,pinyin,count\n方案,fang an,12\n策略,ce lve,3\n",
        "方案 fang'an 1.0791812460476249\n策略 ce'lve 0.47712125471966244\n",
        "# Rime\n---\nname: x\ncolumns:\n  - code\n  - text\n  - weight\n...\n\nfang an\t方案\t12\n\t策略\t3\n",
        "方案\tfang an\t12\n策略\tce lve\t3\n".encode("gb18030"),
        "方案\tfang an\t12\r\n策略\tce lve\t3\r\n".encode("utf-16"),
    ],
)
def test_a_list_as_people_save_it(read, data):
    assert read(data) == (WORDS, [])


@pytest.mark.parametrize(
    ("numbers", "weights"),
    [(["0", "-1"], [1, 0.1]), (["0", "0"], [1, 1]), (["19999", "2"], [19999, 2]), (["5", "0"], [5, 0])],
)
def test_counts_and_logarithms_are_told_apart(read, numbers, weights):
    words, _ = read("".join(f"方案 fang'an {number}\n" for number in numbers))
    assert [word.weight for word in words] == weights


def test_doubtful_weights_are_named(imported):
    done = imported("方案\tfang an\t12.000\n策略\tce lve\t#N/A\n李娟\tli juan\t3\n")
    assert [word.weight for word in done.words] == [12, 1, 3]
    assert "line 1 (12.000)" in done.notes[0] and "line 2 (#N/A)" in done.notes[1]
    done = imported("方案\tfang an\t12.000\n策略\tce lve\t3,5\n")
    assert ([word.weight for word in done.words], done.notes) == ([12000, 3.5], [])


def test_grouped_digits_and_a_lone_heading(read):
    assert read('方案,fang an,"19,999"\n').words[0].weight == 19999
    assert read("方案;fang an;19.999\n").words[0].weight == 19999
    assert [word.text for word in read("姓名\n章苇洁\n").words] == ["章苇洁"]
    assert [word.text for word in read("姓名\txing ming\n").words] == ["姓名"]
    assert "one syllable for each" in read("章苇洁\tzhang wei\n").faults[0]


MOZC = "うぇんつー\t文字君\t固有名詞\tコメント\r\nあぷりん\tアプリン\t名詞\t\r\nばか\t馬鹿\t抑制単語\t\r\n"
MS_IME = "!Microsoft IME Dictionary Tool\r\n!Version:\r\n!Format:WORDLIST\r\n\r\n" + MOZC


@pytest.mark.parametrize(
    "data", [MOZC, MOZC.encode("cp932"), MS_IME.encode("utf-16"), MS_IME.encode("cp932")], ids=range(4)
)
def test_japanese_dictionaries(read, data):
    words = [Word("文字君", "うぇ ん つ ー", 1), Word("アプリン", "あ ぷ り ん", 1)]
    assert read(data) == (words, [])
    for form in ("mozc", "tsv"):
        assert read(export(words, form)) == (words[::-1], [])


TEXTS = st.text("方案a1 =+-@#'\",;\\", min_size=1, max_size=6).filter(lambda text: text == text.strip())


@given(st.dictionaries(TEXTS, st.tuples(st.sampled_from([0, 0.1, 1, 19999]), st.integers(0, 3)), min_size=1))
def test_any_words_come_back_from_tsv_and_csv_and_are_no_formulas(read, table):
    words = [Word(text, " ".join(["an"] * len(text)), *numbers) for text, numbers in table.items()]
    words.sort(key=lambda word: (word.reading, word.text))
    for form in ("tsv", "csv"):
        text = export(words, form)
        assert read(text) == (words, [])
        assert not any(
            line.lstrip('\ufeff"')[0] in "=+-@" and not line.lstrip("\ufeff").startswith('"""')
            for line in text.splitlines()
        )


@pytest.mark.parametrize("form", ["rime", "fcitx5"])
def test_words_come_back_from_other_programs_formats(read, form):
    words = [*WORDS[::-1], Word("C#", "xi", 19999), Word("新 词", "xin ci", 1), Word("#话题", "zhu ti", 2)]
    assert read(export(words, form)) == (words, [])


def test_the_commands(tmp_path, user_dir):
    (tmp_path / "a.tsv").write_text("拟豪\tni hao\t19999\n坏行\tbad row\n章苇洁\n负数\tfu shu\t-3\n", "utf-8")
    done = wenzi("dict", "import", tmp_path / "a.tsv")
    assert done.returncode == 1 and "line 2" in done.stderr[0] and "line 4" in done.stderr[1]
    assert wenzi("convert", "nihao", "wozhaozhangweijie", "nihaoma").stdout.split() == ["你好", "我找章苇洁", "你好吗"]
    assert "拟豪" in wenzi("convert", "-n", "3", "nihao").stdout
    assert wenzi("dict", "list", "weijie").stdout == "章苇洁\tzhang wei jie\t1\t0\n"

    before = Store(user_dir).read().words
    wenzi("dict", "export", tmp_path / "b.csv")
    assert wenzi("dict", "forget", "拟豪").returncode == 0 and wenzi("dict", "forget", "拟豪").returncode == 1
    assert "拟豪" not in wenzi("convert", "-n", "3", "nihao").stdout
    wenzi("dict", "forget", "--all")
    assert wenzi("dict", "list").stdout == ""
    assert wenzi("dict", "import", tmp_path / "b.csv").returncode == 0
    assert sorted(Store(user_dir).read().words) == sorted(before)


def test_reading_commands_make_no_files(user_dir):
    assert [wenzi(*command).returncode for command in (["convert", "a"], ["dict", "list"], ["dict", "export"])] == [
        0
    ] * 3
    assert not user_dir.exists()


def test_a_word_with_no_weight_does_not_displace_a_common_one(user_dir):
    Store(user_dir).add([Word("石剑", "shi jian", 1)])
    assert [each.text for each in Engine(user_dir=user_dir, extras=False).convert("shijian", 8)].index("石剑") > 0


@pytest.mark.parametrize("database", ["missing", "damaged"])
def test_an_export_with_nothing_to_write_leaves_the_backup(tmp_path, user_dir, database):
    backup = tmp_path / "backup.tsv"
    backup.write_text(export(WORDS, "tsv"), "utf-8")
    if database == "damaged":
        user_dir.mkdir()
        (user_dir / "user.db").write_bytes(b"junk" * 1000)
    assert wenzi("dict", "export", backup).returncode == 1
    assert backup.read_text("utf-8") == export(WORDS, "tsv")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_an_export_is_private_and_replaces_only_an_export(tmp_path, user_dir):
    Store(user_dir).add(WORDS)
    for _ in range(2):
        assert wenzi("dict", "export", tmp_path / "words.tsv").returncode == 0
        assert stat.S_IMODE((tmp_path / "words.tsv").stat().st_mode) == 0o600
    (tmp_path / "letter.txt").write_text("see you at noon\n")
    assert "holds no export" in wenzi("dict", "export", tmp_path / "letter.txt").stderr[0]
    assert "is an input" in wenzi("dict", "export", user_dir / "user.db").stderr[0]


@pytest.mark.parametrize("form", ["tsv", "csv", "rime", "fcitx5", "mozc"])
def test_every_export_is_known_for_one(form):
    odd = [
        Word('a "b", c', "a bi", 0.01),
        Word("地址", 'zh:d,"z', 1e15),
        Word("猫", "ね こ", 0, 2),
        Word("Mon.", "ja:d1"),
    ]
    assert EXPORT.begins(export([*WORDS, *odd], form).encode())


@pytest.mark.parametrize(
    ("text", "reading", "encoding"),
    [("冰與火之歌", "bing yu huo zhi ge", "gbk"), ("團結", "tuan jie", "big5"), ("为什么", "wei shen me", "gbk")],
)
def test_a_short_list_is_read_so_that_it_fits_its_pinyin(read, text, reading, encoding):
    assert read(f"{text}\t{reading}\n".encode(encoding)) == ([Word(text, reading, 1)], [])


@pytest.mark.parametrize("text", ["方案\tfang an\n", "方案\tfang an\t12\n", "方案 fang'an 0\n"])
def test_a_list_that_someone_wrote_is_no_export(text):
    assert not EXPORT.begins(text.encode())
