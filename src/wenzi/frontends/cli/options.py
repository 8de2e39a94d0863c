"""Options that several commands share."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from wenzi.core.errors import WenziError
from wenzi.core.limits import LANGUAGES, LAYOUTS, MAX_CANDIDATES, SCRIPTS

_OTHER_TEXTS = ("--test", "--held-out", "--domain", "--seed", "--words")


def without_strays(files: list[Path] | None) -> list[Path] | None:
    """In `text --test a b`, b would be trained on."""
    for option, _, after in zip(sys.argv, sys.argv[1:], sys.argv[2:], strict=False):
        if option in _OTHER_TEXTS and files and Path(after) in files and Path(after) != files[0]:
            raise WenziError(f"{after}: {option} takes one file; repeat it if --help allows, or put this with the text")
    return files


Lang = Annotated[str, typer.Option(help=f"The language: {', '.join(LANGUAGES)}.")]
ModelFolder = Annotated[
    Path | None,
    typer.Option("--model", metavar="DIR", help="A folder from `wenzi build`, in place of the bundled model."),
]
Layout = Annotated[str | None, typer.Option(help=f"One of: {', '.join(LAYOUTS)}.")]
Script = Annotated[str | None, typer.Option(help=f"One of: {', '.join(SCRIPTS)}.")]
Neural = Annotated[bool, typer.Option("--neural", help="Rescore with a neural model, which is downloaded once.")]
NeuralModel = Annotated[
    str | None, typer.Option(metavar="NAME", help="For --neural: a name on Hugging Face, or a folder.")
]
RawText = Annotated[
    list[Path],
    typer.Argument(help="Text files, or folders of .txt and .md files; may be compressed.", callback=without_strays),
]
Count = Annotated[int, typer.Option("-n", min=1, max=MAX_CANDIDATES, help="How many candidates to give.")]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The encoding of input that is not UTF-8. By default, it is detected."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Write JSON.")]


def neural_settings(neural: bool, name: str | None) -> dict[str, Any]:
    """A name turns it on."""
    return {"neural": neural or bool(name) or None, "neural_model": name}


def expected_language(lang: str, script: str | None) -> str:
    """What tells the encoding of a short text. People who write traditional Chinese save it in Big5."""
    from wenzi.languages import get_language

    if script in (None, "simplified"):
        return lang
    return get_language(lang).traditional_tag or lang


def texts_in(paths: list[Path]) -> list[Path]:
    from wenzi.text.files import find_texts

    files, skipped = find_texts(paths)
    if skipped:
        print(f"wenzi: passing over {len(skipped)} that are not .txt or .md, such as {skipped[0]}", file=sys.stderr)
    return files
