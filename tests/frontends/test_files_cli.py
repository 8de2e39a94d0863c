"""What all commands do with the files that they read and write."""

import json
import subprocess
import sys

import pytest
from helpers import wenzi
from typer.main import get_command

from wenzi import lm
from wenzi.frontends.cli import app

# These read no text but their arguments and Wenzi's own files.
WITHOUT_TEXT = {"type", "serve", "sentences show", "tree show", "dict export", "dict list", "dict forget"}
WITHOUT_TEXT |= {"ibus install", "ibus uninstall", "ibus run", "neural on", "neural off", "dict add"}
WITHOUT_TEXT |= {"rime install", "rime uninstall"}

WRITERS = [
    "lm train text -o OUT",
    "lm prune model --size 5 -o OUT",
    "lm mix model model --weights 1,1 -o OUT",
    "lm adapt model text -o OUT",
    "lm convert model -o OUT",
    "tag train text -o OUT",
    "tag induce text -o OUT",
    "parse train text -o OUT",
    "cluster text -o OUT",
    "segment optimise text -o OUT",
    "sentences train text -o OUT",
    "tree train text --target a -o OUT",
    "speech train text -o OUT",
]


def commands(command, path=()):
    if not hasattr(command, "commands"):
        yield " ".join(path), command
    for name, each in getattr(command, "commands", {}).items():
        yield from commands(each, (*path, name))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text").write_text("a b\nb a\n")
    (tmp_path / "notes").write_text("Some notes of mine.\n")
    lm.save(lm.train(["a b"]), "model")
    return tmp_path


def refusal(folder, command, **options):
    """The one line with which a command fails, after checking that it changed nothing."""
    before = contents(folder)
    done = subprocess.run([sys.executable, "-m", "wenzi", *command.split()], capture_output=True, text=True, **options)
    [message] = [line for line in done.stderr.splitlines() if "compiling" not in line]
    assert (done.returncode, done.stdout, contents(folder)) == (1, "", before)
    return message


def test_every_command_that_reads_text_takes_an_encoding():
    lacking = {name for name, each in commands(get_command(app)) if all(p.name != "encoding" for p in each.params)}
    assert lacking == WITHOUT_TEXT


@pytest.mark.parametrize(
    ("command", "text", "encoding"),
    [
        ("segment", "李娟和赵怡\n", "gbk"),
        ("segment --lang ja", "東京都に住む\n", "euc_jp"),
        ("convert", "nihao，shijie。\n", "gbk"),
        ("convert --lang ja", "きょうはいいてんき\n", "euc_jp"),
        ("eval --script taiwan -", "toufa\t頭髮\nxuexi\t學習\n", "big5"),
        ("segment --encoding cp1251", "мама мыла раму\n", "cp1251"),
    ],
)
def test_a_legacy_encoding_gives_what_utf8_does(command, text, encoding):
    legacy, clean = (wenzi(*command.split(), stdin=text.encode(each)) for each in (encoding, "utf-8"))
    assert (legacy.returncode, legacy.stdout, legacy.stderr) == (0, clean.stdout, [])
    assert clean.stdout and "\ufffd" not in clean.stdout


def test_russian_in_windows_1251_is_refused_until_it_is_named(folder):
    (folder / "text").write_text("мама мыла раму\nэто простой текст\n", "cp1251")
    assert "text, line 1: not text in UTF-8" in refusal(folder, "lm train text -o model")
    assert wenzi("lm", "train", "text", "-o", "model", "--encoding", "cp1251").returncode == 0
    assert "мама" in lm.load("model")


def test_one_encoding_serves_a_model_and_a_text(folder):
    lm.save(lm.train(["niño más año"]), "utf8.arpa")
    (folder / "latin1.arpa").write_text((folder / "utf8.arpa").read_text("utf-8"), "latin-1")
    (folder / "text").write_text("niño más\n", "latin-1")
    for name in ("utf8.arpa", "latin1.arpa"):
        done = wenzi("lm", "perplexity", name, "text", "--json", "--encoding", "latin-1")
        assert json.loads(done.stdout)["unknown_words"] == 0


@pytest.mark.parametrize("command", WRITERS)
def test_no_command_replaces_another_kind_of_file(folder, command):
    assert "notes: holds no" in refusal(folder, command.replace("OUT", "notes"))


@pytest.mark.parametrize("command", WRITERS)
def test_no_command_replaces_its_input(folder, command):
    first_input = "model" if "model" in command else "text"
    assert "is an input" in refusal(folder, command.replace("OUT", first_input))


def test_standard_input_is_an_input_too(folder):
    with (folder / "text").open() as text:
        assert "is an input" in refusal(folder, "lm train -o text", stdin=text)


def test_a_plot_replaces_only_a_plot(folder):
    (folder / "thesis.pdf").write_bytes(b"%PDF-1.4\n")
    command = "lm compare text --test text --sizes 1 --smoothing add-one --plot"
    assert "holds no plot" in refusal(folder, f"{command} thesis.pdf")
    for name in ("plot.pdf", "plot.png", "plot.svg"):
        assert [wenzi(*command.split(), name).returncode for _ in range(2)] == [0, 0]


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("build", "manifest.json"),
        ("build", "vectors.bin"),
        ("rerank train", "manifest.json"),
        ("translate train", "glossary.txt"),
    ],
)
def test_another_programs_folder_is_left_alone(folder, command, name):
    (folder / "app").mkdir()
    (folder / "app" / name).write_text('{"name": "wenzi", "version": 1}')
    assert f"{name}: holds no" in refusal(folder, f"{command} text -o app")
    assert "notes: is not a folder" in refusal(folder, f"{command} text -o notes")
