"""A signal ends a command even inside compiled code. Work that would go on for ever shows that without a clock."""

import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

COMMAND = """
import pathlib, sys, numba
from wenzi.core.parallel import in_threads
from wenzi.core.stopping import stopping_promptly
from wenzi.text.outputs import replacing

@numba.njit("int64(int64)", nogil=True)
def spin(state):
    while state:
        state = state * 48271 % 2147483647
    return state

def work(state):
    print("at work", flush=True)
    return spin(state)

with stopping_promptly(), replacing(pathlib.Path(sys.argv[1])) as file:
    file.write(b"new")
    work(1) if sys.argv[2] == "main thread" else list(in_threads(work, [1]))
"""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("place", ["main thread", "other thread"])
def test_a_signal_ends_compiled_code_quietly_and_leaves_the_old_file(tmp_path, number, place):
    (tmp_path / "file").write_bytes(b"old")
    command = [sys.executable, "-c", COMMAND, tmp_path / "file", place]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.1)
            process.send_signal(number)
            assert (process.wait(60), process.stderr.read()) == (128 + number, b"")
        finally:
            process.kill()
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("file", b"old")]
