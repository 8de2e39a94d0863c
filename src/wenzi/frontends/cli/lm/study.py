"""The `wenzi lm` commands that study a text."""

import json
import math
import sys
from pathlib import Path
from typing import Annotated

import typer

from wenzi.core.errors import WenziError, needing
from wenzi.core.limits import ESTIMATES, SMOOTHERS
from wenzi.frontends.cli.estimating import Folds, report
from wenzi.frontends.cli.lm.options import Characters, Order, Texts, listed, text_of
from wenzi.frontends.cli.options import AsJson, Encoding


def compare(
    test: Annotated[Path, typer.Option(metavar="FILE", help="The text to measure on.")],
    text: Texts = None,
    order: Order = 3,
    smoothing: Annotated[
        str, typer.Option(metavar="NAME,...", help="The smoothers; else all that have a perplexity.")
    ] = "",
    sizes: Annotated[int, typer.Option(min=1, max=16, help="How many sizes, each four times the last.")] = 4,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw it, as .png, .svg or .pdf.")] = None,
    characters: Characters = False,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Set smoothers side by side: perplexity against the amount of training text."""
    from wenzi.lm import compare, training
    from wenzi.text.outputs import check_output

    if plot and plot.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise WenziError(f"{plot}: cannot draw that kind of file; end the name in .png, .svg or .pdf")
    if plot:
        with needing("lm"):
            import matplotlib  # noqa: F401
        check_output(plot, compare.PLOT, [test, *(text or [])])
    names = listed("--smoothing", smoothing, str) or [name for name in SMOOTHERS if name != "stupid"]
    settings = training.Settings(order=order, characters=characters)
    found = compare.compare(text_of(text, encoding), text_of([test], encoding), names, sizes, settings)
    if as_json:
        rows = {name: [each if each < math.inf else None for each in row] for name, row in found.perplexities.items()}
        print(json.dumps({"words": found.sizes, "perplexities": rows}))
    else:
        print(f"{'training words':<20}", *(f"{size:>12,}" for size in found.sizes))
        for name, row in sorted(found.perplexities.items(), key=lambda item: item[1][-1]):
            print(f"{name:<20}", *(f"{each:>12,.1f}" for each in row))
    if plot:
        compare.plot(found, plot)


def estimate(
    text: Texts = None,
    method: Annotated[str, typer.Option(help=f"One of: {', '.join(ESTIMATES)}.")] = "rotation",
    folds: Folds = 10,
    order: Order = 3,
    smoothing: Annotated[str, typer.Option(metavar="NAME", help="As for `train`.")] = "modified-kneser-ney",
    characters: Characters = False,
    encoding: Encoding = None,
) -> None:
    """Estimate a model's perplexity from one text, by training on some of it and testing on the rest."""
    from wenzi.evaluate.estimates import outcomes
    from wenzi.lm import train

    def trial(known: list[str], unseen: list[str]) -> list[tuple[float, float]]:
        model = train(known, order=order, smoothing=smoothing, characters=characters)
        sizes = [
            sum(word not in ("<s>", "</s>") for word in model.vocabulary.cut(line.encode())) + 1 for line in unseen
        ]
        return list(zip((-model.score_many(unseen)).tolist(), sizes, strict=True))

    if smoothing == "stupid":
        raise WenziError("stupid back-off gives scores, which have no perplexity; choose another smoothing")
    lines = list(filter(str.strip, text_of(text, encoding).each_line()))
    report("perplexity", outcomes(lines, trial, method, folds), lambda mean: f"{10**mean:.1f}")


def filter_lines(
    seed: Annotated[Path, typer.Option(metavar="FILE", help="Text of the kind that is wanted.")],
    text: Texts = None,
    keep: Annotated[float, typer.Option(help="The share of the lines to keep.")] = 0.1,
    order: Order = 2,
    characters: Characters = False,
    encoding: Encoding = None,
) -> None:
    """Write the lines of a text that are most like a seed text."""
    from wenzi.lm import domain, training

    settings = training.Settings(order=order, characters=characters)
    sys.stdout.buffer.writelines(domain.filter_text(text_of(text, encoding), text_of([seed], encoding), keep, settings))
    sys.stdout.buffer.flush()
