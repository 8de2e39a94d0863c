"""`wenzi build`."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from wenzi.core.errors import WenziError, needing
from wenzi.core.limits import check_language
from wenzi.frontends.cli.options import Encoding, Lang, ModelFolder, RawText, texts_in


def build(
    text: RawText,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to put the model in.")],
    lang: Lang = "zh",
    recipe: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Size, weights and other settings, in TOML.")
    ] = None,
    words: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Words with their pinyin or kana. Repeatable.")
    ] = None,
    adapt: Annotated[bool, typer.Option("--adapt", help="Start from the bundled model, or from --model.")] = False,
    model: ModelFolder = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Segment on a Dask cluster.")] = None,
    encoding: Encoding = None,
) -> None:
    """Make a conversion model from raw text.

    If it is interrupted, run it again and it carries on.
    """
    check_language(lang)
    if (adapt and (words or scheduler)) or (model and not adapt):
        raise WenziError("--model goes only with --adapt, and --words and --scheduler only without it")
    with needing("build"):
        from wenzi.build import pipeline
        from wenzi.build.job import Job
        from wenzi.build.recipe import Recipe, read_recipe
        from wenzi.core.parallel import connect, on_cluster
        from wenzi.models import bundle

        files = texts_in(text)
        base = model or bundle.BUNDLED / lang
        bundle.check_output(output, [*files, *(words or []), recipe], base if adapt else None)
        settings = read_recipe(recipe) if recipe else Recipe()
        if unused := settings.unused_patterns(files):
            print(f"wenzi: {recipe} weighs files that are not here: {', '.join(unused)}", file=sys.stderr)
        job = Job(files, words or [], settings, output, lang, _track, encoding=encoding)
        if adapt:
            made = pipeline.adapt(job, base)
        elif scheduler:
            with connect(scheduler) as client:
                made = pipeline.build(replace(job, spread=partial(on_cluster, client)))
        else:
            made = pipeline.build(job)
    print(f"wenzi: {output} holds {made.sizes[0]:,} words and {sum(made.sizes[1:]):,} longer n-grams", file=sys.stderr)


def _track[Item](items: Sequence[Item], description: str) -> Iterable[Item]:
    from rich.console import Console
    from rich.progress import track

    if not sys.stderr.isatty():
        print(f"wenzi: {description.lower()}", file=sys.stderr)
        return items
    return track(items, f"{description:<18}", console=Console(stderr=True))
