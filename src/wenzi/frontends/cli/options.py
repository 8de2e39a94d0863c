"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from wenzi.limits import LAYOUTS, SCRIPTS

Lang = Annotated[str, typer.Option(help="The language: zh or ja.")]
ModelFolder = Annotated[
    Path | None,
    typer.Option("--model", metavar="DIR", help="A folder from `wenzi build`, in place of the bundled model."),
]
Layout = Annotated[str | None, typer.Option(help=f"One of: {', '.join(LAYOUTS)}.")]
Script = Annotated[str | None, typer.Option(help=f"One of: {', '.join(SCRIPTS)}.")]
AsJson = Annotated[bool, typer.Option("--json", help="Write JSON.")]
