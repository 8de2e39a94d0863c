"""Handwriting: real traces, simulated hands, and what context gains. Prints Markdown.

python benchmarks/strokes.py pen.jsonl --zh SET.tsv --ja SET.tsv

A simulated hand distorts one source's templates, and is read with the other's alone.
"""

import argparse
import json
import re
import time
from pathlib import Path

import numpy as np
from measure import row, table

import wenzi
from wenzi.build.strokes.distortion import Hand, distort
from wenzi.channels.strokes.ink import Ink
from wenzi.channels.strokes.recogniser import Recogniser, bundled
from wenzi.channels.strokes.templates import BUNDLED, SOURCES, Templates
from wenzi.evaluate.sets import read_set

HANDS = {
    "in order": Hand(),
    "a fifth of the strokes swapped": Hand(swaps=0.2),
    "half swapped": Hand(swaps=0.5),
    "a fifth joined": Hand(joins=0.2),
    "half joined": Hand(joins=0.5),
    "all joined": Hand(joins=1),
}
SLOPPY = Hand(1.6, 0.2, 0.3)


def rank(texts, right):
    return list(texts).index(right) if right in texts else np.inf


def real(path):
    traces = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    table(f"Of {len(traces)} traces", "first", "in the top ten", "mean ms", "most ms")
    for lang in ("ja", "zh"):
        engine, ranks, seconds = wenzi.Engine(lang), [], []
        for trace in [traces[0], *traces]:
            started = time.perf_counter()
            found = engine.recognise(trace["strokes"])
            seconds.append(1e3 * (time.perf_counter() - started))
            ranks.append(rank([each.text for each in found], trace["char"]))
        row(
            lang,
            *((np.array(ranks[1:]) < n).sum() for n in (1, 10)),
            f"{np.mean(seconds[1:]):.1f}",
            f"{max(seconds[1:]):.1f}",
        )


def crossed(known):
    """A recogniser of one source, and the other's drawing of each character that both have."""
    own, other = Templates.load(BUNDLED, [SOURCES[known]]), Templates.load(BUNDLED, [SOURCES[1 - known]])
    shared = set(own.characters.view("U1"))
    drawings = zip(other.characters.view("U1").tolist(), other.drawings(), strict=True)
    return Recogniser(own, bundled().weights), {character: each for character, each in drawings if character in shared}


def simulated():
    recogniser, drawings = crossed(0)
    characters = [each for each in drawings if ord(each) % 2][::3]  # nothing was learned from these
    table(f"{len(characters):,} characters, with no prior", "first, %", "in the top ten")
    for name, hand in HANDS.items():
        generator = np.random.default_rng(0)
        inks = (Ink.of(distort(drawings[each], hand, generator)) for each in characters)
        ranks = np.array(
            [rank(recogniser.guess(ink, 10).characters, each) for ink, each in zip(inks, characters, strict=True)]
        )
        row(name, *(f"{100 * np.mean(ranks < n):.1f}" for n in (1, 10)))


def in_context(lang, path):
    engine, generator = wenzi.Engine(lang), np.random.default_rng(0)
    recogniser, drawings = crossed(int(lang == "zh"))
    engine._handwriting._recogniser, right = recogniser, []
    for text in (item.references[0] for item in read_set(path, lang)):
        for run in re.finditer(f"[{''.join(drawings)}]+", text if len(right) < 1500 else ""):
            drawn = [distort(drawings[each], SLOPPY, generator) for each in run[0]]
            whole = engine.recognise_row(drawn, 1, text[: run.start()])[0].text
            for place, (strokes, character, in_row) in enumerate(zip(drawn, run[0], whole, strict=True), run.start()):
                found = [engine.recognise(strokes, 1, context)[0].text for context in ("", text[:place])]
                right.append(np.array([recogniser.guess(Ink.of(strokes)).characters[0], *found, in_row]) == character)
    row(lang, *(f"{100 * share:.1f}" for share in np.mean(right, axis=0)))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("traces", type=Path, nargs="?")
    for lang in ("zh", "ja"):
        parser.add_argument(f"--{lang}", type=Path, required=True)
    options = parser.parse_args()
    if options.traces:
        real(options.traces)
    simulated()
    table("First, %", "shape alone", "with the prior", "with the text before", "in a row")
    for lang in ("zh", "ja"):
        in_context(lang, getattr(options, lang))


if __name__ == "__main__":
    main()
