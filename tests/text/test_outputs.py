import os
import stat
import sys
from pathlib import Path

import pytest

from wenzi import WenziError
from wenzi.text.outputs import FileKind, check_output, check_output_folder, replacing, replacing_files, write_blocks

COUNTS = FileKind.of_lines("counts", r"\S+\t\d+")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions and links")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    (tmp_path / "file").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "file") as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert contents(tmp_path) == {"file": b"old"}


def test_a_failed_folder_is_not_made(tmp_path):
    with pytest.raises(KeyboardInterrupt), replacing_files(tmp_path / "deep" / "model") as draft:
        (draft / "a").touch()
        raise KeyboardInterrupt
    assert contents(tmp_path) == {}


def test_an_interruption_does_not_mix_old_files_with_new(tmp_path, monkeypatch):
    for name in "abc":
        (tmp_path / name).write_bytes(b"old")
    replace = Path.replace

    def interrupted(draft, target):
        replace(draft, target)
        monkeypatch.undo()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), replacing_files(tmp_path) as draft:
        for name in "ab":
            (draft / name).write_bytes(b"new")
        monkeypatch.setattr(Path, "replace", interrupted)
    assert contents(tmp_path) == {"a": b"new", "b": b"new", "c": b"old"}


@posix
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o664])
def test_a_replaced_file_keeps_its_mode_and_its_link(tmp_path, mode):
    (tmp_path / "file").touch()
    (tmp_path / "file").chmod(mode)
    (tmp_path / "link").symlink_to("file")
    write_blocks(tmp_path / "link", [b"new"])
    assert (tmp_path / "link").is_symlink() and (tmp_path / "file").read_bytes() == b"new"
    assert stat.S_IMODE((tmp_path / "file").stat().st_mode) == mode


@posix
def test_a_private_file_is_for_its_owner_alone(tmp_path):
    usual = os.umask(0o022)
    write_blocks(tmp_path / "private", [b"a"], private=True)
    write_blocks(tmp_path / "public", [b"a"])
    os.umask(usual)
    assert [stat.S_IMODE((tmp_path / name).stat().st_mode) for name in ("private", "public")] == [0o600, 0o644]


@posix
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_an_input_is_refused_under_any_name(tmp_path, link):
    (tmp_path / "input").write_text("a\t1\n")
    link(tmp_path / "output", tmp_path / "input")
    with pytest.raises(WenziError, match="is an input"):
        check_output(tmp_path / "output", COUNTS, [None, tmp_path / "input"])


@pytest.mark.parametrize("data", [b"", b"\n", b"a\t1", b"a\t1\r\n\r\nb\t2\r\n", b"word\t10\n" * 300_000], ids=range(5))
def test_a_file_of_the_same_kind_may_be_replaced(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    check_output(tmp_path / "file", COUNTS)
    assert contents(tmp_path) == {"file": data}


@pytest.mark.parametrize("data", [b"some text", b"a\t1\nsome text\n", b"a\t1\nsome text", b"\x89PNG\xff\0"])
def test_a_file_of_another_kind_may_not(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(WenziError, match="holds no counts"):
        check_output(tmp_path / "file", COUNTS)
    with pytest.raises(WenziError, match="holds no counts"):
        check_output_folder(tmp_path, {"file": COUNTS})


def test_places_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    for path in (tmp_path, tmp_path / "missing" / "file", tmp_path / "file" / "below", Path("-")):
        with pytest.raises(WenziError, match="cannot be written"):
            check_output(path, COUNTS)
    with pytest.raises(WenziError, match="is not a folder"):
        check_output_folder(tmp_path / "file" / "model", {})


@pytest.mark.skipif(sys.platform != "linux", reason="needs a folder that even root cannot write")
def test_a_folder_that_takes_no_files_is_found_before_the_work():
    with pytest.raises(OSError) as caught:
        check_output(Path("/proc/model"), COUNTS)
    assert caught.value.filename == Path("/proc/model")
