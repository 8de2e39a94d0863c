"""English to Chinese, as analysis, transfer and generation."""

from wenzi.translate.translator import Translation, Translator

__all__ = ["Translation", "Translator"]
