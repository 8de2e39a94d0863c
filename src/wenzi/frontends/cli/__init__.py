"""The `wenzi` command. Each subcommand imports what it needs when it runs, so that help is instant."""

import gc
import io
import sys
from typing import Annotated

import typer

from wenzi.core.errors import WenziError
from wenzi.core.stopping import stopping_promptly
from wenzi.frontends.cli import ibus, lm, neural, rerank, rime, speech, translate, user_words
from wenzi.frontends.cli.analysis import cluster, collocations, meaning, parse, segment, tag, trees
from wenzi.frontends.cli.build import build
from wenzi.frontends.cli.convert import convert
from wenzi.frontends.cli.evaluate import evaluate
from wenzi.frontends.cli.serve import serve
from wenzi.frontends.cli.strokes import strokes
from wenzi.frontends.cli.typing import fit, type_here

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"max_content_width": 120},
)
app.command()(convert)
app.command("type")(type_here)
app.command()(strokes)
app.add_typer(speech.app, name="speech")
app.add_typer(translate.app, name="translate")
app.add_typer(ibus.app, name="ibus")
app.add_typer(rime.app, name="rime")
app.command()(serve)
app.add_typer(user_words.app, name="dict")
app.add_typer(neural.app, name="neural")
app.command()(fit)
app.command("eval")(evaluate)
app.command()(build)
app.add_typer(lm.app, name="lm")
app.add_typer(rerank.app, name="rerank")
app.add_typer(tag.app, name="tag")
app.add_typer(parse.app, name="parse")
app.add_typer(meaning.app, name="meaning")
app.add_typer(segment.app, name="segment")
app.add_typer(collocations.app, name="collocations")
app.add_typer(cluster.app, name="cluster")
app.add_typer(trees.sentences, name="sentences")
app.add_typer(trees.tree, name="tree")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("wenzi", version("wenzi"))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Turn keys, strokes and syllables into Chinese and Japanese, and train the models that do it."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    gc.set_threshold(100_000)  # commands make many objects and few cycles
    try:
        with stopping_promptly():
            app(prog_name="wenzi")
    except WenziError as error:
        sys.exit(f"wenzi: {error}")
    except OSError as error:
        sys.exit(f"wenzi: {error.filename}: {error.strerror}" if error.filename else f"wenzi: {error.strerror}")
    finally:
        gc.freeze()  # spares a last collection of all that Numba imported
