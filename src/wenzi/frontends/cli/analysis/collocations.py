"""`wenzi collocations`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from wenzi.core.errors import needing
from wenzi.core.limits import MAX_WINDOW
from wenzi.frontends.cli.analysis.shared import Least, blocks_of_lines, group, write_lines
from wenzi.frontends.cli.lm.options import Texts, listed, text_of
from wenzi.frontends.cli.options import Encoding, Lang, ModelFolder

app = group("Find words that go together.", first_is_default=True)
Most = Annotated[int, typer.Option("-n", min=1, help="How many to list.")]


@app.command()
def pairs(
    text: Texts = None,
    window: Annotated[int, typer.Option(help="Both words lie within so many. With 2, they are neighbours.")] = 5,
    least: Least = 5,
    n: Most = 100,
    by: Annotated[str, typer.Option(help="significance or information.")] = "significance",
    word: Annotated[str | None, typer.Option(help="Only the pairs that hold this word.")] = None,
    encoding: Encoding = None,
) -> None:
    """List the strongest pairs of a spaced text: the words, their count, mutual information, G² and p."""
    from wenzi.analysis.collocations import collocations

    if not (found := collocations(text_of(text, encoding), window, least, n, by, word)):
        print(f"wenzi: no such pair occurs {least} times; the text needs spaces between its words", file=sys.stderr)
    for pair in found:
        print(*pair[:3], f"{pair.information:.2f}", f"{pair.significance:.1f}", f"{pair.p:.2g}", sep="\t")


@app.command()
def discover(
    text: Texts = None,
    lang: Lang = "zh",
    model: ModelFolder = None,
    least: Least = 3,
    n: Most = 1000,
    encoding: Encoding = None,
) -> None:
    """List the words of a raw text that the model lacks, for `wenzi dict import` and `wenzi build --words`."""
    from wenzi.analysis import segmenting

    found = segmenting.discover(text_of(text, encoding, lang), lang, model, least)
    write_lines("\t".join(map(str, word)) for word in found[:n])


@app.command()
def choose(
    among: Annotated[str, typer.Argument(metavar="WORD,WORD...", help="Words that are easily confused.")],
    corpus: Annotated[list[Path], typer.Option(metavar="FILE", help="Spaced text that uses them rightly. Repeatable.")],
    text: Texts = None,
    window: Annotated[int, typer.Option(min=1, max=MAX_WINDOW, help="Words that count on each side.")] = 5,
    encoding: Encoding = None,
) -> None:
    """Copy spaced text, with the likeliest of some words wherever one of them stands."""
    with needing("analysis"):
        from wenzi.analysis.choosing import Chooser

    chooser = Chooser.among(listed("the words", among, str), text_of(corpus, encoding), window)
    for lines in blocks_of_lines(text, encoding):
        write_lines(map(" ".join, chooser.correct(map(str.split, lines))))
