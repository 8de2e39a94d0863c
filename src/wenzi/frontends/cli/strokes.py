"""`wenzi strokes`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from wenzi.core.errors import WenziError, at
from wenzi.frontends.cli.options import (
    AsJson,
    Count,
    Encoding,
    Lang,
    ModelFolder,
    Neural,
    NeuralModel,
    Script,
    expected_language,
    neural_settings,
)


def strokes(
    file: Annotated[Path, typer.Argument(metavar="FILE.jsonl", help="A trace on each line; - for standard input.")],
    lang: Lang = "zh",
    n: Count = 10,
    script: Script = None,
    model: ModelFolder = None,
    neural: Neural = False,
    neural_model: NeuralModel = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Recognise drawn characters, with your words and settings.

    A line is {"strokes": [[[x, y], ...], ...]}, at any scale and with y down. "row" may list the strokes of several
    characters in its place, and "context" may give the text before them.
    """
    from wenzi import Engine
    from wenzi.text.records import read_records, text_field
    from wenzi.user.store import user_folder

    engine = Engine(lang, model, user_dir=user_folder(), script=script, **neural_settings(neural, neural_model))
    for place, record in read_records(file, encoding, expected_language(lang, script)):
        with at(place):
            if ("strokes" in record) == ("row" in record):
                raise WenziError('expected either "strokes" or "row"; give one of them')
            found = engine.recognise_row(record.get("row", [record.get("strokes")]), n, text_field(record, "context"))
        described = {"candidates": [{"text": each.text, "score": round(each.score, 4)} for each in found]}
        print(
            json.dumps(described, ensure_ascii=False) if as_json else " ".join(each.text for each in found), flush=True
        )
