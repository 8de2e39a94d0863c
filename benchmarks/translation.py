"""Translation beside word-by-word lookup, and senses chosen by Chinese statistics. Needs sacrebleu. Prints Markdown.

python benchmarks/translation.py SET.tsv

A line of the set is English, and then a tab before each Chinese reference.
"""

import sys
import time
from itertools import zip_longest
from pathlib import Path

import numpy as np
import sacrebleu
from measure import row, run, table

from wenzi.translate import Translator
from wenzi.translate.english import copy_of
from wenzi.translate.senses import TRUST, choose_senses


def word_by_word(translator, line):
    """Each word's best rule by itself."""
    return "".join(
        next(iter(translator.senses([word])), copy_of(token))
        for token, word in zip(*translator.read(line), strict=True)
    )


def main():
    rows = [list(filter(None, line.split("\t"))) for line in Path(sys.argv[1]).read_text("utf-8").splitlines()]
    (lines, *references), translator = map(list, zip_longest(*rows)), Translator()
    ways = {
        "word by word": lambda: [word_by_word(translator, line) for line in lines],
        "`translate`": lambda: list(map(translator.translate, lines)),
    }
    translator.translate(lines[0])
    table("sacreBLEU", "all references", "the first", "sentences a second")
    for name, way in ways.items():
        started = time.perf_counter()
        texts, speed = way(), len(lines) / (time.perf_counter() - started)
        scores = (sacrebleu.corpus_bleu(texts, own, tokenize="zh").score for own in (references, references[:1]))
        row(name, *(f"{score:.1f}" for score in scores), f"{speed:,.0f}")
    table("`wenzi translate`", "seconds", "peak MB")
    for name, own in [
        ("a line", lines[:1]),
        ("ten times the set", lines * 10),
        ("the set as a line", [" ".join(lines)]),
    ]:
        cost = run([sys.executable, "-m", "wenzi", "translate"], own)
        row(name, f"{cost.seconds:.1f}", f"{cost.megabytes:.0f}")
    table("Words with some senses in the reference and some not", "words", "first sense there, %")
    for name, trust in (("the commonest", 0), ("by the other words", TRUST)):
        cases = [
            [sense in own[1] for sense in senses]
            for own in rows
            for _, senses in choose_senses(translator, own[0], trust)
        ]
        right = [case[0] for case in cases if any(case) and not all(case)]
        row(name, f"{len(right):,}", f"{100 * np.mean(right):.1f}")


if __name__ == "__main__":
    main()
