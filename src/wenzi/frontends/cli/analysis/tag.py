"""`wenzi tag`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wenzi.core.errors import WenziError, needing
from wenzi.core.limits import MAX_CANDIDATES
from wenzi.frontends.cli.analysis.shared import Model, Output, blocks_of_lines, check_training, group, write_lines
from wenzi.frontends.cli.estimating import Estimate, Folds, as_accuracy, report
from wenzi.frontends.cli.lm.options import Texts, listed, text_of
from wenzi.frontends.cli.options import Encoding

if TYPE_CHECKING:
    from wenzi.analysis.tagging import Sentence

app = group("Train and run a part-of-speech tagger.")
Tagged = Annotated[list[Path], typer.Argument(metavar="FILE...", help="CoNLL-U, or lines of word/TAG.")]
Tagger = Annotated[Path, typer.Argument(help="A file from `wenzi tag train` or `induce`.")]
Column = Annotated[str, typer.Option("--tags", help="The column of a CoNLL-U file: upos or xpos.")]
Form = Annotated[str, typer.Option(help="hmm scores P(word | tag), and garside P(tag | word).")]


@app.command()
def train(
    files: Tagged,
    output: Model = None,
    column: Column = "upos",
    form: Form = "hmm",
    rounds: Annotated[int, typer.Option(min=0, help="Of learning from errors. With 0, it only counts.")] = 6,
    estimate: Estimate = None,
    folds: Folds = 10,
    encoding: Encoding = None,
) -> None:
    """Train on tagged text."""
    from wenzi.analysis import tagging
    from wenzi.analysis.tagging.tagger import FORMAT
    from wenzi.evaluate.estimates import outcomes

    def trial(known: list[Sentence], unseen: list[Sentence]) -> list[tuple[int, int]]:
        return tagging.train(known, form, rounds).judge(unseen)

    check_training(output, estimate, FORMAT.file_kind, files)
    sentences = _read(files, column, encoding)
    with needing("analysis"):
        if estimate:
            report("words right", outcomes(sentences, trial, estimate, folds), as_accuracy)
        if output:
            tagging.train(sentences, form, rounds).save(output)


@app.command()
def induce(
    output: Output,
    text: Texts = None,
    dictionary: Annotated[Path | None, typer.Option(metavar="FILE", help="A word and its tags on each line.")] = None,
    seed: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Tagged text, kept fixed. Repeatable.")
    ] = None,
    method: Annotated[str, typer.Option(help="em or viterbi.")] = "em",
    rounds: Annotated[int, typer.Option(min=1, help="The most for each portion.")] = 10,
    portions: Annotated[
        int, typer.Option(min=1, max=1000, help="Parts of the text. Each joins the seed once tagged.")
    ] = 1,
    column: Column = "upos",
    form: Form = "hmm",
    encoding: Encoding = None,
) -> None:
    """Train on spaced text without tags, from a tag dictionary or a seed."""
    from wenzi.analysis import tagging
    from wenzi.analysis.tagging.tagger import FORMAT

    check_training(output, None, FORMAT.file_kind, [*(text or []), *(seed or []), dictionary])
    tags = tagging.read_dictionary(dictionary, encoding) if dictionary else {}
    tagged = _read(seed or [], column, encoding)
    lines = text_of(text, encoding).each_line()
    sentences = [list(map(sys.intern, words)) for line in lines if (words := line.split())]
    with needing("analysis"):
        tagger, logprobs = tagging.induce(sentences, tags, tagged, method, rounds, portions, form)
    tagger.save(output)
    for logs in logprobs:
        print("wenzi: log10 likelihood by round:", *(f"{log:.1f}" for log in logs), file=sys.stderr)


@app.command()
def run(
    model: Tagger,
    text: Texts = None,
    n: Annotated[int, typer.Option("-n", min=1, max=MAX_CANDIDATES, help="List so many, after their scores.")] = 1,
    encoding: Encoding = None,
) -> None:
    """Spaced words in, word/TAG out."""
    from wenzi.analysis import tagging

    def written(words: list[str], tags: list[str]) -> str:
        return " ".join(map("/".join, zip(words, tags, strict=True)))

    tagger = tagging.Tagger.load(model)
    for lines in blocks_of_lines(text, encoding):
        sentences = list(map(str.split, lines))
        if n == 1:
            write_lines(map(written, sentences, tagger.tag_many(sentences)))
        for words in sentences if n > 1 else ():
            write_lines(
                [*(f"{score:.2f}\t{written(words, tags)}" for tags, score in tagger.rank(words, n) if words), ""]
            )


@app.command("eval")
def evaluate(
    model: Tagger,
    files: Tagged,
    against: Annotated[Path | None, typer.Option(metavar="MODEL", help="Another tagger, for a paired test.")] = None,
    column: Column = "upos",
    encoding: Encoding = None,
) -> None:
    """Measure a tagger on tagged text."""
    import numpy as np

    from wenzi.analysis import tagging
    from wenzi.evaluate.intervals import paired

    def judged(path: Path) -> list[tuple[int, int]]:
        tagger = tagging.Tagger.load(path)
        if np.mean([tag in tagger.tags for sentence in sentences[:100] for _, tag in sentence]) < 0.5:
            raise WenziError(f"{files[0]}: has other tags than {path}; in CoNLL-U, choose the column with --tags")
        return tagger.judge(sentences)

    sentences = _read(files, column, encoding)
    report("words right", ours := judged(model), as_accuracy)
    if against:
        report(f"by {against}", theirs := judged(against), as_accuracy)
        (lead, low, high), p = paired((theirs, ours))
        print(f"lead: {lead:+.2%}; 95% interval {low:+.2%} to {high:+.2%}; p = {p:.3g}")


@app.command()
def heads(
    files: Tagged,
    function: Annotated[str, typer.Option(metavar="TAG,...", help="Of function words; else the universal ones.")] = "",
    column: Column = "upos",
    encoding: Encoding = None,
) -> None:
    """List each word with H if it is mostly a headword, and F if a function word."""
    from wenzi.analysis.tagging.heads import FUNCTION_TAGS, headwords

    table = headwords(_read(files, column, encoding), listed("--function", function, str) or FUNCTION_TAGS)
    write_lines(f"{word}\t{'H' if is_head else 'F'}" for word, is_head in table.items())


def _read(files: list[Path], column: str, encoding: str | None) -> list[Sentence]:
    from wenzi.analysis.tagging import read_tagged

    return [sentence for path in files for sentence in read_tagged(path, column, encoding)]
