"""N-gram language models, in any language: counting, smoothing, pruning, storage and queries."""

from wenzi.lm.model import Model, load

__all__ = ["Model", "load"]
