"""Options that several `wenzi lm` commands share."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wenzi.core.errors import WenziError
from wenzi.frontends.cli.options import without_strays

if TYPE_CHECKING:
    from wenzi.lm.corpus import Text


Texts = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[FILE]...",
        help="Files of text, which may be compressed. Else standard input.",
        callback=without_strays,
    ),
]
ModelFile = Annotated[Path, typer.Argument(help="A binary or an ARPA file.")]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="ARPA if it ends in .arpa, else binary.")]
Bits = Annotated[int, typer.Option(help="Quantise a binary model's values to 2 to 16 bits; 32 keeps them exact.")]
Order = Annotated[int, typer.Option(help="The longest n-gram.")]
Characters = Annotated[bool, typer.Option("--characters", help="Make each character a word.")]
HeldOut = Annotated[Path | None, typer.Option(metavar="FILE", help="Text to fit weights or discounts on.")]


def text_of(files: list[Path] | None, encoding: str | None, lang: str = "") -> Text:
    from wenzi.lm.corpus import Text
    from wenzi.text.files import STDIN

    return Text(tuple(files or [STDIN]), encoding=encoding, lang=lang)


def size_of(text: str) -> float:
    """In bytes."""
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?([MGT])B?", text.upper())
    if not found:
        raise WenziError(f"--memory cannot be {text!r}; give a number and M, G or T, such as 800M")
    return float(found[1]) * {"M": 1e6, "G": 1e9, "T": 1e12}[found[2]]


def listed[Value](option: str, text: str, kind: Callable[[str], Value]) -> list[Value]:
    try:
        return [kind(part.strip()) for part in text.split(",")] if text else []
    except ValueError:
        raise WenziError(f"{option} cannot be {text!r}; give numbers with commas between them") from None
