"""`wenzi meaning`."""

from pathlib import Path
from typing import Annotated

import typer

from wenzi.core.errors import WenziError, at, needing
from wenzi.core.limits import MAX_WINDOW
from wenzi.frontends.cli.analysis.shared import group, write_lines
from wenzi.frontends.cli.estimating import as_accuracy, report
from wenzi.frontends.cli.lm.options import Texts, text_of
from wenzi.frontends.cli.options import Encoding

app = group("Attach prepositional phrases, and choose the senses of words.")
Examples = Annotated[Path, typer.Argument(help="Cases with their answers, to learn from.")]
Test = Annotated[Path | None, typer.Option(metavar="FILE", help="Measure on more such cases, and read no text.")]


@app.command()
def attach(
    examples: Examples,
    text: Texts = None,
    classes: Annotated[Path | None, typer.Option(metavar="FILE", help="Of words, from `wenzi cluster`.")] = None,
    test: Test = None,
    encoding: Encoding = None,
) -> None:
    """Attach phrases to verbs or nouns.

    A line is a verb, a noun, a preposition and its object, and gets V or N. An example is such a line with its answer.
    """
    with needing("analysis"):
        from wenzi.analysis.attachment import Attacher, Heads, read_examples
        from wenzi.analysis.clustering.paths import read_paths

    attacher = Attacher(read_examples(examples, encoding), read_paths(classes, encoding) if classes else ())
    source = text_of(text, encoding)
    if test:
        cases = read_examples(test, encoding)
        _report(attacher.attach([heads for heads, _ in cases]), [place for _, place in cases])
        return
    for number, words in enumerate(map(str.split, source.each_line()), 1):
        if len(words) not in (0, 4):
            raise WenziError(f"{source.name}, line {number}: has {len(words)} words; give the four heads")
        write_lines(attacher.attach([Heads(*words)]) if words else [""])


@app.command()
def sense(
    examples: Examples,
    text: Texts = None,
    window: Annotated[int, typer.Option(min=1, max=MAX_WINDOW, help="Words that count on each side.")] = 20,
    test: Test = None,
    encoding: Encoding = None,
) -> None:
    """Choose senses from examples.

    A line is spaced words, one of them between asterisks. An example is a sense, a tab and such a line.
    """
    with needing("analysis"):
        from wenzi.analysis.senses import Senses, marked_place, read_senses

    chooser, source = Senses(*read_senses(examples, encoding), window), text_of(text, encoding)
    if test:
        places, senses = read_senses(test, encoding)
        with at(test):
            _report(list(map(chooser.choose, places)), senses)
        return
    for number, line in enumerate(source.each_line(), 1):
        with at(f"{source.name}, line {number}"):
            write_lines([chooser.choose(marked_place(line)) if line.strip() else ""])


@app.command()
def across(text: Texts = None, encoding: Encoding = None) -> None:
    """Choose English senses by Chinese statistics.

    Each word is written with the translation that goes best with those of the others.
    """
    from wenzi.translate import Translator
    from wenzi.translate.senses import choose_senses

    translator = Translator()
    for line in text_of(text, encoding).each_line():
        write_lines([" ".join("/".join([word, *senses[:1]]) for word, senses in choose_senses(translator, line))])


def _report(found: list[str], right: list[str]) -> None:
    report("right", [(ours != theirs, 1) for ours, theirs in zip(found, right, strict=True)], as_accuracy)
