"""Smoothers side by side: perplexity on one text, against the amount of training text."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wenzi.core.errors import WenziError, needing
from wenzi.lm.batch import score_tokens
from wenzi.lm.corpus import Text, read_known, select
from wenzi.lm.pack import pack
from wenzi.lm.training import Settings, counted, estimate, read
from wenzi.lm.trie import IMPOSSIBLE
from wenzi.lm.vocabulary import BOS, EOS, UNK
from wenzi.text.outputs import FileKind, replacing

PLOT = FileKind("plot", lambda head: b"matplotlib" in head.lower())  # It signs each format that it writes.


class Comparison(NamedTuple):
    sizes: list[int]  # words of training text
    perplexities: dict[str, list[float]]  # by smoother, at each size


def compare(training: Text, test: Text, smoothers: Sequence[str], sizes: int, settings: Settings) -> Comparison:
    """Each size is a random sample, a quarter of the next. Every model has the whole training text's vocabulary, and
    test words outside it are not scored, so all figures are of the same words."""
    choices = {name: replace(settings, smoothing=name) for name in smoothers}
    if "stupid" in choices:
        raise WenziError("stupid back-off gives scores, which have no perplexity; leave it out")
    vocabulary, tokens = read(training, settings)
    held = read_known(test, vocabulary)
    ranks = np.random.default_rng(0).permutation(np.count_nonzero(tokens == EOS))
    result = Comparison([], {name: [] for name in choices})
    for size in sorted({max(len(ranks) >> 2 * step, 1) for step in range(sizes)}):
        sample = select(tokens, ranks < size)
        counts = counted(vocabulary, sample, settings)
        result.sizes.append(len(sample) - 2 * size)
        for name, choice in choices.items():
            scores = score_tokens(pack(estimate(counts, sample, choice)).trie, held)[(held != BOS) & (held != UNK)]
            possible = scores.min() > IMPOSSIBLE + 1
            result.perplexities[name].append(float(10 ** -scores.mean(dtype=float)) if possible else np.inf)
    return result


def plot(comparison: Comparison, path: Path) -> None:
    """Draw it, in the format that the file's name asks for."""
    with needing("lm"):
        from matplotlib.figure import Figure

    figure = Figure((8, 5), dpi=150, layout="constrained")
    axes = figure.subplots()
    finite = [(name, values) for name, values in comparison.perplexities.items() if np.isfinite(values).any()]
    if not finite:
        raise WenziError(f"{path}: every perplexity is infinite, so there is nothing to draw; add another smoother")
    for rank, (name, values) in enumerate(sorted(finite, key=lambda row: -row[1][-1])):
        axes.loglog(comparison.sizes, values, marker="os^vDPX"[rank % 7], markersize=4, linewidth=1, label=name)
    axes.set(xlabel="words of training text", ylabel="perplexity")
    axes.grid(which="both", alpha=0.2)
    figure.legend(loc="outside right upper", frameon=False)
    with replacing(path) as file:
        figure.savefig(file, format=path.suffix[1:])
