"""The one file of settings, which lies in the user's folder."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from wenzi.core.errors import WenziError
from wenzi.core.limits import LAYOUTS, SCRIPTS, check_language
from wenzi.text.files import read_lines
from wenzi.text.outputs import write_blocks

FILE = "settings.toml"


@dataclass(frozen=True)
class Settings:
    layout: str = "pinyin"
    script: str = "simplified"
    fuzzy: Sequence[str] = field(default_factory=list)  # pairs of sounds that the user does not tell apart
    page_size: int = 5
    punctuation: bool = True  # Chinese marks and the Japanese space, in place of ASCII
    extras: bool = True  # symbols, dates, numbers and English
    prediction: bool = True
    private: bool = False
    neural: bool | list[str] = False  # for all languages, or for those listed
    neural_model: str = ""  # a name on Hugging Face or a folder, in place of the language's usual one
    keys: Mapping[str, Any] = field(default_factory=dict)  # changes to the key map
    typing: Mapping[str, Any] = field(default_factory=dict)  # styles, in place of the usual ones
    romaji: Mapping[str, Any] = field(default_factory=dict)  # the same, for Japanese
    jyutping: Mapping[str, Any] = field(default_factory=dict)  # and for Cantonese

    def __post_init__(self) -> None:
        for name, choices in [("layout", LAYOUTS), ("script", SCRIPTS), ("page_size", range(1, 10))]:
            if getattr(self, name) not in choices:
                raise WenziError(
                    f"{name} cannot be {getattr(self, name)!r}; choose from {', '.join(map(str, choices))}"
                )
        for lang in self.neural if isinstance(self.neural, list) else []:
            check_language(str(lang))

    def is_neural(self, lang: str) -> bool:
        return lang in self.neural if isinstance(self.neural, list) else self.neural


def read_settings(folder: Path | None, changes: Mapping[str, Any], check: Callable[[Settings], None]) -> Settings:
    """Those of a folder, which need not have any, with some changes. A change to None is none.

    `check` refuses the values that only a language can judge.
    """
    settings = Settings()
    if folder and (folder / FILE).exists():
        text = _text(folder)
        try:
            settings = _changed(settings, tomllib.loads(text))
            check(settings)
        except tomllib.TOMLDecodeError as error:
            raise WenziError(f"{folder / FILE}: {error}; mend that line, or remove what is there twice") from None
        except WenziError as error:
            raise WenziError(f"{folder / FILE}: {error}") from None
    settings = _changed(settings, {name: value for name, value in changes.items() if value is not None})
    check(settings)
    return settings


def save_setting(folder: Path, name: str, value: str | bool | list[str]) -> None:
    """The rest of the file stays as it is, comments included."""
    import tomlkit

    try:
        document = tomlkit.parse(_text(folder) if (folder / FILE).exists() else "")
    except tomlkit.exceptions.ParseError as error:
        raise WenziError(f"{folder / FILE}: {error}") from None
    document[name] = value
    folder.mkdir(0o700, parents=True, exist_ok=True)
    write_blocks(folder / FILE, [document.as_string().encode()])


def _text(folder: Path) -> str:
    return "".join(line + "\n" for line in read_lines(folder / FILE, lang="zh"))


def _changed(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    names = [each.name for each in fields(Settings)]
    for name, value in changes.items():
        if name not in names:
            raise WenziError(f"no such setting: {name!r}; choose from {', '.join(names)}")
        usual, lists_languages = getattr(Settings(), name), name == "neural" and isinstance(value, list)
        if type(value) is not type(usual) and not lists_languages:
            raise WenziError(f"{name} cannot be {value!r}; give a value of the same kind as {str(usual).lower()}")
    return replace(settings, **changes)
