"""`wenzi translate`."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wenzi.core.errors import at, needing
from wenzi.frontends.cli.analysis.shared import group, write_lines
from wenzi.frontends.cli.lm.options import text_of
from wenzi.frontends.cli.options import AsJson, Count, Encoding, Script

if TYPE_CHECKING:
    from wenzi.translate import Translation

app = group("Translate English into Chinese.", first_is_default=True)


@app.command()
def run(
    text: Annotated[
        list[str] | None, typer.Argument(metavar="[SENTENCE]...", help="Each gives a line. Else standard input.")
    ] = None,
    n: Count = 1,
    script: Script = None,
    model: Annotated[Path | None, typer.Option(metavar="DIR", help="A folder from `wenzi translate train`.")] = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """An English line in, a Chinese line out, with tabs between its candidates."""
    from wenzi.translate import Translator

    translator = Translator(model, script or "simplified")
    for number, line in enumerate(text or text_of(None, encoding).each_line(), 1):
        with at(f"line {number}"):
            found = translator.rank(line, n)
        write_lines([_json(found) if as_json else "\t".join([each.text for each in found])])


@app.command()
def train(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Lines of English, a tab and Chinese.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to put the model in.")],
    encoding: Encoding = None,
) -> None:
    """Align the words, learn the rules and tune their weights."""
    with needing("build,analysis"):
        from wenzi.translate.training.pairs import read_pairs
        from wenzi.translate.training.pipeline import OUTPUTS, train_model
    from wenzi.text.outputs import check_output_folder

    check_output_folder(output, OUTPUTS, files)
    train_model(read_pairs(files, encoding), output, lambda step: print(f"wenzi: {step}", file=sys.stderr))


def _json(found: list[Translation]) -> str:
    candidates = [
        {"text": text, "scores": scores._asdict(), "trees": [list(map(str, pair)) for pair in trees]}
        for text, scores, trees in found
    ]
    return json.dumps({"candidates": candidates}, ensure_ascii=False)
