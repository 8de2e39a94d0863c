"""`wenzi speech`."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wenzi.core.errors import WenziError, at
from wenzi.frontends.cli.analysis.shared import Output, group
from wenzi.frontends.cli.options import (
    AsJson,
    Count,
    Encoding,
    ModelFolder,
    Neural,
    NeuralModel,
    Script,
    neural_settings,
)

if TYPE_CHECKING:
    from wenzi.channels.speech.files import Utterance

app = group("Turn the syllables that a speech recogniser heard into Chinese.", first_is_default=True)
Files = Annotated[
    list[Path],
    typer.Argument(
        metavar="FILE...",
        help="JSON, an HTK lattice (.slf, .lat) or CTC posteriors (.npy); - for JSON on standard input.",
    ),
]
Labels = Annotated[Path | None, typer.Option(metavar="FILE", help="The syllable of each column of the posteriors.")]
Tagger = Annotated[Path | None, typer.Option(metavar="MODEL", help="From `wenzi tag train`, for parts of speech.")]


@app.command()
def run(
    files: Files,
    n: Count = 1,
    weights: Annotated[Path | None, typer.Option(metavar="FILE", help="From `wenzi speech train`.")] = None,
    labels: Labels = None,
    script: Script = None,
    model: ModelFolder = None,
    tagger: Tagger = None,
    neural: Neural = False,
    neural_model: NeuralModel = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Write a line for each utterance, with tabs between its candidates. It uses your words and settings."""
    from wenzi.speech import Typewriter, Weights
    from wenzi.user.store import user_folder

    settings = neural_settings(neural, neural_model)
    typewriter = Typewriter(
        Weights.load(weights) if weights else None, model, tagger, script, user_folder(), **settings
    )
    for place, (heard, context, _) in _read(files, labels, encoding):
        with at(place):
            found = typewriter.transcribe(heard, n, context)
        described = {"candidates": [each._asdict() | {"terms": each.terms._asdict()} for each in found]}
        print(
            json.dumps(described, ensure_ascii=False) if as_json else "\t".join(each.text for each in found), flush=True
        )


@app.command()
def train(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="JSON utterances, each with its text.")],
    output: Output,
    labels: Labels = None,
    script: Script = None,
    model: ModelFolder = None,
    tagger: Tagger = None,
    encoding: Encoding = None,
) -> None:
    """Learn the weights that suit a recogniser, from JSON utterances that each have a "text"."""
    from wenzi import speech
    from wenzi.speech.typewriter import WEIGHTS
    from wenzi.text.outputs import check_output

    check_output(output, WEIGHTS, [*files, labels, tagger])
    typewriter, examples = speech.Typewriter(None, model, tagger, script), []
    for place, utterance in _read(files, labels, encoding):
        with at(place):
            if not utterance.text:
                raise WenziError('has no "text"; give what was said')
            typewriter.transcribe(utterance.heard)
        examples.append(utterance)
    (weights := speech.train(typewriter, examples)).save(output)
    print("wenzi:", ", ".join(f"{name} {weight:.2f}" for name, weight in weights._asdict().items()), file=sys.stderr)


def _read(files: list[Path], labels: Path | None, encoding: str | None) -> Iterator[tuple[str, Utterance]]:
    from wenzi.channels.speech.files import read_labels, read_utterances

    names = read_labels(labels, encoding) if labels else ()
    return (each for path in files for each in read_utterances(path, names, encoding))
