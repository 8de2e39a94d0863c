"""Zhuyin and Cantonese, beside other engines and beside pinyin in the same run. Prints Markdown tables.

    python benchmarks/regional.py TAIWAN.tsv CANTONESE.tsv PINYIN.tsv --chewing DRIVER --rime DRIVER

A driver is as in convert.py.
"""

import argparse
from pathlib import Path

import numpy as np
from convert import error_rates
from measure import row, table
from typing_model import ask, converted, key_times

import wenzi
from wenzi.evaluate.sets import read_set


def compare(title, engine, items, peer, command):
    lines = [item.keys for item in items]
    engine.convert(lines[0])
    table(title, "CER, %", "µs a line")
    texts, micros = converted(engine, lines)
    row("Wenzi", error_rates([items], texts)[-1], f"{micros:,.0f}")
    texts, times = ask(command, lines)
    row(peer, error_rates([items], texts)[-1], f"{np.mean(list(map(float, times))):,.0f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs=3, type=Path)
    parser.add_argument("--chewing", required=True, metavar="DRIVER")
    parser.add_argument("--rime", required=True, metavar="DRIVER")
    options = parser.parse_args()
    taiwan, cantonese, pinyin = map(read_set, options.sets)
    zhuyin, jyutping = wenzi.Engine(layout="zhuyin", script="taiwan"), wenzi.Engine("yue")
    compare("Zhuyin", zhuyin, taiwan, "libchewing", options.chewing)
    compare("Jyutping", jyutping, cantonese, "Rime", options.rime)

    table("µs a key", "mean", "p99")
    typists = {
        "pinyin": (wenzi.Engine(), pinyin),
        "pinyin, in Taiwan's script": (wenzi.Engine(script="taiwan"), pinyin),
        "Zhuyin": (zhuyin, taiwan),
        "Jyutping": (jyutping, cantonese),
    }
    for name, (engine, items) in typists.items():
        times = np.concatenate(key_times(engine, [item.keys for item in items]))
        row(name, f"{times.mean():,.0f}", f"{np.percentile(times, 99):,.0f}")


if __name__ == "__main__":
    main()
