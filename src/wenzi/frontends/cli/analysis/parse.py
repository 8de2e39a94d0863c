"""`wenzi parse`."""

from __future__ import annotations

import math
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wenzi.core.errors import at, needing
from wenzi.core.limits import MAX_PARSED, PARSE_SCORES, check_choice
from wenzi.frontends.cli.analysis.shared import Output, group, write_lines
from wenzi.frontends.cli.estimating import as_accuracy, report
from wenzi.frontends.cli.lm.options import Texts, text_of
from wenzi.frontends.cli.options import Count, Encoding

if TYPE_CHECKING:
    from wenzi.analysis.parsing import Parser
    from wenzi.text.trees import Tree

app = group("Learn a grammar from trees, and parse with it.", first_is_default=True)
Trees = Annotated[list[Path], typer.Argument(metavar="FILE...", help="Trees in brackets, as in the Penn Treebank.")]
ParserFile = Annotated[Path, typer.Argument(help="A file from `wenzi parse train`.")]
Score = Annotated[str, typer.Option(help=f"What ranks the parses: {', '.join(PARSE_SCORES)}.")]


@app.command()
def run(
    model: ParserFile,
    text: Texts = None,
    n: Count = 1,
    score: Score = "all",
    draw: Annotated[bool, typer.Option("--draw", help="Draw each tree.")] = False,
    encoding: Encoding = None,
) -> None:
    """Spaced words in, a tree in brackets out. With -n, each comes after its score."""
    parser, source = _load(model, score), text_of(text, encoding)
    for number, words in enumerate(map(str.split, source.each_line()), 1):
        with at(f"{source.name}, line {number}"):
            parses = parser.parse(words, n, score) if words else []
        if parses and parses[0].score == -math.inf:
            print(f"wenzi: line {number} has no parse, so its tree is flat", file=sys.stderr)
        trees = ["\n".join(each.tree.drawn()) if draw else str(each.tree) for each in parses]
        scores = [(f"{each.score:.2f}" + "\t\n"[draw]) * (n > 1) for each in parses]
        write_lines([*map(str.__add__, scores, trees), *[""] * (n > 1 or draw or not words)])


@app.command()
def train(
    files: Trees,
    output: Output,
    plain: Annotated[bool, typer.Option("--plain", help="Keep the treebank's own rules, unrefined.")] = False,
    encoding: Encoding = None,
) -> None:
    """Learn a tagger, a grammar, the scores on phrase levels, and their weights."""
    from wenzi.text.outputs import check_output

    with needing("analysis"):
        from wenzi.analysis import parsing
        from wenzi.analysis.parsing.parser import FORMAT

        check_output(output, FORMAT.file_kind, files)
        parsing.train(_read(files, encoding), plain).save(output)


@app.command("eval")
def evaluate(
    model: ParserFile,
    files: Trees,
    score: Score = "all",
    longest: Annotated[int, typer.Option(min=1, max=MAX_PARSED, help="Sentences of more words are left out.")] = 40,
    encoding: Encoding = None,
) -> None:
    """Measure the labelled F1 of a parser, from the words alone."""
    parser = _load(model, score)
    from wenzi.analysis.parsing import compare

    trees = [tree for tree in _read(files, encoding) if len(tree.words) <= longest]
    outcomes = (compare(parser.parse(tree.words, 1, score)[0].tree, tree) for tree in trees)
    report("labelled F1 of phrases", [(wrong / 2, both / 2) for wrong, both in outcomes], as_accuracy)


def _load(path: Path, score: str) -> Parser:
    check_choice("score", score, PARSE_SCORES)
    with needing("analysis"):
        from wenzi.analysis.parsing import Parser
    return Parser.load(path)


def _read(files: list[Path], encoding: str | None) -> list[Tree]:
    from wenzi.analysis.parsing import read_treebank

    return [tree for path in files for tree in read_treebank(path, encoding)]
