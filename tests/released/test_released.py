"""Files that a release wrote give the same answers today. Only documented commands are used."""

import gzip
import re
import shutil
import tomllib
from pathlib import Path

import pytest
from helpers import wenzi

HERE = Path(__file__).parent
CASES = tomllib.loads((HERE / "answers.toml").read_text("utf-8"))


@pytest.fixture
def in_a_copy(tmp_path, monkeypatch):
    """Opening a database may change it, so the files here are never opened themselves."""
    copy = shutil.copytree(HERE, tmp_path / "released")
    for packed in copy.rglob("*.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
        packed.unlink()
    monkeypatch.chdir(copy)


def text_and_decimals(output):
    """Decimals are set apart, as their last digits may differ between machines."""
    parts = re.split(r"(-?\d+\.\d+)", output)
    return parts[::2], [float(part) for part in parts[1::2]]


@pytest.mark.parametrize("name", CASES)
@pytest.mark.usefixtures("in_a_copy")
def test_the_answers_are_those_of_the_release(name, user_dir):
    case = CASES[name]
    words = str(case.get("user_dir", user_dir))
    done = wenzi(*case["command"].split(), stdin=case.get("input", "").encode(), WENZI_USER_DIR=words)
    assert done.returncode == 0, done.stderr
    text, decimals = text_and_decimals(case["output"])
    assert text_and_decimals(done.stdout) == (text, pytest.approx(decimals, abs=1e-5))
