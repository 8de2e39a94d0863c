"""Errors and time with a neural model. bursts.py times its keys. Prints Markdown.

python benchmarks/neural.py SET.tsv... [--lang ja --model NAME]
"""

import argparse
import time
from pathlib import Path

from measure import row, table

import wenzi
from wenzi.evaluate.intervals import paired
from wenzi.evaluate.rates import judge, summarise
from wenzi.evaluate.sets import read_set


def measure(name, engine, sets, with_context, baseline=None):
    started, outcomes = time.perf_counter(), []
    for items in sets:
        best = (engine.convert(item.keys, 1, item.context * with_context)[0] for item in items)
        outcomes.append([judge([each.text], item.references) for each, item in zip(best, items, strict=True)])
    milliseconds, (reports, mean) = 1e3 * (time.perf_counter() - started) / sum(map(len, sets)), summarise(outcomes)
    gap = "{:+.2%} ({:+.2%} to {:+.2%})".format(*paired(*zip(outcomes, baseline, strict=True)).rate) if baseline else ""
    row(name, *(f"{report.cer:.2f}" for report in [*reports, mean]), gap, f"{milliseconds:.1f}")
    return outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--lang", default="zh")
    parser.add_argument("--model")
    options = parser.parse_args()
    sets = [read_set(path, options.lang) for path in options.sets]
    plain, neural = wenzi.Engine(options.lang), wenzi.Engine(options.lang, neural=True, neural_model=options.model)
    table("Character errors, %", *(path.stem for path in options.sets), "mean", "change", "ms a line")
    for name, with_context in [("with context", True), ("without", False)]:
        measure(f"neural, {name}", neural, sets, with_context, measure(f"plain, {name}", plain, sets, with_context))


if __name__ == "__main__":
    main()
