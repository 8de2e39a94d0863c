"""Japanese conversion and typing, beside other engines in the same run. Prints Markdown tables.

    python benchmarks/japanese.py SET.tsv... --unseen SET.tsv --peer 'mozc=DRIVER'

Peers are as in typing_model.py. Wide and narrow forms of a character count as the same.
"""

import argparse
import random
import unicodedata
from pathlib import Path

import numpy as np
from measure import row, table
from typing_model import ask, converted, key_times
from typists import slipping

import wenzi
from wenzi.channels.kana.romaji import to_keys
from wenzi.evaluate.rates import judge, summarise
from wenzi.evaluate.sets import read_set


def folded(texts):
    return [unicodedata.normalize("NFKC", text) for text in texts]


def reports(sets, texts):
    texts = iter(folded(texts))
    return summarise([[judge([next(texts)], folded(item.references)) for item in items] for items in sets])


def romaji(kana):
    """As people type it, with っ as a doubled consonant."""
    first, *others = map(to_keys, kana.split("っ"))
    return first + "".join((each[0] if each[:1] in tuple("kstpgzdbhfcj") else "xtu") + each for each in others)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--unseen", type=Path, required=True, metavar="SET", help="one that is kept out of the mean")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    options = parser.parse_args()
    sets, unseen = [read_set(path, "ja") for path in options.sets], read_set(options.unseen, "ja")
    peers, engine = [peer.split("=", 1) for peer in options.peer], wenzi.Engine("ja")
    lines, generator = [item.keys for items in sets for item in items], random.Random(0)
    engine.convert("あ", context="あ")

    def report(name, texts, micros, others=()):
        each, mean = reports(sets, texts)
        extra = [f"{value:.2f}" for value in reports([unseen], others)[1][1:4:2]] if others else ["", ""]
        row(name, *(f"{one.cer:.2f}" for one in [*each, mean]), f"{micros:,.0f}", *extra)

    table("CER, %", *(path.stem for path in options.sets), "mean", "µs a line", options.unseen.stem, "exact, %")
    report("Wenzi", *converted(engine, lines), converted(engine, [item.keys for item in unseen])[0])
    for name, command in peers:
        texts, times = ask(command, lines)
        report(name, texts, np.mean(list(map(float, times))), ask(command, [item.keys for item in unseen])[0])
    report("Wenzi, from romaji", *converted(engine, list(map(romaji, lines))))
    slipped = [slipping(0.01)([romaji(line)], generator) for line in lines]
    report("Wenzi, from romaji with slips on 1% of keys", *converted(engine, slipped))

    table("µs a key", "mean", "p99")
    times = {"Wenzi, kana": key_times(engine, lines), "Wenzi, romaji": key_times(engine, list(map(romaji, lines)))}
    for name, command in peers:
        times[f"{name}, kana"] = [list(map(float, each.split(","))) for each in ask(command + " --keys", lines)[1]]
    for name, each in times.items():
        row(name, f"{np.concatenate(each).mean():,.0f}", f"{np.percentile(np.concatenate(each), 99):,.0f}")


if __name__ == "__main__":
    main()
