"""Each program's word lists, by that program's rules."""

import gzip
import io
import struct
import zipfile

import pytest
from helpers import wenzi
from hypothesis import given
from hypothesis import strategies as st

from wenzi import Engine, WenziError
from wenzi.user.exporting import export
from wenzi.user.importing import Importer
from wenzi.user.store import Store
from wenzi.user.tables import Word

RIME = '---\nname: x\nversion: "1"\n...\n'


def pairs(outcome):
    assert outcome.faults == []
    return [(word.text, word.reading) for word in outcome.words]


def test_a_lone_first_row_is_named_as_a_title(imported):
    done = imported("章苇洁\n方案\tfang an\n策略\tce lve\n")
    assert len(done.words) == 2
    [note] = done.notes
    assert "line 1 (章苇洁)" in note and "title" in note
    assert len(imported("章苇洁\n" + "方案\tfang an\n" * 30 + "李娟\n").words) == 32


def test_a_row_that_is_taken_for_a_comment_is_named(imported):
    [note] = imported("# My words\n#话题\thua ti\n方案\tfang an\n").notes
    assert "line 2 (#话题" in note


@pytest.mark.parametrize("row", ["方案\tfang an\t12x", "方案\tfnag an", "方案\tfnagan", "方案\tfang", "文字\tもzi"])
def test_a_slip_is_reported_and_is_no_code(read, row):
    words, [fault] = read(f"策略\tce lve\n{row}\n")
    assert len(words) == 1 and "line 2" in fault


def test_codes_in_a_plain_list(imported):
    done = imported("北京市海淀区\tdz\nme@example.com\tyx\t3\t我的邮箱\nX光\txguang\n方案\tzh:fnag\n月曜\tja:y1\n")
    assert pairs(done) == [
        ("北京市海淀区", "zh:dz"),
        ("me@example.com", "zh:yx"),
        ("X光", "zh:xguang"),
        ("方案", "zh:fnag"),
        ("月曜", "ja:y1"),
    ]
    assert done.notes == []
    assert pairs(imported("fangan\t方案\nyx\tme@example.com\n"))[1] == ("me@example.com", "zh:yx")


KEYS = st.text("adz1 :#!'\",;=あ", min_size=1, max_size=5).filter(lambda keys: keys == keys.strip())


@given(
    st.lists(st.tuples(st.sampled_from(["地址", "a b", "1", "=x"]), st.sampled_from(["zh", "ja"]), KEYS), min_size=1)
)
def test_codes_come_back_from_tsv_and_csv(read, rows):
    words = sorted({Word(text, f"{lang}:{keys}", 2, 1) for text, lang, keys in rows})
    for form in ("tsv", "csv"):
        back, faults = read(export(words, form))
        assert (sorted(back), faults) == (words, [])


def test_a_word_with_more_syllables_than_characters_comes_back(read):
    words = [Word("瓩", "qian wa", 1)]
    assert read(export(words, "tsv")) == (words, [])


def test_codes_go_to_the_formats_that_have_them(read):
    chinese, japanese = [Word("北京市", "zh:dz", 2)], [Word("♯", "ja:#1", 1), Word("Mon.", "ja:d1", 1)]
    assert read(export(chinese + japanese, "rime")) == (chinese, [])
    assert read(export(chinese + japanese, "mozc")) == (japanese, [])
    assert export(chinese + japanese, "fcitx5") == ""


def test_codes_are_never_taken_for_sounds(user_dir, engine):
    Store(user_dir).add([Word("拟豪", "zh:ni hao", 19999), Word("阿", "zh:a", 19999)])
    own = Engine(user_dir=user_dir)
    assert [own.convert(keys) for keys in ("nihao", "haoa")] == [engine.convert(keys) for keys in ("nihao", "haoa")]
    assert own.convert("a")[0].text == "阿" != engine.convert("a")[0].text


