"""The limits of conversion, apart from the engine so that front ends can name them without loading it."""

from wenzi.errors import WenziError

LANGUAGES = ("zh",)
MAX_KEYS = 100_000
MAX_CANDIDATES = 1000


def check_language(lang: str) -> str:
    if lang not in LANGUAGES:
        raise WenziError(f"no such language: {lang!r}; choose from {', '.join(LANGUAGES)}")
    return lang


def check_keys(keys: str) -> str:
    if len(keys) > MAX_KEYS:
        raise WenziError(f"{len(keys):,} keys in one line are past the limit of {MAX_KEYS:,}; split the line")
    return keys
