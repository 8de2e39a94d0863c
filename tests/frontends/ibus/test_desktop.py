"""Through a real ibus-daemon, which finds and starts the engines as `wenzi ibus install` left them."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from helpers import wenzi

if not (os.environ.get("CI") or shutil.which("ibus-daemon")):
    pytest.skip("needs IBus", allow_module_level=True)

from desktop import Field, daemon, home_in

from wenzi.frontends.ibus import wire

PASSWORD, PIN, PRIVATE = (8, 0), (9, 0), (0, 1 << 11)
HIDDEN_TEXT = (0, 1 << 12)


def ibus(command, environment):
    done = subprocess.run([sys.executable, "-m", "wenzi", "ibus", command], env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stderr.decode()


@pytest.fixture(scope="module")
def home():
    with tempfile.TemporaryDirectory() as name:  # short enough for a socket
        folder = Path(name)
        environment = home_in(folder) | {"WENZI_USER_DIR": f"{name}/my 词's", "NUMBA_CACHE_DIR": f"{name}/compiled"}
        assert "compiling" in ibus("install", environment)
        yield folder


@pytest.fixture(scope="module")
def address(home):
    with daemon(home, {name: value for name, value in home_in(home).items() if name != "WENZI_USER_DIR"}) as address:
        yield address
    assert "wenzi:" not in (home / "log").read_text()  # no error, and nothing left to compile


@pytest.fixture
def words(home):
    shutil.rmtree(home / "my 词's", ignore_errors=True)
    return home / "my 词's"


@pytest.fixture
def field(address, words):
    with closing(Field(address, "wenzi-pinyin")) as field:
        yield field
        if field.menu.get("InputMode") == "A":
            field.type("{Shift_L}")


def test_chinese(field):
    assert all(field.type("nihao"))
    assert (field.preedit, field.candidates[0], field.text) == ("nihao", "你好", "")
    assert field.type(" ,3{Return}") == [True, True, False, False]
    assert (field.text, field.preedit, field.candidates) == ("你好，3", "", [])


def test_japanese(field):
    field.ask_daemon("SetGlobalEngine", "s", "wenzi-japanese")
    field.type("nihongo")
    assert (field.preedit, field.menu["InputMode"]) == ("にほんご", "あ")
    field.type(" {Return}teki{F7}{Return}kyouhaame {Shift+Left}{Escape}{Escape}")
    assert field.text == "日本語テキ"


def test_pages_and_clicks(field):
    field.type("shi")
    first = field.candidates
    field.click("PageDown")
    second = field.candidates
    assert len(second) == 5 and not set(first) & set(second) and len(field.table[5]) > 10
    field.click("CandidateClicked", "uuu", 2, 1, 0)
    assert field.text == second[2]


@pytest.mark.parametrize("content", [PASSWORD, PIN, HIDDEN_TEXT, (3, 0), (6, 0), (11, 0)])
def test_secret_number_and_email_fields_get_their_keys(field, content):
    field.set("ContentType", "(uu)", *content)
    assert not any(field.type("nihao, 1{Shift_L}"))
    assert (field.text, field.preedit, field.candidates) == ("nihao, 1", "", [])
    field.set("ContentType", "(uu)", 0, 0)
    field.type("nihao ")
    assert field.text.endswith("1你好")


@pytest.mark.parametrize("content", [PASSWORD, HIDDEN_TEXT])
def test_a_secret_field_stays_so_when_the_focus_comes_back(address, field, content):
    field.set("ContentType", "(uu)", *content)
    for _ in range(2):
        field.leave()
        field.do("FocusIn")
        assert not any(field.type("ni"))
        with closing(Field(address)) as other:
            other.type("nihao ")
            assert other.text == "你好"


@pytest.mark.parametrize(("content", "first"), [((0, 0), "反感"), (PRIVATE, "方案")])
def test_only_fields_that_are_not_private_teach(field, words, content, first):
    field.set("ContentType", "(uu)", *content)
    field.type("fangan2")
    assert field.text == "反感"
    assert wenzi("convert", "fangan", WENZI_USER_DIR=str(words)).stdout == first + "\n"


@pytest.mark.parametrize("commits_itself", [False, True])
def test_a_change_of_focus_neither_loses_nor_doubles_text(address, field, commits_itself):
    field.leave()
    with closing(Field(address, commits_itself=commits_itself)) as other:
        other.type("nihao shijie")
        other.leave()
        field.do("FocusIn")
        field.type("zaijian ")
        field.leave()
        other.do("FocusIn")
        assert (other.text, other.preedit, field.text) == ("你好shijie", "", "再见")


def test_a_reset_a_shortcut_and_another_engine_keep_the_text(field):
    field.type("a")
    field.do("Reset")
    assert field.type("b{Control+s}c") == [True, False, True]
    field.ask_daemon("SetGlobalEngine", "s", "wenzi-japanese")
    field.settle()
    assert (field.text, field.preedit) == ("abc", "")


def test_the_text_before_the_cursor_is_the_context(field):
    for text, cursor, first in [("😀门前有一棵。", 6, "树"), ("我在读一本。", 5, "书")]:
        field.call("SetSurroundingText", "vuu", wire.text(text), cursor, cursor)
        field.type("{End}shu")
        assert field.candidates[0] == first
        field.type("{Escape}")


def test_english(field):
    field.type("ni{Shift_L}hao")
    assert (field.text, field.menu["InputMode"]) == ("nihao", "A")
    field.do("PropertyActivate", "su", "InputMode", 0)
    field.type("hao {Lock+O}{Lock+K}")
    assert (field.text, field.menu["InputMode"]) == ("nihao好OK", "中")


def test_the_menu_changes_the_settings_file(field, words):
    words.mkdir()
    (words / "settings.toml").write_text("# mine\n[keys.composing]\n';' = 'pick 2'\n")
    field.type("a")
    for key, state in [("simplified", 0), ("taiwan", 1), ("punctuation", 0)]:
        field.do("PropertyActivate", "su", key, state)
    field.type("toufa,")
    assert field.text == "a頭髮,"
    assert [field.menu[key] for key in ("simplified", "taiwan", "punctuation")] == [False, True, False]
    assert "# mine" in (words / "settings.toml").read_text()
    assert wenzi("convert", "toufa", WENZI_USER_DIR=str(words)).stdout == "頭髮\n"


def test_bad_settings_are_named_and_leave_the_keyboard_alive(field, words):
    words.mkdir()
    for text, typed, notice in [("script = 'x'", "ni ", "script cannot be"), ("", "你", "")]:
        (words / "settings.toml").write_text(text)
        field.leave()
        field.do("FocusIn")
        field.text = ""
        field.type("ni ")
        assert field.text == typed and notice in field.notice and bool(notice) == bool(field.notice)


def test_uninstall_keeps_the_words_and_other_engines(home, tmp_path):
    environment = home_in(tmp_path) | {"WENZI_USER_DIR": f"{tmp_path}/words", "NUMBA_CACHE_DIR": f"{home}/compiled"}

    def engines():
        listed = subprocess.run(["ibus", "read-cache"], env=environment, capture_output=True, text=True).stdout
        return [name in listed for name in ("Wenzi Pinyin", "Wenzi Japanese", "xkb:us::eng")]

    (tmp_path / "words").mkdir()
    (tmp_path / "words" / "user.db").write_text("mine")
    assert "ibus restart" in ibus("install", environment) and engines() == [True, True, True]
    ibus("uninstall", environment)
    assert engines() == [False, False, True]
    assert (tmp_path / "words" / "user.db").read_text() == "mine"
    assert not [path for path in tmp_path.rglob("*wenzi*") if ".cache" not in path.parts]
