"""The `wenzi lm` commands that write a model."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wenzi.core.errors import WenziError
from wenzi.core.limits import SMOOTHERS
from wenzi.frontends.cli.lm.options import (
    Bits,
    Characters,
    HeldOut,
    ModelFile,
    Order,
    Output,
    Texts,
    listed,
    size_of,
    text_of,
)
from wenzi.frontends.cli.options import Encoding

if TYPE_CHECKING:
    from wenzi.lm.ngrams import BackoffModel


def train(
    output: Output,
    text: Texts = None,
    order: Order = 3,
    smoothing: Annotated[str, typer.Option(help=f"One of: {', '.join(SMOOTHERS)}.")] = "modified-kneser-ney",
    constant: Annotated[float | None, typer.Option(help="The smoother's delta, floor, discount or factor.")] = None,
    held_out: HeldOut = None,
    fit: Annotated[str, typer.Option(help="How interpolation weights are fitted: em or powell.")] = "em",
    cutoffs: Annotated[str, typer.Option(metavar="K,...", help="Drop bigrams, trigrams... seen at most K times.")] = "",
    vocabulary: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Spaced words; all others become <unk>.")
    ] = None,
    closed: Annotated[bool, typer.Option("--closed", help="Give <unk> no probability.")] = False,
    characters: Characters = False,
    bits: Bits = 32,
    encoding: Encoding = None,
    memory: Annotated[str, typer.Option(metavar="SIZE", help="Work in parts, on disk, within this: 800M, 4G.")] = "",
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work in parts, on a Dask cluster.")] = None,
) -> None:
    """Train a model on spaced text."""
    from wenzi.lm import formats, training

    formats.check_output(output, bits, [*(text or []), held_out, vocabulary])
    words = training.read_words(text_of([vocabulary], encoding), characters) if vocabulary else None
    settings = training.Settings(
        order=order,
        characters=characters,
        smoothing=smoothing,
        constant=constant,
        fit=fit,
        held_out=text_of([held_out], encoding) if held_out else None,
        cutoffs=tuple(listed("--cutoffs", cutoffs, int)),
        words=words,
        closed=closed,
    )
    if not (memory or scheduler):
        _save(training.train(text_of(text, encoding), settings), output, bits)
    else:
        from wenzi.lm.scale.training import train_in_parts

        cap = size_of(memory or "4G")
        _report(output, train_in_parts(text_of(text, encoding), settings, output, bits, cap, scheduler))


def prune(
    model: ModelFile,
    output: Output,
    threshold: Annotated[
        float | None, typer.Option(help="Drop n-grams worth a smaller share of the perplexity.")
    ] = None,
    size: Annotated[int | None, typer.Option(help="Keep at most this many n-grams.")] = None,
    bits: Bits = 32,
    encoding: Encoding = None,
) -> None:
    """Make a model smaller by Stolcke's entropy pruning."""
    from wenzi.lm import formats, pruning

    formats.check_output(output, bits, [model])
    _save(pruning.shrink(formats.load_ngrams(model, encoding), threshold, size), output, bits)


def mix(
    models: Annotated[list[Path], typer.Argument(help="Binary or ARPA files.")],
    output: Output,
    held_out: HeldOut = None,
    weights: Annotated[str, typer.Option(metavar="W,...", help="A weight for each model.")] = "",
    bits: Bits = 32,
    encoding: Encoding = None,
) -> None:
    """Merge a linear mixture of models, with weights that are given or fitted by EM."""
    from wenzi.lm import corpus, formats, mixing

    formats.check_output(output, bits, [*models, held_out])
    chosen = listed("--weights", weights, float)
    if bool(chosen) == bool(held_out):
        raise WenziError("give either --weights, or --held-out text to fit them on")
    mixture = mixing.Mixture([formats.load_ngrams(model, encoding) for model in models])
    if held_out:
        chosen = mixture.fit(corpus.read_known(text_of([held_out], encoding), mixture.vocabulary)).tolist()
        print(f"wenzi: the weights are {','.join(f'{weight:.4f}' for weight in chosen)}", file=sys.stderr)
    _save(mixture.merge(chosen), output, bits)


def adapt(model: ModelFile, output: Output, text: Texts = None, bits: Bits = 32, encoding: Encoding = None) -> None:
    """Adapt a model to the domain of some text."""
    from wenzi.lm import corpus, domain, formats

    formats.check_output(output, bits, [model, *(text or [])])
    general = formats.load_ngrams(model, encoding)
    adapted = domain.adapt(general, *corpus.read_open(text_of(text, encoding), general.vocabulary.characters))
    print(f"wenzi: the domain's weight is {adapted.weight:.2f}", file=sys.stderr)
    _save(adapted.model, output, bits)


def convert(model: ModelFile, output: Output, bits: Bits = 32, encoding: Encoding = None) -> None:
    """Write a model in another format."""
    from wenzi.lm import formats

    formats.check_output(output, bits, [model])
    _save(formats.load_ngrams(model, encoding), output, bits)


def _save(model: BackoffModel, output: Path, bits: int) -> None:
    from wenzi.lm import formats

    formats.save(model, output, bits)
    _report(output, model.sizes)


def _report(output: Path, sizes: list[int]) -> None:
    counts = ", ".join(f"{size:,} {order}-grams" for order, size in enumerate(sizes, 1))
    print(f"wenzi: {output} holds {counts}", file=sys.stderr)
