"""Wenzi turns what a person types into the text that they meant."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wenzi.core.errors import WenziError

if TYPE_CHECKING:
    from wenzi import lm
    from wenzi.engine import Engine
    from wenzi.pipeline.candidates import Candidate, Segment
    from wenzi.search.viterbi import Beam

__all__ = ["Beam", "Candidate", "Engine", "Segment", "WenziError", "lm"]
_MODULES = {
    "Beam": "wenzi.search.viterbi",
    "Candidate": "wenzi.pipeline.candidates",
    "Engine": "wenzi.engine",
    "Segment": "wenzi.pipeline.candidates",
}


def __getattr__(name: str) -> Any:
    """Import on first use, because Numba is slow to load and `wenzi --help` has no need of it."""
    if name == "lm":
        return import_module("wenzi.lm")
    if name not in _MODULES:
        raise AttributeError(f"module 'wenzi' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)
