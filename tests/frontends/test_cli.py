import json
import re
import subprocess
import sys

import pytest
from helpers import wenzi

COMMAND = [sys.executable, "-m", "wenzi", "convert"]


def test_arguments_give_a_line_each_in_any_locale():
    done = wenzi("convert", "jintiantianqizhenhao", "nihao", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stdout, done.stderr) == (0, "今天天气真好\n你好\n", [])


@pytest.mark.parametrize(
    "command", ["rerank compare a --test b c", "lm compare a --test b c", "build -o d a --words b c"]
)
def test_a_second_file_after_an_option_is_not_trained_on(command):
    done = wenzi(*command.split())
    assert done.returncode == 1 and re.match(r"wenzi: c: --\w+ takes one file", done.stderr[0])


def test_one_line_out_for_each_line_in():
    lines = "nihao\n\n😀\r\n  \nshu\t一棵\n\x0b?\u2028!\nnihao".encode()
    assert wenzi("convert", stdin=lines).stdout == "你好\n\n😀\n\n树\n?\u2028!\n你好\n"


def test_bytes_that_are_not_text_stop_it_after_the_lines_before():
    done = wenzi("convert", stdin=b"nihao\n\xff\xff\nnihao")
    assert (done.returncode, done.stdout) == (1, "你好\n")
    assert done.stderr[0].startswith("wenzi: standard input, line 2: not text in ")


def test_candidates_and_json():
    assert sorted(wenzi("convert", "-n", 2, "fangan").stdout.strip().split("\t")) == ["反感", "方案"]
    result = json.loads(wenzi("convert", "--json", "celue").stdout)
    [candidate] = result["candidates"]
    assert (result["input"], candidate["segments"]) == ("celue", [{"text": "策略", "keys": "celue"}])
    assert candidate["score"] < 0


def test_each_line_is_answered_before_the_next_is_sent():
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        for keys, text in [("nihao", "你好"), ("celue", "策略")]:
            print(keys, file=process.stdin, flush=True)
            assert process.stdout.readline() == text + "\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes and signals")
@pytest.mark.parametrize("how", ["closed pipe", "interrupt"])
def test_being_stopped_is_quiet(how):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(COMMAND, **pipes, encoding="utf-8") as process:
        print("nihao", file=process.stdin, flush=True)
        process.stdout.readline()
        if how == "interrupt":
            process.send_signal(2)
        else:
            process.stdout.close()
            print("nihao", file=process.stdin, flush=True)
        assert process.wait() != 0
        assert [line for line in process.stderr if line.strip() and "compiling" not in line] == []


def test_a_line_past_the_limit_is_named_and_not_shown():
    done = wenzi("convert", stdin=b"nihao\n" + b"secret" * 20_000)
    [message] = done.stderr
    assert (done.returncode, done.stdout) == (1, "你好\n")
    assert "line 2" in message and "secret" not in message


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["convert", "a", "--model", "nowhere"], "nowhere: not a model"),
        (["convert", "a", "--lang", "xx"], "choose from zh"),
        (["eval", "nowhere.tsv"], "nowhere.tsv: No such file"),
    ],
)
def test_bad_input_gets_one_line(arguments, message):
    done = wenzi(*arguments)
    assert (done.returncode, done.stdout, len(done.stderr)) == (1, "", 1)
    assert message in done.stderr[0]


def test_eval(tmp_path):
    (tmp_path / "set.tsv").write_text("nihao\t你好\nfangan\t反感\nshu\t树\t一棵\n", "utf-16")
    mean = json.loads(wenzi("eval", "--json", "--context", tmp_path / "set.tsv").stdout)["mean"]
    assert (mean["lines"], mean["cer"], mean["exact"], mean["oracle"]) == (3, 40, pytest.approx(200 / 3), 0)
    assert "40.00" in wenzi("eval", "--context", tmp_path / "set.tsv").stdout


def test_help_does_not_load_the_engine():
    done = wenzi("--help", PYTHONPROFILEIMPORTTIME="1")
    assert "convert" in done.stdout
    assert any("typer" in line for line in done.stderr) and not any("numpy" in line for line in done.stderr)
