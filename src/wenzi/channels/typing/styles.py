"""The parameters of the typing model, which say how people type.

Each line is typed in one style, such as careful or hasty, and a style has a rate for each habit, such as dropping a
key. A language's usual styles are in its `typing.toml`, and a user's settings may replace them.
"""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError

MAX_STYLES = 32
_SHARE = "share"  # This is the one key of a style's table that names no habit.


@dataclass(frozen=True)
class Styles:
    """A mixture of typing styles."""

    names: tuple[str, ...]
    habits: tuple[str, ...]
    shares: Array  # Each style's share of all lines.
    rates: Array  # [habit, style]: how often the habit shows where it could.
    setting: str = "typing"  # The user's own styles are under this name.

    @classmethod
    def of(cls, tables: Mapping[str, Any], defaults: Styles | None = None) -> Styles:
        """Read a TOML table for each style. A missing rate is that of the first style, or else of the defaults."""
        setting = defaults.setting if defaults else cls.setting
        if not 1 <= len(tables) <= MAX_STYLES or not all(isinstance(table, dict) for table in tables.values()):
            raise WenziError(f"expected from 1 to {MAX_STYLES} tables such as [{setting}.careful]")

        first_table = next(iter(tables.values()))
        if defaults:
            habits = defaults.habits
            default_rates = dict(zip(habits, defaults.rates[:, 0].tolist(), strict=True))
        else:
            habits = tuple(key for key in first_table if key != _SHARE)
            default_rates = {}
        inherited = {**default_rates, **first_table, _SHARE: 1.0}

        styles = [inherited | table for table in tables.values()]
        for name, style in zip(tables, styles, strict=True):
            _check_style(f"{setting}.{name}", style, habits)
        shares = np.array([style[_SHARE] for style in styles], float)
        rates = np.array([[style[habit] for style in styles] for habit in habits])
        return cls(tuple(tables), habits, shares / shares.sum(), rates, setting)

    def toml(self) -> str:
        """The tables that `of` reads, as text."""
        tables = []
        for style, name in enumerate(self.names):
            lines = [f'[{self.setting}."{name}"]', f"{_SHARE} = {self.shares[style]:.4g}"]
            lines += [f"{habit} = {rate:.4g}" for habit, rate in zip(self.habits, self.rates[:, style], strict=True)]
            tables.append("\n".join(lines) + "\n")
        return "\n".join(tables)

    def with_care(self, care: float) -> Styles:
        """A copy in which the first style's rates, and the other styles' shares, are `care` times lower."""
        shares = np.append(self.shares[0], self.shares[1:] / care)
        is_as_in_first_style = self.rates == self.rates[:, :1]
        rates = np.where(is_as_in_first_style, self.rates / care, self.rates)
        return replace(self, shares=shares / shares.sum(), rates=rates)

    def at_least(self, rates: Mapping[str, float]) -> Styles:
        """A copy for a person who is known to have some habits at these rates or higher."""
        floors = [[rates.get(habit, 0.0)] for habit in self.habits]
        return replace(self, rates=np.maximum(self.rates, floors))

    def costs(self, shown: Array, chances: Array) -> Array:
        """[row, style]: minus the log10 probability of showing each habit so many times in so many chances."""
        not_shown = chances - shown
        return np.asarray(-(shown @ np.log10(self.rates) + not_shown @ np.log10(1 - self.rates)))


def _check_style(name: str, style: Mapping[str, Any], habits: tuple[str, ...]) -> None:
    for key, value in style.items():
        if key != _SHARE and key not in habits:
            raise WenziError(f"{name} has no habit {key!r}; choose from {', '.join(habits)}")
        is_fraction = isinstance(value, int | float) and 0 < value < 1
        is_whole_share = key == _SHARE and value == 1
        if not (is_fraction or is_whole_share):
            raise WenziError(f"{name}.{key} cannot be {value!r}; give a number between 0 and 1")


@cache
def read_styles(path: Path) -> Styles:
    [(setting, tables)] = tomllib.loads(path.read_text("utf-8")).items()
    return replace(Styles.of(tables), setting=setting)
