"""`wenzi segment`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from wenzi.frontends.cli.analysis.shared import Output, blocks_of_lines, group, write_lines
from wenzi.frontends.cli.lm.options import Texts, text_of
from wenzi.frontends.cli.options import Encoding, Lang

app = group("Cut unspaced text into words.", first_is_default=True)
Words = Annotated[Path | None, typer.Option(metavar="FILE", help="A word on each line, perhaps with its count.")]


@app.command()
def cut(
    text: Texts = None,
    lang: Lang = "zh",
    model: Annotated[Path | None, typer.Option(metavar="PATH", help="From `wenzi build` or `wenzi lm train`.")] = None,
    words: Words = None,
    encoding: Encoding = None,
) -> None:
    """A line in, its words out with spaces between. With --words, by that lexicon alone."""
    import numpy as np

    from wenzi.analysis.segmenting import Segmenter, read_counts
    from wenzi.core.errors import WenziError

    if words and model:
        raise WenziError("give either --model or --words")
    if words:
        counts = read_counts(words, encoding, lang)
        segmenter = Segmenter.of_words(list(counts), np.array(list(counts.values())))
    else:
        segmenter = Segmenter.load(lang, model, encoding)
    for lines in blocks_of_lines(text, encoding, lang):
        write_lines(map(" ".join, segmenter.cut_many(lines)))


@app.command()
def optimise(
    output: Output,
    text: Texts = None,
    words: Words = None,
    rounds: Annotated[int, typer.Option(min=0, max=100, help="Of adding and dropping words.")] = 6,
    encoding: Encoding = None,
) -> None:
    """Find a lexicon for a text, starting from --words or from characters, and write it with its counts."""
    from wenzi.analysis import segmenting
    from wenzi.text.outputs import FileKind, check_output, write_blocks

    check_output(output, FileKind.of_lines("list of words and counts", r"\S+\t[0-9.]+"), [*(text or []), words])
    start = segmenting.read_counts(words, encoding) if words else {}
    counts, _, bits = segmenting.optimise(text_of(text, encoding), start, rounds)
    write_blocks(output, (f"{word}\t{count}\n".encode() for word, count in counts.items()))
    print(
        f"wenzi: {len(counts):,} words; bits a character by round:", *(f"{each:.3f}" for each in bits), file=sys.stderr
    )
