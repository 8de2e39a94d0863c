import bz2
import gzip
import lzma
from contextlib import suppress

import pytest

from wenzi import WenziError
from wenzi.text.files import find_texts, read_lines, split_lines, to_utf8

LINES = ["nihao\t你好", "", "shangshan\t上山\u2028\x0b"]
SAVED = [
    (newline.join(LINES) + end).encode(encoding)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030")
    for newline, end in (("\n", "\n"), ("\r\n", "\r\n"), ("\r", ""))
]


def decoded(pieces, encoding=None, lang=""):
    return split_lines(b"".join(to_utf8(pieces, "file", encoding, lang)).decode())


@pytest.mark.parametrize("data", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    assert read_lines(tmp_path / "file", lang="zh") == LINES
    assert decoded([data[start : start + 3] for start in range(0, len(data), 3)], lang="zh") == LINES


def test_odd_utf8_is_not_taken_for_another_encoding(tmp_path):
    (tmp_path / "file").write_bytes("\x01\x02é".encode())
    assert read_lines(tmp_path / "file", lang="zh") == ["\x01\x02é"]


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files(tmp_path, suffix, module):
    path = tmp_path / f"text.{suffix}"
    path.write_bytes(module.compress(SAVED[0]))
    assert read_lines(path) == LINES
    for damaged in (module.compress(SAVED[0])[:-9], module.compress(SAVED[0])[:10] + b"\xff" * 30):
        path.write_bytes(damaged)
        with pytest.raises(WenziError, match="cannot be unpacked"):
            read_lines(path)


@pytest.mark.parametrize("data", [b"\x89PNG\xff\xff", "nihao".encode("utf-16-le")])
def test_what_is_not_text_is_refused(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(WenziError, match="save it as UTF-8"):
        read_lines(tmp_path / "file", lang="zh")


def test_folders_give_their_text_files(tmp_path):
    for name in ("b.TXT", "deep/a.md.gz", "photo.png", ".git/c.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    texts = [tmp_path / "b.TXT", tmp_path / "deep/a.md.gz"]
    assert find_texts([tmp_path, tmp_path / "b.TXT"]) == (texts, [tmp_path / "photo.png"])


CHINESE = "今天下午我们去图书馆看书，然后一起回家吃饭。\n" * 8
TRADITIONAL = "今天下午我們去圖書館看書，然後一起回家吃飯。\n" * 8
JAPANESE = "今日の午後は図書館で本を読んでから、家に帰ります。\n" * 8
RUSSIAN = "мама мыла раму\nэто простой текст\n"


@pytest.mark.parametrize(
    ("text", "encoding", "lang"),
    [
        ("李娟\tli juan\n赵怡\tzhao yi\n", "gbk", "zh"),
        ("王芳\n", "gbk", "zh"),
        ("陳美玲\tchen mei ling\n林志明\tlin zhi ming\n", "big5", "zh"),
        ("台北\n", "big5", "zh-hant"),
        ("中村\n", "euc_jp", "ja"),
        ("中村\n", "cp932", "ja"),
        ("café au lait\nthe dog’s bone\n", "cp1252", ""),
        ("오늘은 날씨가 좋아서 공원에 갑니다\n" * 8, "cp949", ""),
    ],
)
def test_the_language_decides_for_a_short_text(text, encoding, lang):
    assert decoded([text.encode(encoding)], lang=lang) == text.splitlines()


@pytest.mark.parametrize("lang", ["", "zh", "zh-hant", "ja"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [(CHINESE, "gbk"), (TRADITIONAL, "big5"), (JAPANESE, "cp932"), (JAPANESE, "euc_jp")],
    ids=range(4),
)
def test_a_long_text_decides_for_itself(text, encoding, lang):
    assert decoded([text.encode(encoding)], lang=lang) == text.splitlines()


def test_a_named_encoding_is_used_for_all_but_plain_utf8():
    assert decoded([RUSSIAN.encode("cp1251")], "windows-1251") == RUSSIAN.splitlines()
    assert decoded(["谢谢".encode("gbk")], "gbk") == ["谢谢"]  # These bytes are valid UTF-8 too.
    assert decoded(["a\n日本".encode("utf-16-be")], "UTF-16BE") == ["a", "日本"]
    assert decoded(["日本\n語".encode("iso2022_jp")], "iso2022_jp") == ["日本", "語"]
    assert decoded([CHINESE.encode()], "gbk") == CHINESE.splitlines()
    with pytest.raises(WenziError, match="no such encoding"):
        decoded([b"a"], "hex")


@pytest.mark.parametrize(
    ("data", "encoding", "line"),
    [
        (RUSSIAN.encode("cp1251"), None, 1),
        (b"a\r\nb\r\n\xff\xff\n", None, 3),
        (b"a\rb\r\0\r", None, 3),
        (CHINESE.encode() + b"\xe9\n", None, 9),
        (CHINESE.encode() + CHINESE.encode("gbk")[:10], None, 9),
        ("你好世界".encode()[:-1], None, 1),
        (CHINESE.encode("gbk") + b"\xbd\n", "gbk", 9),
        (b"a\n" + CHINESE.encode("gbk") + b"\xbd\n", None, 2),
        ("上\n上\n".encode("utf-16") + b"\x00\xd8a\x00", None, 3),
    ],
    ids=range(9),
)
def test_undecodable_bytes_are_an_error_at_their_line(data, encoding, line):
    with pytest.raises(WenziError, match=f"file, line {line}: not text in .*--encoding"):
        decoded([data], encoding)


def test_damage_anywhere_is_never_read_as_other_text():
    for text, encoding in [(CHINESE, "utf-8"), (CHINESE, "gbk"), (JAPANESE, "cp932"), (JAPANESE, "euc_jp")]:
        data = text.encode(encoding)
        for place in range(0, len(data), 7):
            damaged = data[:place] + data[place + 1 :]
            with suppress(WenziError):
                assert decoded([damaged]) == damaged.decode(encoding).splitlines()


@pytest.mark.parametrize("text", ["为什么", "什么时", "为什么\n什么时"])
def test_a_named_encoding_wins_over_utf8_by_chance(text):
    assert decoded([text.encode("gbk")], "gbk") == text.splitlines()


def test_iso_2022_jp_is_detected():
    assert decoded([JAPANESE.encode("iso2022_jp")]) == JAPANESE.splitlines()


def test_gbk_that_was_joined_to_utf8_is_an_error_at_its_first_line():
    with pytest.raises(WenziError, match="line 2: not text in UTF-8"):
        decoded(["今天天气很好\n".encode() + CHINESE.encode("gbk")], lang="zh")
