"""The `wenzi lm` commands that ask a model something."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from wenzi.frontends.cli.lm.options import ModelFile, Texts, text_of
from wenzi.frontends.cli.options import AsJson, Encoding

Before = Annotated[str, typer.Argument(help="The start of a sentence.")]


def score(model: ModelFile, text: Texts = None, encoding: Encoding = None) -> None:
    """Write the log10 probability of each line."""
    from wenzi.lm.model import Model

    for scores in Model(model, encoding=encoding).score_blocks(text_of(text, encoding)):
        sys.stdout.write("%.6f\n" * len(scores) % tuple(scores.tolist()))
        sys.stdout.flush()


def perplexity(
    model: ModelFile,
    text: Texts = None,
    against: Annotated[
        Path | None, typer.Option(metavar="MODEL", help="For a paired test: another model with the same words.")
    ] = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Measure the perplexity of a text, by word and by character."""
    from wenzi.evaluate.perplexities import perplexity_ratio
    from wenzi.lm.model import Model

    ours, given = Model(model, encoding=encoding), text_of(text, encoding)
    lines = [line for line in given.each_line() if line.encode().strip()] if against else []
    found = ours.evaluate(lines or given)
    figures = {
        "perplexity": found.per_word,
        "perplexity_of_known_words": found.per_known_word,
        "character_perplexity": found.per_character,
        "sentences": found.sentences,
        "words": found.words,
        "unknown_words": found.unknown,
        "logprob": found.logprob,
    }
    if against:
        theirs = Model(against, encoding=encoding)
        (ratio, low, high), p = perplexity_ratio(ours, theirs, lines)
        figures |= {"other_perplexity": theirs.evaluate(lines).per_word, "ratio": ratio}
        figures |= {"ratio_low": low, "ratio_high": high, "p": p}
    rows = (f"{name.replace('_', ' '):<27}{round(value, 4)}" for name, value in figures.items())
    print(json.dumps(figures) if as_json else "\n".join(rows))


def predict(
    model: ModelFile,
    before: Before = "",
    n: Annotated[int, typer.Option("-n", min=1, help="How many words.")] = 10,
    encoding: Encoding = None,
) -> None:
    """List the likeliest next words, with their log10 probabilities."""
    from wenzi.lm.model import Model

    for word, logprob in Model(model, encoding=encoding).predict(before, n):
        print(f"{word}\t{logprob:.6f}")


def generate(
    model: ModelFile,
    before: Before = "",
    n: Annotated[int, typer.Option("-n", min=1, help="How many sentences.")] = 1,
    words: Annotated[int, typer.Option(min=1, help="The most words to add to each.")] = 50,
    seed: Annotated[int | None, typer.Option(min=0, help="Gives the same sentences each time.")] = None,
    encoding: Encoding = None,
) -> None:
    """Write random sentences."""
    from numpy.random import default_rng

    from wenzi.lm.model import Model

    loaded, generator = Model(model, encoding=encoding), default_rng(seed)
    space = "" if loaded.vocabulary.characters else " "
    for _ in range(n):
        print(space.join([*before.split(), *loaded.generate(before, words, generator)]))
