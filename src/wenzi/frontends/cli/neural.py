"""`wenzi neural`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from wenzi.core.limits import LANGUAGES, check_language
from wenzi.frontends.cli.options import Lang

app = typer.Typer(no_args_is_help=True, help="Let a neural model order the candidates.", rich_markup_mode=None)


@app.command()
def on(
    lang: Lang = "zh",
    model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="A name on Hugging Face, or a folder, for all languages. An empty name restores the usual ones.",
        ),
    ] = None,
) -> None:
    """Download a language's model, and turn it on for every front end. After this, no network is needed."""
    from wenzi import Engine
    from wenzi.languages import check_settings
    from wenzi.user.settings import read_settings, save_setting
    from wenzi.user.store import user_folder

    folder = user_folder()
    settings = read_settings(folder, {}, check_settings)
    if model and Path(model).expanduser().is_dir():  # Front ends start in other folders.
        model = str(Path(model).expanduser().resolve())
    engine = Engine(check_language(lang), neural=True, neural_model=settings.neural_model if model is None else model)
    chosen = [each for each in LANGUAGES if each == lang or settings.is_neural(each)]
    if model is not None:
        save_setting(folder, "neural_model", model)
    save_setting(folder, "neural", True if len(chosen) == len(LANGUAGES) else chosen)
    language = engine.pipeline.language
    name = engine.settings.neural_model or language.neural_model.name
    print(f"wenzi: {name} is on for {language.name}; restart any input method or server", file=sys.stderr)


@app.command()
def off() -> None:
    """Turn it off for all languages. The downloaded files stay."""
    from wenzi.user.settings import save_setting
    from wenzi.user.store import user_folder

    save_setting(user_folder(), "neural", False)
    print("wenzi: the neural model is off; restart any input method or server", file=sys.stderr)
