"""The one file of settings, which lies in the user's folder."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from wenzi.channels.pinyin.accents import fuzzy_habits, usual_styles
from wenzi.channels.pinyin.layouts import Layout
from wenzi.channels.typing.styles import Styles
from wenzi.core.errors import WenziError
from wenzi.core.limits import LAYOUTS, SCRIPTS
from wenzi.text.files import read_lines
from wenzi.text.outputs import write_blocks

FILE = "settings.toml"
_FUZZY_RATE = 0.2


@dataclass(frozen=True)
class Settings:
    layout: str = "pinyin"
    script: str = "simplified"
    fuzzy: Sequence[str] = field(default_factory=list)  # pairs of sounds that the user does not tell apart
    page_size: int = 5
    punctuation: bool = True  # Chinese, in place of ASCII
    extras: bool = True  # emoji, dates and numbers
    prediction: bool = True
    private: bool = False
    neural: bool = False
    neural_model: str = ""  # a name on Hugging Face or a folder, in place of the language's usual one
    keys: Mapping[str, Any] = field(default_factory=dict)  # changes to the key map
    typing: Mapping[str, Any] = field(default_factory=dict)  # styles, in place of the usual ones

    def __post_init__(self) -> None:
        for name, choices in [("layout", LAYOUTS), ("script", SCRIPTS), ("page_size", range(1, 10))]:
            if getattr(self, name) not in choices:
                raise WenziError(
                    f"{name} cannot be {getattr(self, name)!r}; choose from {', '.join(map(str, choices))}"
                )
        _ = self.styles

    @cached_property
    def styles(self) -> Styles:
        rates = dict[str, float]()
        for pair in self.fuzzy:
            habits = [habit for habit, sounds in fuzzy_habits().items() if set(sounds) == set(str(pair).split("/"))]
            if not habits:
                pairs = dict.fromkeys("/".join(sorted(sounds)) for sounds in fuzzy_habits().values())
                raise WenziError(f"fuzzy cannot hold {pair!r}; choose from {', '.join(pairs)}")
            rates |= dict.fromkeys(habits, _FUZZY_RATE)
        usual = usual_styles().with_care(Layout(self.layout).care)
        return (Styles.of(self.typing, usual) if self.typing else usual).at_least(rates)


def read_settings(folder: Path | None, changes: Mapping[str, Any]) -> Settings:
    """Those of a folder, which need not have any, with some changes. A change to None is none."""
    settings = Settings()
    if folder and (folder / FILE).exists():
        text = _text(folder)
        try:
            settings = _changed(settings, tomllib.loads(text))
        except tomllib.TOMLDecodeError as error:
            raise WenziError(f"{folder / FILE}: {error}; mend that line, or remove what is there twice") from None
        except WenziError as error:
            raise WenziError(f"{folder / FILE}: {error}") from None
    return _changed(settings, {name: value for name, value in changes.items() if value is not None})


def save_setting(folder: Path, name: str, value: str | bool) -> None:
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
        if type(value) is not type(usual := getattr(Settings(), name)):
            raise WenziError(f"{name} cannot be {value!r}; give a value of the same kind as {str(usual).lower()}")
    return replace(settings, **changes)
