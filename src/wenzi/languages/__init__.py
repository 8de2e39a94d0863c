"""A folder for each language, which defines one `LANGUAGE`. To add one, also list its code in `core/limits.py`."""

from importlib import import_module

from wenzi.core.limits import check_language
from wenzi.pipeline.language import Language


def get_language(code: str) -> Language:
    language: Language = import_module(f"wenzi.languages.{check_language(code)}").LANGUAGE
    return language
