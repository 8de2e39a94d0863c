"""Through the real librime and its Lua plug-in, which start the engine as `wenzi rime install` left it."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from helpers import wenzi

pytest.importorskip("dbus_fast")

from rime import PLUG_IN, Field, engine_processes, start_rime

pytestmark = pytest.mark.skipif(not (PLUG_IN or os.environ.get("CI")), reason="needs librime-plugin-lua")


@pytest.fixture(scope="module")
def words(tmp_path_factory):
    return tmp_path_factory.mktemp("my 词's \"$(words)")


@pytest.fixture(scope="module")
def rime(tmp_path_factory, words):
    folder = tmp_path_factory.mktemp("rime")
    (folder / "default.yaml").write_text("config_version: '1'\nschema_list: [schema: own]\n")
    (folder / "own.schema.yaml").write_text("schema: {schema_id: own, name: Own, version: '1'}\n")
    command = [sys.executable, "-m", "wenzi", "rime", "install", "--dir", folder]
    subprocess.run(command, env=os.environ | {"WENZI_USER_DIR": str(words)}, check=True)
    rime = start_rime(folder)
    assert (folder / "build/default.yaml").read_text().count("schema: ") == 4
    yield rime
    for number in engine_processes():
        os.kill(number, signal.SIGKILL)


@pytest.fixture
def open_field(rime, words):
    fields = []

    def open_field(lang="zh", settings=""):
        (words / "settings.toml").write_text(settings)
        fields.append(Field(rime, f"wenzi_{lang}"))
        return fields[-1].wait()

    yield open_field
    for field in fields:
        field.close()


@pytest.fixture
def field(open_field):
    return open_field()


def test_chinese(field):
    assert all(field.type("jintiantianqizhenhao"))
    assert (field.preedit, field.candidates[0], field.text) == ("jin tian tian qi zhen hao", "今天天气真好", "")
    assert field.type(" ,3{Return}") == [True, True, False, False]
    assert (field.text, field.preedit, field.candidates) == ("今天天气真好，3", "", [])


def test_japanese(open_field):
    field = open_field("ja")
    field.type("kyouhaiitenki")
    assert field.preedit == field.preview == "きょうはいいてんき"
    field.type(" {End}")
    assert (field.preedit, field.preview, field.focus[-2:]) == ("今日はいい天気", "今日はいい天気", "天気")
    field.type("{Home} ")
    assert field.preview == field.preedit != "今日はいい天気" and field.focus == field.candidates[field.highlight]
    field.type("{Escape}{Escape}nihongo {Return}")
    assert field.text == "日本語"


def test_a_suggestion_is_taken_only_by_a_click(open_field):
    field = open_field("ja")
    field.type("arigat")
    typed, suggestion, *_ = field.candidates
    assert typed == field.preview == "ありがt"
    field.click(1)
    field.type("ohayo")
    field.click(0)
    assert field.text == f"{suggestion}おはよ"


def test_cantonese_and_zhuyin(open_field):
    field = open_field("yue")
    field.type("ngodei ")
    assert field.text == "我哋"
    field = open_field("zh", "layout = 'zhuyin'\nscript = 'taiwan'")
    field.type("w96j0 {Left}")
    assert (field.preedit, field.before_cursor, field.preview) == ("台灣", "台", "台灣")
    field.type("{Return}")
    assert field.text == "台灣"


def test_a_pick_is_learned_for_every_front_end(field, words, monkeypatch):
    field.type("fangan")
    second = field.candidates[1]
    field.type("2{Return}fangan")
    assert field.text == field.candidates[0] == second
    monkeypatch.setenv("WENZI_USER_DIR", str(words))
    assert wenzi("convert", "fangan").stdout == f"{second}\n"


def test_the_text_before_is_context_until_the_focus_moves(field, engine):
    field.type("menqianyouyike shu")
    assert field.candidates[0] == "树"
    field.call("ClearComposition")
    field.type("shu")
    assert (field.preedit, field.candidates[0]) == ("shu", engine.convert("shu")[0].text) != ("shu", "树")


def test_clicks_and_pages(field):
    field.type("beijingren")
    field.click(field.candidates.index("北京"))
    assert (field.preedit, field.focus, field.text) == ("北京ren", "ren", "")
    first_page = field.candidates
    field.type("{Page_Down}")
    assert len(field.candidates) == 5 and not set(first_page) & set(field.candidates)
    chosen = field.candidates[2]
    field.click(2)
    assert (field.text, field.preedit) == (f"北京{chosen}", "")


def test_what_rime_commits_by_itself_has_all_that_was_typed(field):
    field.type("shanghaishi")
    field.type("{Down}" * field.candidates.index("上海"))
    field.call("CommitComposition")
    field.type("nihao{Left}")
    assert field.preedit == "ni ha‸o"
    field.type("{End} {Tab}")
    field.call("CommitComposition")
    assert field.text == "上海shi你好"


def test_english_is_rimes_ascii_mode(field):
    field.type("ni{Shift_L}ok")
    assert (field.text, field.call("GetOption", b"ascii_mode")) == ("niok", 1)
    field.call("SetOption", b"ascii_mode", 0)
    field.type("hao")
    field.call("SetOption", b"ascii_mode", 1)
    assert field.preedit == "hao"
    field.type("!")
    assert field.text == "niokhao!"


def test_a_shortcut_commits_the_keys_and_passes(field):
    assert field.type("ni{Control+s}") == [True, True, False]
    assert (field.text, field.preedit) == ("ni", "")


def test_fields_keep_apart(open_field):
    chinese, japanese = open_field(), open_field("ja")
    for keys in ("ni", "ho", "n "):
        chinese.type(keys.replace("o", "ao").replace("n ", " "))
        japanese.type(keys)
    japanese.type("{Return}")
    assert (chinese.text, japanese.text, len(engine_processes())) == ("你好", "日本", 1)


def test_a_reply_may_be_long_and_hold_any_text(field, words, monkeypatch):
    monkeypatch.setenv("WENZI_USER_DIR", str(words))
    wenzi("dict", "add", '100%41"\\n', "qqz")
    field.type("qqz ")
    field.type("zhongguo" * 120 + " ")
    assert field.text == '100%41"\\n' + "中国" * 120


def test_settings_count_from_the_next_word_and_an_error_in_them_is_told(field, words):
    (words / "settings.toml").write_text("page_size = 70")
    field.type("n")
    assert "page_size cannot be 70" in field.notes[0]
    field.type("ihao ")
    assert field.text == "nihao "
    (words / "settings.toml").write_text("page_size = 7")
    field.wait().type("shi")
    assert len(field.candidates) == 7


def test_a_change_of_schema_commits_the_preedit(field):
    field.type("nihao")
    field.call("SelectSchema", b"wenzi_ja")
    assert (field.text, field.preedit) == ("nihao", "")


def test_many_moves_of_the_focus_cost_no_key(field, rime):
    for _ in range(120):
        field.call("ClearComposition")
        time.sleep(0.002)
    with closing(Field(rime, "wenzi_zh")) as other:
        other.type("beijing ")
        assert other.text == "北京"


def test_the_engine_is_killed_in_mid_word(field, open_field):
    other = open_field()
    field.type("nihao,beijingren")
    field.click(field.candidates.index("北京"))
    [number] = engine_processes()
    os.kill(number, signal.SIGKILL)
    field.type("1")
    assert (field.text, field.preedit) == ("你好，北京ren1", "")
    field.wait().type("zaijian ")
    other.type("beijing ")
    assert (field.text, other.text) == ("你好，北京ren1再见", "北京")


def test_an_engine_that_is_killed_as_it_starts_comes_back_too(field):
    for _ in range(2):
        while not (numbers := engine_processes()):
            field.type("1")
        os.kill(numbers[0], signal.SIGKILL)
        while numbers[0] in engine_processes():
            time.sleep(0.01)
    field.text = ""
    field.wait().type("zaijian ")
    assert field.text == "再见"


def test_a_stopped_engine_holds_up_no_key_and_its_late_reply_is_dropped(field):
    field.type("nihao")
    [number] = engine_processes()
    os.kill(number, signal.SIGSTOP)
    try:
        assert not any(field.type(" " + "ok" * 500))
    finally:
        os.kill(number, signal.SIGCONT)
    field.wait().type("zaijian ")
    assert (field.text, engine_processes()) == (f"nihao {'ok' * 500}再见", [number])


def test_the_engine_has_no_socket_and_its_pipes_have_no_name(field):
    [number] = engine_processes()
    opened = {path.name: str(path.readlink()) for path in Path(f"/proc/{number}/fd").iterdir()}
    assert opened["0"].endswith("requests (deleted)") and opened["3"].endswith("replies (deleted)")
    assert not any(target.startswith("socket") for name, target in opened.items() if int(name) > 2)


HOST = """
import sys
from rime import Field, engine_processes, start_rime

field = Field(start_rime(sys.argv[1]), "wenzi_zh")
if sys.argv[2:]:
    field.wait()
field.type("nihao ")
print(field.text, *engine_processes())
"""


def host(folder, *arguments):
    """Another program with Rime in it."""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    command = [sys.executable, "-c", HOST, folder, *arguments]
    return subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, timeout=120).stdout.split()


def test_the_engine_ends_with_its_host_and_keys_pass_if_it_is_missing(tmp_path):
    (tmp_path / "default.yaml").write_text("config_version: '1'\nschema_list: []\n")
    wenzi("rime", "install", "--dir", tmp_path)
    text, number = host(tmp_path, "wait")
    assert text == "你好"
    deadline = time.monotonic() + 30
    while Path(f"/proc/{number}").exists() and b"wenzi" in Path(f"/proc/{number}/cmdline").read_bytes():
        assert time.monotonic() < deadline
        time.sleep(0.05)
    installed = tmp_path / "lua/wenzi/installed.lua"
    installed.write_text(installed.read_text().replace(sys.executable, str(tmp_path / "moved")))
    assert host(tmp_path) == ["nihao"]
