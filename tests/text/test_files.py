import bz2
import gzip
import io
import lzma

import pytest

from wenzi import WenziError
from wenzi.text.files import find_texts, read_lines, replacing, stream_lines

LINES = ["nihao\t你好", "", "shangshan\t上山\u2028\x0b"]
SAVED = [
    (newline.join(LINES) + end).encode(encoding)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030")
    for newline, end in (("\n", "\n"), ("\r\n", "\r\n"), ("\r", ""))
]


class Trickle(io.BytesIO):
    def read(self, size=-1):
        return super().read(3)


@pytest.mark.parametrize("data", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    assert read_lines(tmp_path / "file", ["gb18030"]) == LINES
    for stream in (io.BytesIO(data), Trickle(data)):
        assert [line for block in stream_lines(stream, ["gb18030"]) for line in block] == LINES


def test_odd_utf8_is_not_taken_for_another_encoding(tmp_path):
    (tmp_path / "file").write_bytes("\x01\x02é".encode())
    assert read_lines(tmp_path / "file", ["gb18030", "big5"]) == ["\x01\x02é"]


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files(tmp_path, suffix, module):
    path = tmp_path / f"text.{suffix}"
    path.write_bytes(module.compress(SAVED[0]))
    assert read_lines(path, []) == LINES
    for damaged in (module.compress(SAVED[0])[:-9], module.compress(SAVED[0])[:10] + b"\xff" * 30):
        path.write_bytes(damaged)
        with pytest.raises(WenziError, match="cannot be unpacked"):
            read_lines(path, [])


@pytest.mark.parametrize("data", [b"\x89PNG\xff\xff", "nihao".encode("utf-16-le")])
def test_what_is_not_text_is_refused(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(WenziError, match="save it as UTF-8"):
        read_lines(tmp_path / "file", ["gb18030"])


def test_folders_give_their_text_files(tmp_path):
    for name in ("b.TXT", "deep/a.md.gz", "photo.png", ".git/c.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    texts = [tmp_path / "b.TXT", tmp_path / "deep/a.md.gz"]
    assert find_texts([tmp_path, tmp_path / "b.TXT"]) == (texts, [tmp_path / "photo.png"])


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    (tmp_path / "file").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "file") as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("file", b"old")]
