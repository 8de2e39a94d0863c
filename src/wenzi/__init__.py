"""Wenzi turns what a person types into the text that they meant."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wenzi.core.errors import WenziError

if TYPE_CHECKING:
    from wenzi import lm
    from wenzi.engine import Candidate, Engine, Segment
    from wenzi.search.viterbi import Beam

__all__ = ["Beam", "Candidate", "Engine", "Segment", "WenziError", "lm"]


def __getattr__(name: str) -> Any:
    """Import on first use, because Numba is slow to load and `wenzi --help` has no need of it."""
    if name not in __all__:
        raise AttributeError(f"module 'wenzi' has no attribute {name!r}")
    return import_module("wenzi.lm") if name == "lm" else getattr(import_module("wenzi.engine"), name)