def test_rare_syllables(imported):
    done = imported("挛\tlvan\n𤭢\tcei\n啪\tpia1\n悬崖\txuanyai\n")
    assert pairs(done) == [("挛", "lvan"), ("𤭢", "cei"), ("啪", "pia"), ("悬崖", "xuan yai")]
    assert "and 3 more" in done.notes[0] and "cannot type" in done.notes[0]


@pytest.mark.parametrize(
    ("header", "noun"),
    [
        ("", "名詞"),
        ("# Mozc\n", "短縮よみ"),
        ("!Microsoft IME Dictionary Tool\n!Format:WORDLIST\n\n", "名詞"),
        ("!!ATOK_TANGO_TEXT_HEADER_1\n!!一覧出力\n", "名詞*"),
        ("!!DICUT16\n", "1"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp932", "euc_jp"])
def test_mozc_ms_ime_and_atok(read, header, noun, encoding):
    text = f"{header}げつよう\tMonday\t{noun}\nd1\tMon.\t{noun}\n９ガツ\t九月\t{noun}\t注\n"
    assert pairs(read(text.encode(encoding))) == [("Monday", "げ つ よ う"), ("Mon.", "ja:d1"), ("九月", "ja:9がつ")]


def test_what_mozc_does_and_wenzi_does_not_is_named(imported):
    done = imported("ばか\t馬鹿\t抑制単語\nぐぐる\tググる\t動詞ラ行五段\n!\t❗\t記号\nだけ\n")
    assert [word.text for word in done.words] == ["ググる", "❗"]
    assert "line 4" in done.faults[0]
    [note] = done.notes
    assert "line 1 (馬鹿)" in note


def test_kotoeri(read):
    assert pairs(read('// a comment\n"もじ","文字","普通名詞"\n')) == [("文字", "も じ")]


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp"])
@pytest.mark.parametrize("text", ["山田\tやまだ\n", "やまだ,山田\n", "やまだ\t山田\t姓\n", "やまだ /山田/\n"])
def test_a_short_japanese_list_needs_no_language(read, text, encoding):
    assert pairs(read(text.encode(encoding))) == [("山田", "や ま だ")]


def zipped(name, text):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return data.getvalue()


def test_gboard(imported):
    text = (
        "# Gboard Dictionary version:2\n# Gboard Dictionary format:shortcut\tword\tlanguage_tag\tpos_tag\n"
        "もじ\t文字\tja-JP\t\nd1\tMon.\tja-JP\t\nfangan\t方案\tzh-CN\t\n\t策略\tzh-CN\t\n"
        "omw\ton my way\t\t\n\tcolour\ten-GB\t\n"
    )
    words = [("文字", "も じ"), ("Mon.", "ja:d1"), ("方案", "fang an"), ("策略", "ce lve"), ("on my way", "zh:omw")]
    for data in (text, zipped("dictionary.txt", text)):
        assert pairs(done := imported(data)) == words
        assert "line 8 (colour)" in done.notes[0]
    with pytest.raises(WenziError, match="save a spreadsheet as CSV"):
        imported(zipped("xl/workbook.xml", ""))
    with pytest.raises(WenziError, match="cannot be unpacked"):
        imported(zipped("dictionary.txt", text)[:-30])


def test_skk(imported):
    text = (
        ";; okuri-ari entries.\nわるi /悪/\nおおk /多/大/[く/多/]/\n;; okuri-nasi entries.\n"
        'かんじ /漢字/幹事;manager/\nあいおー /(concat "I\\057O");in and out/(^o^)/\n'
        "きょう /(skk-current-date)/\nだい# /第#1/\ngreek /α/\n"
    )
    done = imported(text.encode("euc_jp"))
    assert pairs(done) == [
        *[("悪い", "わ る い"), ("多", "ja:おおk"), ("大", "ja:おおk"), ("多く", "お お く")],
        *[("漢字", "か ん じ"), ("幹事", "か ん じ"), ("I/O", "あ い お ー"), ("(^o^)", "あ い お ー")],
        ("α", "ja:greek"),
    ]
    assert "line 7" in done.notes[0] and "line 8" in done.notes[1]


def test_fcitx5(imported):
    done = imported("X光 X'guang\n甲乙丙 jia'yi'bing 3\n丁丁\tding'ding\t-3\n#话题 hua'ti 0\n# a comment\n")
    assert done.faults == []
    assert done.words == [
        Word("X光", "zh:X guang", 1),
        Word("甲乙丙", "jia yi bing", 1000),
        Word("丁丁", "ding ding", 0.001),
        Word("#话题", "hua ti", 1),
    ]


@pytest.mark.parametrize(
    ("row", "form", "weight", "noted"),
    [
        ("方案 fang'an 3", "", 1000, "--format tsv"),
        ("方案 fang'an 3", "tsv", 3, ""),
        ("方案 fang'an 6", "", 6, "--format fcitx5"),
        ("方案 fang'an 6", "fcitx5", 1e6, ""),
        ("方案\tfang'an\t-3", "", 0.001, ""),
        ("方案\tfang'an\t3", "", 3, ""),
    ],
)
def test_a_weight_that_may_be_either_kind_is_named(imported, row, form, weight, noted):
    done = imported(row, form=form)
    assert done.words == [Word("方案", "fang an", weight)]
    assert noted in done.notes[0] if noted else done.notes == []


def test_a_compiled_fcitx5_dictionary_is_refused_with_the_cure(read):
    with pytest.raises(WenziError, match="libime_pinyindict -d"):
        read(b"\x00\x0f\xc6\x13\0\0\0\2")


@pytest.mark.parametrize(
    "header",
    [
        "---\nname: x\t# a comment\nimport_tables:\t# none\n...\n",
        "# Rime\n\n---\nname: x\nversion: 2024-13-45\n... \n",
        "version: 1\nname: x\n...\n",
    ],
)
def test_rime_headers(read, header):
    assert read(f"{header}方案\tfang an\t12 # common\n策略\t\t50%\n") == (
        [Word("方案", "fang an", 12), Word("策略", "ce lve", 1)],
        [],
    )


@pytest.mark.parametrize(
    "header",
    [f"---\nname: {'[' * 3000}{']' * 3000}\n...\n", "---\nname: x\ncolumns: [code]\n...\n", "---\nname: x\n"],
    ids=["nested", "no text", "no end"],
)
def test_bad_rime_headers(read, header):
    with pytest.raises(WenziError, match="header") as raised:
        read(f"{header}方案\tfang an\n")
    assert "\n" not in str(raised.value)


def test_rime_codes(read):
    assert pairs(read(RIME + "change\tchange\nT恤\tTxu\n北京市\tdizhi\n瓩\tqian wa\nGoogle\tgu ge\n")) == [
        ("change", "zh:change"),
        ("T恤", "zh:Txu"),
        ("北京市", "zh:dizhi"),
        ("瓩", "qian wa"),
        ("Google", "gu ge"),
    ]
    wubi = "---\nname: x\nencoder:\n  rules:\n    - length_equal: 2\n...\n工\ta\n"
    assert pairs(read(wubi)) == [("工", "zh:a")]


def test_rime_imports_tables(reader, tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "main.dict.yaml").write_text("---\nname: main\nimport_tables: [more/a, main, gone]\n...\n")
    table = "---\nname: a\ncolumns: [text, weight]\n...\n方案\t12\n"
    (tmp_path / "more/a.dict.yaml").write_text(table, "utf-8")
    importer = Importer(reader)
    importer.read([tmp_path / "main.dict.yaml"])
    importer.read([tmp_path / "more/a.dict.yaml"])
    assert importer.words == [Word("方案", "fang an", 12)]
    [fault] = importer.faults
    assert "gone.dict.yaml, which is missing" in fault


def test_rime_tables_and_snapshots(imported):
    rows, words = "有没有\tumeiu\t2\n方案\tfangan\n", [Word("有没有", "zh:umeiu", 2), Word("方案", "fang an", 1)]
    assert imported(f"# Rime table\n#@/db_type\ttabledb\n{rows}").words == words
    assert imported(rows, name="custom_phrase.txt").words == words
    done = imported(
        "# Rime user dictionary\n#@/db_type\tuserdb\nfang an \t方案\tc=3 d=0.5 t=9\nce lve \t策略\tc=-1 d=0 t=9\n"
    )
    assert done.words == [Word("方案", "fang an", 3)] and "line 4 (策略)" in done.notes[0]


def field(data):
    data = data.encode("utf-16-le") if isinstance(data, str) else struct.pack(f"<{len(data)}H", *data)
    return struct.pack("<H", len(data)) + data


def scel(words, syllables=("an", "ce", "fang", "lue"), phrases=(), blocked=()):
    body = struct.pack("<I", len(syllables))
    body += b"".join(struct.pack("<H", number) + field(each) for number, each in enumerate(syllables))
    body += b"".join(b"\1\0" + field(sounds) + field(text) + field([7, 0, 0, 0, 0]) for text, sounds in words)
    head = bytearray(b"\x40\x15\0\0DCS\x01\x01".ljust(0x1540, b"\0"))
    struct.pack_into("<II", head, 0x120, len(words), len(words))
    struct.pack_into("<II", head, 0x5C, len(phrases), len(head) + len(body))
    for text, code in phrases:
        body += struct.pack("<2xB14x", 0 if isinstance(code, str) else 1) + field(code) + field(text)
    struct.pack_into("<II", head, 0x74, len(blocked), len(head) + len(body))
    body += b"".join(struct.pack("<H", len(text)) + text.encode("utf-16-le") for text in blocked)
    return bytes(head) + body + "DELTBL".encode("utf-16-le")


def test_sogou(read):
    data = scel([("方案", [2, 0]), ("策略", [1, 3]), ("坏", [99])])
    words, [fault] = read(data)
    assert words == [Word("方案", "fang an", 1), Word("策略", "ce lve", 1)] and "word 3" in fault
    assert read(gzip.compress(data)).words == words
    for size in range(4, len(data) - 12, 7):
        with pytest.raises(WenziError, match="truncated or damaged"):
            read(data[:size])


def test_sogou_phrases_with_the_usual_syllables(imported):
    phrases = [("阿坐", [0, 412]), ("Oh", [4]), ("B超", [414, 33]), ("唵", "ong")]
    data = scel([], syllables=(), phrases=phrases, blocked=["甲", "乙丙"])
    done = imported(data)
    assert pairs(done) == [("阿坐", "a zuo"), ("Oh", "ao"), ("B超", "zh:B chao"), ("唵", "zh:ong")]
    assert "word 5 and 1 more" in done.notes[0]
    for size in range(0x1544, len(data) - 12):
        with pytest.raises(WenziError, match="truncated or damaged"):
            imported(data[:size])


def test_the_command_reads_gbk_and_says_what_it_did(tmp_path):
    (tmp_path / "a").write_bytes("李娟\tli juan\n赵怡\tzhao yi\n".encode("gbk"))
    (tmp_path / "b").write_bytes("café\tkf\ncafé\tkf\n".encode("cp850"))
    assert wenzi("dict", "import", tmp_path / "a").stderr == ["wenzi: imported 2 words"]
    done = wenzi("dict", "import", tmp_path / "b", "--encoding", "cp850")
    assert done.returncode == 0 and "1 repeat" in done.stderr[0]
    assert wenzi("dict", "list").stdout == "李娟\tli juan\t1\t0\n赵怡\tzhao yi\t1\t0\ncafé\tzh:kf\t1\t0\n"
