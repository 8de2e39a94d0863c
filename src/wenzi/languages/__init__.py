"""A folder for each language, which defines one `LANGUAGE`. To add one, also list its code in `core/limits.py`."""

from collections.abc import Iterator
from importlib import import_module

from wenzi.core.limits import LANGUAGES, check_language
from wenzi.pipeline.language import Language
from wenzi.user.settings import Settings


def get_language(code: str) -> Language:
    language: Language = import_module(f"wenzi.languages.{check_language(code)}").LANGUAGE
    return language


def all_languages() -> Iterator[Language]:
    """Each is imported only when its turn comes."""
    return map(get_language, LANGUAGES)


def check_settings(settings: Settings) -> None:
    """All languages share one file of settings, so a fault in it is reported whichever is in use."""
    if settings == Settings():  # The usual ones are sound, which spares importing every language.
        return
    for language in all_languages():
        for check in language.settings_checks:
            check(settings)
