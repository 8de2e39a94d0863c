"""`wenzi build`."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from wenzi.errors import WenziError
from wenzi.frontends.cli.options import Lang
from wenzi.limits import check_language

Item = TypeVar("Item")


def build(
    text: Annotated[
        list[Path], typer.Argument(help="Text files, or folders of .txt and .md files; may be compressed.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to put the model in.")],
    lang: Lang = "zh",
    recipe: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Size, weights and other settings, in TOML.")
    ] = None,
    words: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="A list of words with their pinyin.")] = None,
) -> None:
    """Make a conversion model from raw text.

    If it is interrupted, run it again and it carries on.
    """
    check_language(lang)
    try:
        from wenzi.build import pipeline
        from wenzi.build.recipe import Recipe, read_recipe
        from wenzi.text.files import find_texts

        files, skipped = find_texts(text)
        if skipped:
            print(f"wenzi: passing over {len(skipped)} that are not .txt or .md, such as {skipped[0]}", file=sys.stderr)
        settings = read_recipe(recipe) if recipe else Recipe()
        if unused := settings.unused_patterns(files):
            print(f"wenzi: {recipe} weighs files that are not here: {', '.join(unused)}", file=sys.stderr)
        model = pipeline.build(files, words or [], settings, output, _track)
    except ModuleNotFoundError as error:
        cure = 'run `pip install ".[build]"` in a copy of Wenzi'
        raise WenziError(f"building needs the `build` extra, as {error.name} is missing; {cure}") from None
    print(
        f"wenzi: {output} holds {model.sizes[0]:,} words and {sum(model.sizes[1:]):,} longer n-grams", file=sys.stderr
    )


def _track(items: Sequence[Item], description: str) -> Iterable[Item]:
    from rich.console import Console
    from rich.progress import track

    if not sys.stderr.isatty():
        print(f"wenzi: {description.lower()}", file=sys.stderr)
        return items
    return track(items, f"{description:<18}", console=Console(stderr=True))
