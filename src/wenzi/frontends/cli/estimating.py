"""The options and the report of commands that estimate a model's errors."""

from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from wenzi.core.limits import ESTIMATES

Estimate = Annotated[str | None, typer.Option(metavar="METHOD", help=f"Measure the errors by: {', '.join(ESTIMATES)}.")]
Folds = Annotated[int, typer.Option(min=2, help="For rotation. Holdout tests on the last of so many parts.")]


def report(name: str, outcomes: Sequence[tuple[float, float]], shown: Callable[[float], str]) -> None:
    from wenzi.evaluate.intervals import rate

    value, *ends = rate(outcomes)
    low, high = sorted(map(shown, ends), key=lambda text: float(text.rstrip("%")))
    print(f"{name}: {shown(value)}; 95% interval {low} to {high}; tested on {sum(size for _, size in outcomes):,.0f}")


def as_accuracy(error: float) -> str:
    return f"{1 - error:.2%}"
