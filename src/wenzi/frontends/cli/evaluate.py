"""`wenzi eval`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wenzi.core.errors import WenziError
from wenzi.core.limits import MAX_CANDIDATES, check_language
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
    from wenzi.evaluate.rates import Outcome, Report

_BUNDLED = Path("bundled")


def evaluate(
    sets: Annotated[
        list[Path],
        typer.Argument(metavar="SET...", help="Lines of keys, a tab and the right text. With --typing, any prose."),
    ],
    typing: Annotated[
        bool, typer.Option("--typing", help="Type running text a word or two at a time, and count the misses.")
    ] = False,
    lang: Lang = "zh",
    n: Annotated[int, typer.Option("-n", min=1, max=MAX_CANDIDATES, help="Candidates that the oracle sees.")] = 10,
    context: Annotated[bool, typer.Option("--context", help="Give the engine the third column as context.")] = False,
    layout: Layout = None,
    script: Script = None,
    mine: Annotated[bool, typer.Option("--mine", help="Use your words and settings, as `convert` does.")] = False,
    model: ModelFolder = None,
    neural: Neural = False,
    neural_model: NeuralModel = None,
    against: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="For a paired test: a model, `bundled`, or another engine's lines."),
    ] = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Measure the character error rate (CER) on evaluation sets, or the misses in typing a text."""
    if typing:
        if context or layout or mine or against:
            raise WenziError("--typing does not go with --context, --layout, --mine or --against")
        settings = {"script": script, **neural_settings(neural, neural_model)}
        _evaluate_typing(sets, check_language(lang), model, settings, encoding, as_json)
        return

    from wenzi import Engine
    from wenzi.evaluate.rates import judge, summarise
    from wenzi.evaluate.sets import read_answers, read_set
    from wenzi.user.store import user_folder

    expected = expected_language(check_language(lang), script)
    loaded = [read_set(path, expected, encoding) for path in sets]
    lines = [(item.keys, item.context if context else "") for items in loaded for item in items]

    def convert(folder: Path | None, **more: Any) -> Iterator[list[str]]:
        engine = Engine(lang, folder, user_dir=user_folder() if mine else None, layout=layout, script=script, **more)
        return ([candidate.text for candidate in candidates] for candidates in engine.rank_many(lines, n))

    def judged(answers: Iterator[list[str]]) -> list[list[Outcome]]:
        return [[judge(next(answers), item.references) for item in items] for items in loaded]

    def rivals(against: Path) -> Iterator[list[str]]:
        if against == _BUNDLED and not against.exists():
            return convert(None)
        return convert(against) if against.is_dir() else read_answers(against, len(lines), expected, encoding)

    theirs = against and judged(rivals(against))
    reports, mean = summarise(ours := judged(convert(model, **neural_settings(neural, neural_model))))
    rows = list(zip(map(str, sets), reports, strict=True))
    result = {"n": n, "sets": [{"set": name, **report._asdict()} for name, report in rows], "mean": mean._asdict()}
    if theirs:
        each = [_difference([own], [other]) for own, other in zip(ours, theirs, strict=True)]
        result["against"] = whole = {**_difference(ours, theirs), "sets": each}
    if as_json:
        print(json.dumps(result, ensure_ascii=False))
        return
    _print_table([*rows, ("mean", mean)] if len(rows) > 1 else rows, n)
    if theirs:
        for path, found in zip(sets, each, strict=True) if len(sets) > 1 else []:
            print(f"On {path}, {against} has {_verdict(found)}")
        print(f"{against} has {_verdict(whole)}")


def _difference(ours: list[list[Outcome]], theirs: list[list[Outcome]]) -> dict[str, Any]:
    """A paired test, on the mean of some sets."""
    from wenzi.evaluate.intervals import paired
    from wenzi.evaluate.rates import summarise

    rate, p = paired(*zip(ours, theirs, strict=True))
    gap, low, high = (100 * figure for figure in rate)
    return {"cer": summarise(theirs)[1].cer, "difference": gap, "interval": (low, high), "p": p}


def _verdict(found: dict[str, Any]) -> str:
    cer, gap, (low, high), p = (found[name] for name in ("cer", "difference", "interval", "p"))
    return f"a CER of {cer:.2f}. Difference: {gap:+.2f} ({low:+.2f} to {high:+.2f}), p = {p:.3g}"


def _evaluate_typing(
    paths: list[Path], lang: str, model: Path | None, settings: dict[str, Any], encoding: str | None, as_json: bool
) -> None:
    """Each file is typed by a new user. What that user learns is kept in a private folder, and then removed."""
    from statistics import fmean
    from tempfile import gettempdir

    from wenzi import Engine
    from wenzi.analysis.segmenting.segmenter import Segmenter
    from wenzi.evaluate.bursts import BurstReader
    from wenzi.evaluate.typist import missed
    from wenzi.text.outputs import scratch_folder

    plain = Engine(lang, model, **settings)
    reader = BurstReader(Segmenter.load(lang, model), plain.pipeline.stock, plain.session().picks_are_phrases)
    texts = [reader.read(path, encoding, expected_language(lang, settings["script"])) for path in paths]
    rows: list[dict[str, Any]] = []
    for path, bursts in zip(paths, texts, strict=True):
        with scratch_folder(Path(gettempdir())) as folder:
            learner = Engine(lang, model, user_dir=folder, **settings)
            learning = fmean(missed(learner.session(), bursts))
            learner.pipeline.memory.close()
        not_learning = fmean(missed(plain.session(), bursts))
        rows.append(
            {"set": str(path), "bursts": len(bursts), "missed": 100 * learning, "unlearned": 100 * not_learning}
        )
    mean = {name: fmean(row[name] for row in rows) for name in ("missed", "unlearned")}
    mean["bursts"] = sum(map(len, texts))
    if as_json:
        print(json.dumps({"sets": rows, "mean": mean}, ensure_ascii=False))
        return
    print(f"{'bursts':>7}  {'missed %':>8}  {'learning nothing':>16}  text")
    for row in [*rows, {"set": "mean", **mean}] if len(rows) > 1 else rows:
        print(f"{row['bursts']:7}  {row['missed']:8.2f}  {row['unlearned']:16.2f}  {row['set']}")


def _print_table(rows: list[tuple[str, Report]], n: int) -> None:
    print(f"{'lines':>7}  {'CER %':>6}  {'95% interval':>14}  {'exact %':>7}  {f'best of {n}':>12}  set")
    for name, (lines, cer, (low, high), exact, oracle) in rows:
        print(f"{lines:7}  {cer:6.2f}  {f'{low:.2f} to {high:.2f}':>14}  {exact:7.1f}  {oracle:12.2f}  {name}")
