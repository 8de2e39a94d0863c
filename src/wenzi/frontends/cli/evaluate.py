"""`wenzi eval`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wenzi.frontends.cli.options import AsJson, Lang, Layout, ModelFolder, Script
from wenzi.limits import MAX_CANDIDATES, check_language

if TYPE_CHECKING:
    from wenzi.evaluate.rates import Report


def evaluate(
    sets: Annotated[list[Path], typer.Argument(metavar="SET...", help="Lines of keys, a tab and the right text.")],
    lang: Lang = "zh",
    n: Annotated[int, typer.Option("-n", min=1, max=MAX_CANDIDATES, help="Candidates that the oracle sees.")] = 10,
    context: Annotated[bool, typer.Option("--context", help="Give the engine the third column as context.")] = False,
    layout: Layout = None,
    script: Script = None,
    mine: Annotated[bool, typer.Option("--mine", help="Use your words and settings, as `convert` does.")] = False,
    model: ModelFolder = None,
    as_json: AsJson = False,
) -> None:
    """Measure the character error rate (CER) on evaluation sets."""
    from wenzi import Engine
    from wenzi.evaluate.rates import judge, summarise
    from wenzi.evaluate.sets import read_set
    from wenzi.user.store import user_folder

    loaded, outcomes = [read_set(path, check_language(lang)) for path in sets], []
    engine = Engine(lang, model, user_dir=user_folder() if mine else None, layout=layout, script=script)
    for items in loaded:
        ranked = engine.rank_many([(item.keys, item.context if context else "") for item in items], n)
        texts = ([candidate.text for candidate in candidates] for candidates in ranked)
        outcomes.append(list(map(judge, texts, (item.references for item in items))))
    reports, mean = summarise(outcomes)
    rows = list(zip(map(str, sets), reports, strict=True))
    if as_json:
        listed = [{"set": name, **report._asdict()} for name, report in rows]
        print(json.dumps({"n": n, "sets": listed, "mean": mean._asdict()}, ensure_ascii=False))
    else:
        _print_table([*rows, ("mean", mean)] if len(rows) > 1 else rows, n)


def _print_table(rows: "list[tuple[str, Report]]", n: int) -> None:
    print(f"{'lines':>7}  {'CER %':>6}  {'95% interval':>14}  {'exact %':>7}  {f'best of {n}':>12}  set")
    for name, (lines, cer, (low, high), exact, oracle) in rows:
        print(f"{lines:7}  {cer:6.2f}  {f'{low:.2f} to {high:.2f}':>14}  {exact:7.1f}  {oracle:12.2f}  {name}")
