"""N-gram language models, in any language: counting, smoothing, pruning, mixing, storage and queries."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wenzi.lm.api import LanguageModel, Model, State, load, mix, prune, save, train
    from wenzi.lm.config import ARPALoadComplain, Config, LoadMethod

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


def __getattr__(name: str) -> Any:
    """Import on first use, so that conversion loads nothing from training."""
    if name not in __all__:
        raise AttributeError(f"module 'wenzi.lm' has no attribute {name!r}")
    return getattr(import_module("wenzi.lm.api"), name)
