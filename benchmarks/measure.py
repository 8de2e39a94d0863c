"""Timing of commands, and Markdown tables."""

import os
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # peak resident memory


def run(command, lines=(), **options):
    with tempfile.TemporaryFile("w+", encoding="utf-8") as stdin:
        stdin.writelines(line + "\n" for line in lines)
        stdin.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(
            command, **{"stdin": stdin, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **options}
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


def table(*headings):
    print()
    row(*headings)
    row("---", *["---:"] * (len(headings) - 1))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
