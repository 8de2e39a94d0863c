"""The files that `wenzi rime` writes, and what differs on Windows and macOS."""

import os
import sys

import pytest
import yaml
from helpers import wenzi

from wenzi.frontends.rime import install
from wenzi.frontends.rime.pipes import Echoing


@pytest.fixture(autouse=True)
def no_compiling(monkeypatch):
    monkeypatch.setattr(install, "compile_engines", lambda: None)


def files_in(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("own", [[], ["default.custom.yaml", "rime.lua", "lua/date.lua", "luna_pinyin.custom.yaml"]])
def test_the_users_files_stay_as_they_are(tmp_path, own):
    for name in own:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(b"\xef\xbb\xbfpatch:\r\n  schema_list: [schema: own]\r\n")
    before = files_in(tmp_path)
    for _ in range(2):
        steps = install.install([tmp_path])
        assert files_in(tmp_path).items() > before.items()
        assert ("- schema: wenzi_ja" in steps[0]) == bool(own)
    install.uninstall([tmp_path])
    assert files_in(tmp_path) == before


@pytest.mark.parametrize(
    ("text", "own"),
    [
        ("patch:\n    menu/page_size: 7\n", []),
        ("patch: # mine\r\n\r\n  # 方案\r\n  schema_list:\r\n  - schema: own\r\n", ["own"]),
        ('patch:\n   "schema_list/+":\n      # - schema: old\n      - {schema: own}\n', ["own"]),
        ("# Nothing yet.\n", []),
    ],
)
def test_the_lines_to_add_fit_the_users_file(tmp_path, text, own):
    (tmp_path / "default.custom.yaml").write_text(text, "utf-8", newline="")
    lines = install.install([tmp_path])[0].partition("\n")[2]
    patch = yaml.safe_load(text + lines)["patch"]
    listed = patch.get("schema_list") or patch["schema_list/+"]
    assert [each["schema"] for each in listed] == [*own, "wenzi_zh", "wenzi_ja", "wenzi_yue"]


def test_a_schema_list_that_the_user_has_changed_is_left_to_them(tmp_path):
    install.install([tmp_path])
    with (tmp_path / "default.custom.yaml").open("a") as patch:
        patch.write("  menu/page_size: 7\n")
    assert "remove the schemas" in install.uninstall([tmp_path])[0]
    assert "page_size" in (tmp_path / "default.custom.yaml").read_text()


@pytest.mark.parametrize(
    ("platform", "name"),
    [("linux", ".local/share/fcitx5/rime"), ("linux", ".config/ibus/rime"), ("darwin", "Library/Rime")],
)
def test_the_folder_of_each_front_end_is_found(tmp_path, monkeypatch, platform, name):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setattr(sys, "platform", platform)
    (tmp_path / name).mkdir(parents=True)
    assert install.find_folders(None) == [tmp_path / name]


def test_a_missing_folder_is_named(tmp_path):
    done = wenzi("rime", "install", "--dir", tmp_path / "rim")
    assert done.returncode == 1 and "rim: no such folder" in done.stderr[0] and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("python", "started"),
    [
        (r"C:\Users\张三\my venv\Scripts\python.exe", r"%USERPROFILE%\my venv\Scripts\pythonw.exe"),
        (r"D:\R&D\python.exe", r"D:\R&D\pythonw.exe"),
    ],
)
def test_the_command_for_windows(python, started):
    command = install.windows_command(python, r"c:\users\张三", "5ec2e7")
    assert command.endswith(f'start "" "{started}" -P -m wenzi.frontends.rime 5ec2e7')


def test_on_windows_each_mark_comes_back_whether_or_not_a_reply_is_ready():
    (inward, asking), (hearing, outward) = os.pipe(), os.pipe()
    with os.fdopen(inward, "rb") as requests, os.fdopen(outward, "wb") as replies, os.fdopen(hearing, "rb") as heard:
        pipes = Echoing(requests, replies)
        os.write(asking, b"{}\n1 open zh\n1 reset\n\n")
        assert heard.readline() == b"\n"
        pipes.send(b"first\r")
        pipes.send(b"second\r")
        os.write(asking, b"\n\n")
        assert [heard.readline(), heard.readline()] == [b"first\rsecond\r\n", b"\n"]
        os.close(asking)
        assert list(pipes.requests()) == [b"{}\n", b"1 open zh\n", b"1 reset\n"]


def test_a_path_with_a_space_is_quoted_for_unix():
    command = install.unix_command("/Users/a b/bin/python").decode()
    assert "'/Users/a b/bin/python' -P -m wenzi.frontends.rime;" in command
