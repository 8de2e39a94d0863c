"""Accuracy and speed of conversion, beside other engines in the same run. Prints Markdown tables. Needs Linux or macOS.

    python benchmarks/convert.py SET.tsv... --peer 'libime=DRIVER libime' --peer 'rime=DRIVER rime'

A peer is a command that reads keys a line at a time, and writes its best text, a tab and the microseconds it took.
"""

import argparse
import math
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import row, run, table

import wenzi
from wenzi.evaluate.rates import judge, summarise
from wenzi.evaluate.sets import read_set

WENZI = [sys.executable, "-m", "wenzi"]


def error_rates(sets, texts):
    texts = iter(texts)
    reports, mean = summarise([[judge([next(texts)], item.references) for item in items] for items in sets])
    return [f"{report.cer:.2f}" for report in [*reports, mean]]


def microseconds_a_line(convert, lines):
    started = time.perf_counter()
    convert(lines)
    return 1e6 * (time.perf_counter() - started) / len(lines)


def compare(names, sets, peers, engine):
    items = [item for items in sets for item in items]
    lines = [item.keys for item in items]
    table("CER, %", *names, "mean", "µs a line")
    for name, command in peers:
        done = subprocess.run(shlex.split(command), input="\n".join(lines) + "\n", capture_output=True, text=True)
        done.check_returncode()
        texts, times = zip(*(line.split("\t") for line in done.stdout.splitlines()), strict=True)
        row(name, *error_rates(sets, texts), f"{statistics.fmean(map(float, times)):,.0f}")
    for name, converter, contexts in [
        ("Wenzi", engine, [""] * len(items)),
        ("Wenzi, with context", engine, [item.context for item in items]),
        ("Wenzi, beam of 2,000", wenzi.Engine(beam=wenzi.Beam(2000, math.inf)), [""] * len(items)),
    ]:
        started = time.perf_counter()
        texts = [converter.convert(keys, 1, context)[0].text for keys, context in zip(lines, contexts, strict=True)]
        elapsed = time.perf_counter() - started
        row(name, *error_rates(sets, texts), f"{1e6 * elapsed / len(lines):,.0f}")


def interfaces(lines, engine):
    table("Interface", "µs a line")
    for name, convert, repeats in [
        ("`convert(keys, n=1)`", lambda lines: [engine.convert(keys, 1) for keys in lines], 1),
        ("`convert(keys, n=5)`", lambda lines: [engine.convert(keys, 5) for keys in lines], 1),
        ("`convert_many(lines)`", engine.convert_many, 1),
        ("`wenzi convert`, 25 times the lines, start included", lambda lines: run([*WENZI, "convert"], lines), 25),
    ]:
        row(name, f"{statistics.median(microseconds_a_line(convert, lines * repeats) for _ in range(3)):.0f}")


def line_lengths(lines, engine):
    table("Keys in a line", "µs a key, n=1", "µs a key, n=5")
    keys = "'".join(lines)
    for length in (100, 1000, 10_000, 100_000):
        pieces = [keys[start:][: length + 1].rpartition("'")[0] for start in range(0, len(keys) - length, length)]
        pieces = [piece.partition("'")[2] for piece in pieces]
        seconds = []
        for n in (1, 5):
            started = time.perf_counter()
            for piece in pieces:
                engine.convert(piece, n)
            seconds.append(time.perf_counter() - started)
        if pieces:
            row(f"up to {length:,}", *(f"{1e6 * each / sum(map(len, pieces)):.1f}" for each in seconds))


def starts():
    table("Command", "seconds", "peak MB")
    with tempfile.TemporaryDirectory() as cache:
        first = run([*WENZI, "convert", "nihao"], env={**os.environ, "NUMBA_CACHE_DIR": cache})
    row("`wenzi convert nihao`, the first time", f"{first.seconds:.1f}", f"{first.megabytes:.0f}")
    for arguments in (["convert", "nihao"], ["--help"]):
        median = sorted(run([*WENZI, *arguments]) for _ in range(9))[4]
        row(f"`wenzi {' '.join(arguments)}`", f"{median.seconds:.2f}", f"{median.megabytes:.0f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    options = parser.parse_args()
    starts()  # first, as a child's peak memory is at least its parent's
    sets, engine = [read_set(path) for path in options.sets], wenzi.Engine()
    lines = [item.keys for items in sets for item in items]
    engine.convert("nihao")
    compare([path.stem for path in options.sets], sets, [peer.split("=", 1) for peer in options.peer], engine)
    interfaces(lines, engine)
    line_lengths(lines, engine)


if __name__ == "__main__":
    main()
