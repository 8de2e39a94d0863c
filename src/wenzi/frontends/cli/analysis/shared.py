"""What these commands share."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from wenzi.core.errors import WenziError
from wenzi.frontends.cli.lm.options import text_of

if TYPE_CHECKING:
    from wenzi.text.outputs import FileKind

Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")]
Model = Annotated[Path | None, typer.Option("--output", "-o", metavar="MODEL", help="The file to write.")]
Least = Annotated[int, typer.Option(min=1, help="The fewest occurrences that count.")]


class _Group(TyperGroup):
    def parse_args(self, context: Any, arguments: list[str]) -> list[str]:
        is_named = bool(arguments) and arguments[0] in (*self.commands, "--help")
        return super().parse_args(context, arguments if is_named else [next(iter(self.commands)), *arguments])


def group(about: str, first_is_default: bool = False) -> typer.Typer:
    if first_is_default:
        return typer.Typer(
            cls=_Group,
            rich_markup_mode=None,
            help=f"{about}\n\nThe first command is the default. Name it before --help to see its options.",
        )
    return typer.Typer(no_args_is_help=True, rich_markup_mode=None, help=about)


def check_training(output: Path | None, estimate: str | None, kind: FileKind, inputs: Iterable[Path | None]) -> None:
    from wenzi.text.outputs import check_output

    if not (output or estimate):
        raise WenziError("name a file for the model with -o, or measure it with --estimate")
    if output:
        check_output(output, kind, inputs)


def blocks_of_lines(text: list[Path] | None, encoding: str | None, lang: str = "") -> Iterator[list[str]]:
    """As soon as they arrive."""
    from wenzi.text.files import split_lines

    return (split_lines(block.tobytes().decode()) for block in text_of(text, encoding, lang).blocks())


def write_lines(lines: Iterable[str]) -> None:
    sys.stdout.write("".join([line + "\n" for line in lines]))
    sys.stdout.flush()
