"""The calls of `wenzi.lm`, each from models or text to a model that is ready for queries."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from wenzi.core.errors import WenziError
from wenzi.lm import formats, pruning, training
from wenzi.lm.config import ARPALoadComplain, Config, LoadMethod
from wenzi.lm.corpus import Text, TextLike, read_known
from wenzi.lm.mixing import Mixture
from wenzi.lm.model import Model, State
from wenzi.lm.pack import pack
from wenzi.lm.trie import EXACT
from wenzi.lm.unpack import unpack

__all__ = [
    "ARPALoadComplain",
    "Config",
    "LanguageModel",
    "LoadMethod",
    "Model",
    "State",
    "load",
    "mix",
    "prune",
    "save",
    "train",
]
LanguageModel = Model  # the `kenlm` module has both names


def load(path: str | PathLike[str], encoding: str | None = None) -> Model:
    """Open a binary or an ARPA file."""
    return Model(path, encoding=encoding)


def save(model: Model, path: str | PathLike[str], bits: int = EXACT) -> None:
    """Write ARPA if the name ends in .arpa, perhaps compressed, and else the binary form."""
    formats.save(unpack(model.stored), Path(path), bits)


def train(
    text: TextLike,
    held_out: TextLike | None = None,
    words: TextLike | None = None,
    encoding: str | None = None,
    **settings: Any,
) -> Model:
    """Train on lines, or on a file. `training.Settings` lists the settings."""
    if words is not None:
        settings["words"] = training.read_words(Text.of(words, encoding), settings.get("characters", False))
    chosen = training.Settings(held_out=None if held_out is None else Text.of(held_out, encoding), **settings)
    return Model(pack(training.train(Text.of(text, encoding), chosen)))


def prune(model: Model, threshold: float | None = None, size: int | None = None) -> Model:
    """Drop the n-grams that each add less than `threshold` to the perplexity, relatively, or all but `size`."""
    return Model(pack(pruning.shrink(unpack(model.stored), threshold, size)))


def mix(models: Sequence[Model], weights: Sequence[float] | None = None, held_out: TextLike | None = None) -> Model:
    """Merge a linear mixture, with the given weights or with those that make `held_out` likeliest."""
    mixture = Mixture([unpack(model.stored) for model in models])
    if held_out is not None and weights is None:
        weights = mixture.fit(read_known(Text.of(held_out), mixture.vocabulary)).tolist()
    elif held_out is not None or weights is None:
        raise WenziError("give either weights, or held-out text to fit them on")
    return Model(pack(mixture.merge(weights)))
