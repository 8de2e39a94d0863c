import os
import select
import subprocess
import sys

import pytest
from helpers import wenzi
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from wenzi import Engine
from wenzi.frontends.terminal import Terminal


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("nihao,shijie \r3x\r", "你好，世界\n3x"),
        ("nihaox\x7f \x7f", "你"),
        ("fangan\x1b[B \x00ok\x00nihao ", "反感ok你好"),
        ("\x1b[200~pasted\x1b[201~ni", "pastedni"),
    ],
)
def test_keys(engine, keys, text):
    with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
        pipe.send_text(keys + "\x04")
        assert Terminal(engine.session()).run() == text


def test_a_commit_is_undone_and_reconverted():
    with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
        pipe.send_text("neko \r\x17\x15\r,inu \r\x12\x0f\r\x04")
        assert Terminal(Engine("ja").session()).run() == "ねこ、ｲﾇ"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_bar_is_on_the_terminal_and_the_text_on_standard_output():
    ours, theirs = os.openpty()
    command, screen = [sys.executable, "-m", "wenzi", "type"], b""
    with subprocess.Popen(
        command, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE, env={**os.environ, "TERM": "xterm"}
    ) as process:
        os.close(theirs)
        for awaited, keys in [("Ctrl+D", b"uniuniuniu"), ("bēn", b"\x7f" * 10 + b"fangan"), ("感", b"2\x04")]:
            while awaited.encode() not in screen:
                assert select.select([ours], [], [], 60)[0] or process.kill(), screen
                screen += os.read(ours, 4096)
            os.write(ours, keys)
        assert process.communicate(timeout=60)[0].decode() == "反感\n"
    os.close(ours)
    assert wenzi("convert", "fangan").stdout == "反感\n"


def test_a_pipe_is_refused():
    assert "not a terminal" in wenzi("type").stderr[0]
