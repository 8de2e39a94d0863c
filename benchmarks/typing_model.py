"""Slips, layouts and single keys, beside other engines in the same run. Prints Markdown tables.

    python benchmarks/typing_model.py CLEAN.tsv... --noisy SET.tsv --peer 'libime=DRIVER'

A peer is as in convert.py. With `--keys` added, it types a key at a time and gives each key's microseconds.
"""

import argparse
import random
import shlex
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from convert import error_rates
from measure import row, table
from typists import TYPISTS

import wenzi
from wenzi.channels.pinyin.layouts import Layout
from wenzi.core.limits import LAYOUTS
from wenzi.evaluate.sets import read_set
from wenzi.user.readings import Reader
from wenzi.user.store import Store
from wenzi.user.tables import Word


def ask(command, lines):
    done = subprocess.run(
        shlex.split(command), input="\n".join(lines) + "\n", capture_output=True, text=True, check=True
    )
    return list(zip(*(line.split("\t") for line in done.stdout.splitlines()), strict=True))


def converted(engine, lines):
    started = time.perf_counter()
    texts = [engine.convert(keys, 1)[0].text for keys in lines]
    return texts, 1e6 * (time.perf_counter() - started) / len(lines)


def compare_errors(cases, peers, engine):
    table("CER, % (µs a line)", "Wenzi", *(name for name, _ in peers))
    for name, sets, lines in cases:
        results = [converted(engine, lines)]
        results += [
            (texts, np.mean(list(map(float, times)))) for texts, times in (ask(each, lines) for _, each in peers)
        ]
        row(name, *(f"{error_rates(sets, texts)[-1]} ({micros:,.0f})" for texts, micros in results))


def compare_layouts(sets, readings):
    table("Layout", "CER, %")
    for name in LAYOUTS[1 : LAYOUTS.index("zhuyin") + 1]:  # Zhuyin's other keyboards give the same syllables.
        layout, engine = Layout(name), wenzi.Engine(layout=name)
        spelled = [[layout.spellings(each)[0] for each in reading] for reading in readings]
        for between in ("'", "") if layout.tones else ("",):
            label = name + (", its syllables apart" if between else ", run together" * bool(layout.tones))
            row(label, error_rates(sets, converted(engine, list(map(between.join, spelled)))[0])[-1])


def key_times(engine, lines):
    session, times = engine.session(), []
    for keys in lines:
        times.append([])
        for key in keys:
            started = time.perf_counter()
            [candidate.text for candidate in session.press(key).candidates]
            times[-1].append(1e6 * (time.perf_counter() - started))
        session.press("Escape")
    return times


def compare_keys(lines, peers, engine, readings):
    def report(name, times):
        row(name, f"{np.mean(times):,.0f}", f"{np.percentile(times, 99):,.0f}")

    table("µs a key", "mean", "p99")
    report("Wenzi", np.concatenate(key_times(engine, lines)))
    for name, command in peers:
        report(name, [float(each) for times in ask(command + " --keys", lines)[1] for each in times.split(",")])
    with tempfile.TemporaryDirectory() as folder:
        generator, sounds = random.Random(0), [each for reading in readings for each in reading]
        words = [generator.choices(sounds, k=generator.randint(2, 4)) for _ in range(100_000)]
        texts = ("".join(chr(generator.randrange(0x4E00, 0x9FA5)) for _ in word) for word in words)
        Store(Path(folder)).add(Word(text, " ".join(word), 1) for text, word in zip(texts, words, strict=True))
        report("Wenzi, with 100,000 imported words", np.concatenate(key_times(wenzi.Engine(user_dir=folder), lines)))
    long = np.array(
        key_times(engine, ["'".join(lines[start : start + 20])[:224] for start in range(0, len(lines) - 20, 20)])
    )
    report("Wenzi, keys 5 to 36 of a line", long[:, 4:36])
    report("Wenzi, keys 185 to 216", long[:, 184:216])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--noisy", action="append", default=[], type=Path, metavar="SET")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    options = parser.parse_args()
    sets, engine = list(map(read_set, options.sets)), wenzi.Engine()
    peers = [peer.split("=", 1) for peer in options.peer]
    items, reader = [item for items in sets for item in items], Reader(engine.pipeline.stock, is_simplified=True)
    lines = [item.keys for item in items]
    readings = [reader.parse(item.references[0], item.keys).split() for item in items]
    engine.convert("nihao")

    cases = [("clean", sets, lines)]
    cases += [(path.stem, [noisy := read_set(path)], [item.keys for item in noisy]) for path in options.noisy]
    for name, typist in TYPISTS.items():
        generator, some = random.Random(0), slice(None, None, 4)
        cases.append((name, [items[some]], [typist(reading, generator) for reading in readings[some]]))
    compare_errors(cases, peers, engine)
    compare_layouts(sets, readings)
    compare_keys(lines, peers, engine, readings)


if __name__ == "__main__":
    main()
