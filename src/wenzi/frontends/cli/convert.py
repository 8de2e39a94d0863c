"""`wenzi convert`."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from wenzi.core.errors import WenziError
from wenzi.core.limits import MAX_CANDIDATES, check_keys
from wenzi.frontends.cli.options import (
    AsJson,
    Encoding,
    Lang,
    Layout,
    ModelFolder,
    Neural,
    NeuralModel,
    Script,
    expected_language,
    neural_settings,
)

if TYPE_CHECKING:
    from wenzi import Candidate


def convert(
    keys: Annotated[
        list[str] | None, typer.Argument(help="Pinyin, kana or romaji. Each argument gives one line.")
    ] = None,
    lang: Lang = "zh",
    n: Annotated[int, typer.Option("-n", min=1, max=MAX_CANDIDATES, help="Candidates a line, between tabs.")] = 1,
    layout: Layout = None,
    script: Script = None,
    model: ModelFolder = None,
    neural: Neural = False,
    neural_model: NeuralModel = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Convert pinyin to Chinese, or kana to Japanese.

    Without KEYS, converts each line of standard input. A tab and the text that came before may follow a line's keys.
    It uses your words and settings, and never learns.
    """
    from wenzi import Engine
    from wenzi.user.store import user_folder

    engine = Engine(
        lang, model, user_dir=user_folder(), layout=layout, script=script, **neural_settings(neural, neural_model)
    )
    show = _json if as_json else _plain
    from_stdin = _from_stdin(encoding, expected_language(lang, engine.settings.script))
    for lines in [[(typed, "") for typed in keys]] if keys else from_stdin:
        ranked = zip(lines, engine.rank_many(lines, n), strict=True)
        sys.stdout.write("".join([show(typed, candidates) + "\n" for (typed, _), candidates in ranked]))
        sys.stdout.flush()


def _from_stdin(encoding: str | None, lang: str) -> Iterator[list[tuple[str, str]]]:
    """Lines in blocks, as they arrive, so that a program may wait for each answer."""
    from wenzi.text.files import STDIN, read_blocks, split_lines

    number = 0
    for block in read_blocks(STDIN, encoding, lang):
        lines = []
        for line in split_lines(block.decode()):
            number += 1
            typed, _, context = line.partition("\t")
            try:
                lines.append((check_keys(typed.strip()), context))
            except WenziError as error:
                yield lines
                raise WenziError(f"standard input, line {number}: {error}") from None
        yield lines


def _plain(typed: str, candidates: list[Candidate]) -> str:
    return "\t".join([candidate.text for candidate in candidates])


def _json(typed: str, candidates: list[Candidate]) -> str:
    return json.dumps({"input": typed, "candidates": [each.as_json() for each in candidates]}, ensure_ascii=False)
