"""What the channels share in reducing typed text to symbols."""

import re


def is_plain(typed: str) -> bool:
    """Whether a line is all lower-case ASCII letters, which are their own symbols. Most lines are."""
    return typed.isascii() and typed.islower() and typed.isalpha()


def mask(pattern: re.Pattern[str], symbol: str, keys: str) -> str:
    """Replace every key of each match by a symbol, so that the line keeps its length."""
    return pattern.sub(lambda found: symbol * len(found[0]), keys)
