"""Typing a word or two at a time, beside other engines in the same run. Prints Markdown tables.

    python benchmarks/bursts.py TEXT... --peer 'libime=DRIVER' [--lang ja] [--neural] [--words FOLDER] [--history TEXT]
    python benchmarks/bursts.py TEXT... --fit

A text is as for `wenzi eval --typing`. With `--bursts` added, a peer reads rows of keys, text and punctuation, learns
from each, and writes what it offered first. With `--keys`, it is as in typing_model.py.
"""

import argparse
import shutil
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from measure import row, table
from scipy.optimize import minimize
from scipy.special import log_softmax
from typing_model import ask

import wenzi
from wenzi.analysis.segmenting.segmenter import Segmenter
from wenzi.evaluate.bursts import BurstReader
from wenzi.evaluate.typist import missed
from wenzi.pipeline.nbest import HISTORY
from wenzi.text.files import read_lines
from wenzi.user.history import Weights


class Stopwatch:
    """Stands for a session, and times its letters and its picks."""

    def __init__(self, session):
        vars(self).update(session=session, keys=[], picks=[])

    def __getattr__(self, name):
        return getattr(self.session, name)

    def __setattr__(self, name, value):
        setattr(self.session, name, value)

    def press(self, key):
        return self._timed(self.session.press, key, self.keys if len(key) == 1 else [])

    def pick(self, number):
        return self._timed(self.session.pick, number, self.picks)

    def _timed(self, call, argument, times):
        started = time.perf_counter()
        view = call(argument)
        times.append(1e6 * (time.perf_counter() - started))
        return view


@contextmanager
def new_user(lang, start=None, **settings):
    with tempfile.TemporaryDirectory() as folder:
        if start:
            shutil.copytree(start, folder, dirs_exist_ok=True)
        yield wenzi.Engine(lang, user_dir=folder, **settings)


def type_texts(name, texts, lang, start=None, **settings):
    """Each text has a user of its own."""
    shares, keys, picks = [], [], []
    for bursts in texts:
        with new_user(lang, start, **settings) as engine:
            session = Stopwatch(engine.session())
            shares.append(100 * np.mean(missed(session, bursts)))
        keys += session.keys
        picks += session.picks
    report(name, shares, keys, f"{np.mean(picks):,.0f}")


def type_by_peer(name, command, texts):
    shares, keys = [], []
    for bursts in texts:
        firsts = ask(command + " --bursts", ["\t".join(burst) for burst in bursts])[0]
        shares.append(100 * np.mean([first != burst.text for first, burst in zip(firsts, bursts, strict=True)]))
        times = ask(command + " --keys", [burst.keys for burst in bursts])[1]
        keys += [float(each) for line in times for each in line.split(",")]
    report(name, shares, keys, "")


def report(name, shares, keys, pick):
    times = f"{np.mean(keys):,.0f}", f"{np.percentile(keys, 99):,.0f}"
    row(name, *(f"{share:.2f}" for share in [*shares, np.mean(shares)]), *times, pick)


def after_long_history(bursts, texts, lang):
    with tempfile.TemporaryDirectory() as folder:
        missed(wenzi.Engine(lang, user_dir=folder).session(), bursts)
        megabytes = sum(path.stat().st_size for path in Path(folder).iterdir()) / 1e6
        characters = sum(len(burst.text) for burst in bursts)
        type_texts(f"after {characters:,} characters, in {megabytes:.1f} MB", texts, lang, folder)


def evidence(pipeline, keys, context):
    """Each path's score without the history, and then what each weight multiplies."""
    weights, columns = pipeline.memory.history.weights, {}
    usual = weights.copy()
    for unit in np.eye(len(weights)):
        weights[:] = unit
        for path in pipeline.find_paths([(keys, context)], 10)[0]:
            if path.is_contender and "late" not in path.scores:
                own = path.scores.get(HISTORY, 0.0)
                columns.setdefault(path.text, [path.score - own]).append(own)
    weights[:] = usual
    return {text: own for text, own in columns.items() if len(own) > len(weights)}


def fit(texts, lang):
    """The weights under which the typed texts are likeliest among their rivals."""
    lists = []

    def noting(pipeline, bursts):
        context = ""
        for burst in bursts:
            rivals = evidence(pipeline, burst.keys, context)
            if len(rivals) > 1 and burst.text in rivals:
                lists.append(np.array([rivals.pop(burst.text), *rivals.values()]))
            yield burst
            context = (context + burst.text + burst.after)[-200:]

    for bursts in texts:
        with new_user(lang) as engine:
            missed(engine.session(), noting(engine.pipeline, bursts))
    best = minimize(lambda weights: -sum(log_softmax(each @ weights)[0] for each in lists), np.ones(lists[0].shape[1]))
    print(Weights(*(best.x[1:] / best.x[0]).round(2).tolist()))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("texts", nargs="+", type=Path)
    parser.add_argument("--lang", default="zh")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--neural", action="store_true", help="time the neural model alone")
    parser.add_argument("--words", type=Path, metavar="FOLDER", help="a user's folder, with imported words")
    parser.add_argument("--history", type=Path, metavar="TEXT", help="prose to type first")
    parser.add_argument("--fit", action="store_true", help="fit the weights of the history")
    options = parser.parse_args()
    lang, engine = options.lang, wenzi.Engine(options.lang)
    reader = BurstReader(Segmenter.load(lang), engine.pipeline.stock, engine.session().picks_are_phrases)
    texts = [reader.read(path, lang=lang) for path in options.texts]
    if options.fit:
        fit(texts, lang)
        return

    table("Missed, %", *(path.stem for path in options.texts), "mean", "µs a key", "p99", "µs a pick")
    if options.neural:
        type_texts("Wenzi, neural", texts, lang, neural=True)
        return
    type_texts("Wenzi", texts, lang)
    type_texts("learning nothing", texts, lang, private=True)
    if options.words:
        type_texts("with the imported words", texts, lang, options.words)
    if options.history:
        after_long_history(reader.cut(read_lines(options.history, lang=lang)), texts, lang)
    for peer in options.peer:
        type_by_peer(*peer.split("=", 1), texts)


if __name__ == "__main__":
    main()
