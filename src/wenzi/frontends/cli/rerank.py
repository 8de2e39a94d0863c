"""`wenzi rerank`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wenzi.core.errors import WenziError, needing
from wenzi.core.limits import MAX_CLUSTERS, RERANKING_MODELS, TRAINERS, check_language
from wenzi.frontends.cli.analysis.shared import group
from wenzi.frontends.cli.lm.options import listed
from wenzi.frontends.cli.options import Encoding, Lang, ModelFolder, RawText, texts_in

if TYPE_CHECKING:
    from wenzi.build.reranker.corpus import Corpus
    from wenzi.evaluate.reranking import Result

app = group("Train structured language models, and a reranker that weighs them.")
Models = Annotated[str, typer.Option(metavar="NAME,...", help=f"all, none, or of: {', '.join(RERANKING_MODELS)}.")]
Depth = Annotated[int, typer.Option("-n", min=2, max=200, help="Conversions of a line that are reordered.")]
Lists = Annotated[int, typer.Option(min=100, max=200_000, help="Clauses that the weights are learned from.")]
Analyses = Annotated[int, typer.Option(min=1, max=20, help="Parses that a dependency model sums over.")]
Classes = Annotated[int, typer.Option(min=2, max=MAX_CLUSTERS, help="Of words, for the cluster models.")]
Heads = Annotated[Path | None, typer.Option(metavar="FILE", help="Headwords, as `wenzi tag heads` lists them.")]


@app.command()
def train(
    text: RawText,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to put the model in.")],
    lang: Lang = "zh",
    models: Models = "combined,c-phtm,characters,cache",
    trainer: Annotated[str, typer.Option(help=f"One of: {', '.join(TRAINERS)}.")] = TRAINERS[0],
    alone: Annotated[bool, typer.Option("--alone", help="Keep only the words of that model, not its n-grams.")] = False,
    model: ModelFolder = None,
    folds: Annotated[int, typer.Option(min=2, max=20, help="Parts of the text. Each is held out in turn.")] = 4,
    lists: Lists = 20_000,
    n: Depth = 30,
    analyses: Analyses = 1,
    classes: Classes = 256,
    heads: Heads = None,
    encoding: Encoding = None,
) -> None:
    """Adapt the bundled model, or --model, to raw text, and give it a reranker."""
    from wenzi.models import bundle
    from wenzi.text.files import find_texts

    bundle.check_output(output, [*find_texts(text)[0], heads], model or bundle.BUNDLED / lang)
    with needing("analysis"):
        from wenzi.build.reranker import rotation
        from wenzi.rescore.structured.reranker import FIXED

        headwords = _read_heads(heads, encoding)
        plan = rotation.Plan(_named(models), trainer, not alone, folds, lists, n, analyses, classes, headwords)
        corpus = _read(text, lang, model, encoding)
        made, reranker = rotation.train(corpus, plan, _tell)
    bundle.save(output, lang, made)
    weights = zip([*FIXED, *reranker.models], reranker.weights.dense, strict=True)
    dense = ", ".join(f"{name} {weight:.2f}" for name, weight in weights)
    _tell(f"{output} weighs {dense}, and {len(reranker.weights.ngrams):,} n-grams")


@app.command()
def compare(
    text: RawText,
    test: Annotated[list[Path] | None, typer.Option(metavar="SET", help="For the models. Repeatable.")] = None,
    domain: Annotated[list[Path] | None, typer.Option(metavar="TEXT", help="For the trainers. Repeatable.")] = None,
    lang: Lang = "zh",
    models: Models = "all",
    model: ModelFolder = None,
    lists: Lists = 20_000,
    n: Depth = 100,
    analyses: Analyses = 1,
    classes: Classes = 256,
    heads: Heads = None,
    encoding: Encoding = None,
) -> None:
    """Set the models side by side, and the trainers. The baseline is a trigram of the text."""
    if not (test or domain):
        raise WenziError("give --test to compare the models, --domain to compare the trainers, or both")
    with needing("analysis"):
        from wenzi.build.reranker.rotation import Plan
        from wenzi.evaluate.reranking import compare_models, compare_trainers
        from wenzi.evaluate.sets import read_set

        headwords = _read_heads(heads, encoding)
        plan = Plan(_named(models), lists=lists, n=n, analyses=analyses, classes=classes, heads=headwords)
        sets = [read_set(path, check_language(lang), encoding) for path in test or []]
        other = domain and _read(domain, lang, model, encoding)
        corpus, heading = _read(text, lang, model, encoding), f"{'CER %':>6}  {'reduction %, 95% interval':>26}"
        if sets:
            rows = list(compare_models(corpus, sets, plan, _tell))
            print(f"{'in place of the trigram':>34}  {'beside it':>34}\n{heading}  {heading}  model")
            for name, alone, beside in rows:
                print(f"{_written(alone):34}  {_written(beside):34}  {name}", flush=True)
        if other:
            trained = list(compare_trainers(corpus, other, plan, _tell))
            print("\n" * bool(sets) + f"{heading}  {'features':>9}  {'seconds':>7}  {'iterations':>10}  trainer")
            for name, result, features, seconds, iterations in trained:
                print(f"{_written(result)}  {features:9,}  {seconds:7.1f}  {iterations:10,}  {name}")


def _named(models: str) -> Sequence[str]:
    return {"all": RERANKING_MODELS, "none": ()}.get(models, tuple(dict.fromkeys(listed("--models", models, str))))


def _read(text: list[Path], lang: str, model: Path | None, encoding: str | None) -> Corpus:
    from wenzi.build.reranker.corpus import Corpus
    from wenzi.build.reranker.rotation import check_size

    corpus = Corpus.read(texts_in(text), check_language(lang), model, encoding)
    check_size(corpus, ", ".join(map(str, text)))
    return corpus


def _read_heads(path: Path | None, encoding: str | None) -> dict[str, bool]:
    from wenzi.analysis.tagging.heads import read_headwords

    return read_headwords(path, encoding) if path else {}


def _written(result: Result | None) -> str:
    if result is None:
        return ""
    value, low, high = result.reduction
    return f"{result.cer:6.2f}  {value:7.1f}  {f'{low:.1f} to {high:.1f}':>17}"


def _tell(message: str) -> None:
    print(f"wenzi: {message}", file=sys.stderr)
