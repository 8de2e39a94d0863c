"""`wenzi sentences` and `wenzi tree`."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from wenzi.core.errors import WenziError, needing
from wenzi.frontends.cli.analysis.shared import Model, check_training, group, write_lines
from wenzi.frontends.cli.estimating import Estimate, Folds, as_accuracy, report
from wenzi.frontends.cli.lm.options import Texts, listed, text_of
from wenzi.frontends.cli.options import Encoding

sentences = group("Find the ends of sentences, by a decision tree.")
tree = group("Grow a classification or regression tree from a table of your own.")
Trained = Annotated[Path, typer.Argument(metavar="MODEL", help="A file from `train`.")]
Table = Annotated[Path, typer.Argument(help="CSV or TSV, with a row of names first.")]
Select = Annotated[bool, typer.Option(help="Pick the features by sequential forward selection.")]
_MOST_CLASSES = 20  # a target with more different numbers is a quantity


@sentences.command("train")
def train_splitter(
    text: Texts = None,
    output: Model = None,
    select: Select = True,
    estimate: Estimate = None,
    folds: Folds = 10,
    encoding: Encoding = None,
) -> None:
    """Train on raw text with one sentence on each line."""
    from wenzi.analysis.trees import Splitter
    from wenzi.analysis.trees.ends import FORMAT
    from wenzi.evaluate.estimates import outcomes

    check_training(output, estimate, FORMAT.file_kind, text or [])
    lines = list(filter(str.strip, text_of(text, encoding).each_line()))
    with needing("analysis"):
        if estimate:
            found = outcomes(lines, lambda known, unseen: Splitter.train(known, select).judge(unseen), estimate, folds)
            report("marks right", found, as_accuracy)
        if output:
            Splitter.train(lines, select).save(output)


@sentences.command("run")
def run_splitter(
    model: Trained,
    text: Annotated[list[Path] | None, typer.Argument(help="Running text. Else standard input.")] = None,
    encoding: Encoding = None,
) -> None:
    """Write each sentence of a text on a line of its own."""
    from wenzi.analysis.trees import Splitter

    splitter, held, size = Splitter.load(model), [], 0
    for source in [[path] for path in text or []] or [[]]:
        for _, lines in groupby(text_of(source, encoding).each_line(), lambda line: bool(line.strip())):
            held.append("\n".join(lines))
            if (size := size + len(held[-1])) > 1 << 20:
                write_lines(splitter.split("\n\n".join(held)))
                held, size = [], 0
    write_lines(splitter.split("\n\n".join(held)))


@sentences.command("show")
def show_splitter(model: Trained) -> None:
    """Print the tree."""
    from wenzi.analysis.trees import Splitter

    print(Splitter.load(model).tree)


@tree.command()
def train(
    table: Table,
    target: Annotated[str, typer.Option(metavar="COLUMN", help="What to predict from the other columns.")],
    output: Model = None,
    regression: Annotated[
        bool | None,
        typer.Option(
            "--regression/--classes", help=f"By default, over {_MOST_CLASSES} different numbers mean regression."
        ),
    ] = None,
    categories: Annotated[str, typer.Option(metavar="COLUMN,...", help="These hold no quantities.")] = "",
    select: Select = True,
    estimate: Estimate = None,
    folds: Folds = 10,
    encoding: Encoding = None,
) -> None:
    """Grow a tree, and prune it by cross-validation."""
    import numpy as np

    from wenzi.analysis.trees import Tree, grow, read_features
    from wenzi.analysis.trees.table import MISSING
    from wenzi.analysis.trees.tree import FORMAT
    from wenzi.evaluate.estimates import outcomes

    check_training(output, estimate, FORMAT.file_kind, [table])
    texts = [*listed("--categories", categories, str), *[target] * (regression is False)]
    columns = read_features(table, texts, [target] if regression else [], encoding)
    if target not in columns:
        target = next((name for name in columns if name.casefold() == target.casefold()), target)
    if target not in columns:
        raise WenziError(f"{table}: has no column {target!r}; choose from {', '.join(columns)}")
    targets = columns.pop(target)
    is_quantity = regression or (targets.dtype == float and len(np.unique(targets)) > _MOST_CLASSES)
    written = read_features(table, [*columns, target], encoding=encoding)[target]
    given = [row for row, text in enumerate(written) if text.lower() not in MISSING]
    if not is_quantity:  # equal numbers are one class, under its first spelling
        spellings: dict[object, str] = {}
        targets = np.array([spellings.setdefault(value, text) for value, text in zip(targets, written, strict=True)])

    def grown(rows: list[int]) -> Tree:
        return grow({name: column[rows] for name, column in columns.items()}, targets[rows], is_quantity, select)

    def trial(known: list[int], unseen: list[int]) -> list[tuple[float, float]]:
        found = np.array(grown(known).predict({name: column[unseen] for name, column in columns.items()}))
        return [(error, 1) for error in ((found - targets[unseen]) ** 2 if is_quantity else found != targets[unseen])]

    with needing("analysis"):
        if estimate and is_quantity:
            report(
                "root mean square error", outcomes(given, trial, estimate, folds, True), lambda mean: f"{mean**0.5:.4g}"
            )
        elif estimate:
            report("rows right", outcomes(given, trial, estimate, folds, True), as_accuracy)
        if output:
            grown(given).save(output)


@tree.command()
def run(model: Trained, table: Table, encoding: Encoding = None) -> None:
    """Write the answer for each row."""
    from wenzi.analysis.trees import Tree, read_features

    loaded = Tree.load(model)
    texts, numbers = ({name for name, value in loaded.measures if (value is None) == kind} for kind in (False, True))
    write_lines(map(str, loaded.predict(read_features(table, texts, numbers, encoding))))


@tree.command()
def show(model: Trained) -> None:
    """Print the tree."""
    from wenzi.analysis.trees import Tree

    print(Tree.load(model))
