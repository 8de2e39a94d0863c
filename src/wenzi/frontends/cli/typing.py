"""`wenzi type` and `wenzi fit`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from wenzi.core.errors import WenziError
from wenzi.frontends.cli.options import (
    Encoding,
    Lang,
    Layout,
    ModelFolder,
    Neural,
    NeuralModel,
    Script,
    neural_settings,
)


def type_here(
    lang: Lang = "zh",
    layout: Layout = None,
    script: Script = None,
    private: Annotated[bool, typer.Option("--private", help="Learn nothing.")] = False,
    model: ModelFolder = None,
    neural: Neural = False,
    neural_model: NeuralModel = None,
) -> None:
    """Type in this terminal. Ctrl+D ends, and writes the text to standard output."""
    if not (sys.stdin and sys.stdin.isatty()):
        raise WenziError("standard input is not a terminal; use `wenzi convert` for files and pipes")
    from prompt_toolkit.output import create_output

    from wenzi import Engine
    from wenzi.frontends.terminal import Terminal
    from wenzi.user.store import user_folder

    settings = {"private": private or None, **neural_settings(neural, neural_model)}
    engine = Engine(lang, model, user_dir=user_folder(), layout=layout, script=script, **settings)
    if text := Terminal(engine.session()).run(create_output(always_prefer_tty=True)):
        print(text)


def fit(
    sets: Annotated[list[Path], typer.Argument(metavar="SET...", help="Lines of keys, a tab and the text meant.")],
    lang: Lang = "zh",
    layout: Layout = None,
    model: ModelFolder = None,
    encoding: Encoding = None,
) -> None:
    """Fit the typing model to what someone typed, and write it as tables for settings.toml."""
    from wenzi import Engine
    from wenzi.channels.typing import fitting
    from wenzi.core.limits import MAX_COMPOSITION, check_language
    from wenzi.evaluate.sets import read_set

    pipeline = Engine(lang, model, layout=layout).pipeline
    items = [item for path in sets for item in read_set(path, check_language(lang), encoding)]
    aligned = (
        pipeline.channel.align(item.keys, pipeline.language.sounds_of(item.references[0], pipeline.stock))
        for item in items
        if len(item.keys) <= MAX_COMPOSITION
    )
    lines = list(filter(None, aligned))
    if not lines:
        raise WenziError(
            f"{sets[0]}: no line's keys spell its text; give clauses with no digits or letters, and --lang or --layout"
        )
    styles, logprobs = fitting.fit(pipeline.channel.styles, lines)
    gain = f"log10 P(keys | text) went from {logprobs[0] / len(lines):.3f} to {logprobs[-1] / len(lines):.3f} a line"
    print(f"wenzi: {len(lines):,} of {len(items):,} lines could be aligned; {gain}", file=sys.stderr)
    print("\n" + styles.toml(), end="")
