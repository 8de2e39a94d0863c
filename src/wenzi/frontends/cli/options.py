"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Lang = Annotated[str, typer.Option(help="The language: zh.")]
ModelFolder = Annotated[
    Path | None,
    typer.Option("--model", metavar="DIR", help="A folder from `wenzi build`, in place of the bundled model."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Write JSON.")]
