"""How people type. Each line is typed in one style, and a style has a rate for each habit, such as dropping a key."""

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


@dataclass(frozen=True)
class Styles:
    names: tuple[str, ...]
    habits: tuple[str, ...]
    shares: Array  # of all lines, for each style
    rates: Array  # [habit, style]: how often the habit shows where it could

    @classmethod
    def of(cls, tables: Mapping[str, Any], defaults: "Styles | None" = None) -> "Styles":
        """From a TOML table for each style. A rate that is left out is that of the first style, or of the defaults."""
        if not 1 <= len(tables) <= MAX_STYLES or not all(isinstance(table, dict) for table in tables.values()):
            raise WenziError(f"expected from 1 to {MAX_STYLES} tables such as [typing.careful]")
        usual = dict(zip(defaults.habits, defaults.rates[:, 0].tolist(), strict=True)) if defaults else {}
        rows = [{**usual, **next(iter(tables.values())), "share": 1.0, **table} for table in tables.values()]
        habits = tuple(usual or (habit for habit in rows[0] if habit != "share"))
        for name, row in zip(tables, rows, strict=True):
            for habit, rate in row.items():
                if habit not in (*habits, "share"):
                    raise WenziError(f"typing.{name} has no habit {habit!r}; choose from {', '.join(habits)}")
                if not (isinstance(rate, int | float) and rate > 0 and (rate < 1 or (rate == 1 and habit == "share"))):
                    raise WenziError(f"typing.{name}.{habit} cannot be {rate!r}; give a number between 0 and 1")
        shares = np.array([row["share"] for row in rows], float)
        return cls(tuple(tables), habits, shares / shares.sum(), np.array([[row[h] for row in rows] for h in habits]))

    def toml(self) -> str:
        def table(style: int, name: str) -> str:
            values = zip(("share", *self.habits), (self.shares[style], *self.rates[:, style]), strict=True)
            return f'[typing."{name}"]\n' + "".join(f"{key} = {value:.4g}\n" for key, value in values)

        return "\n".join(table(*each) for each in enumerate(self.names))

    def with_care(self, care: float) -> "Styles":
        """The rates of the first style, and the shares of the others, are that many times lower."""
        shares = np.append(self.shares[0], self.shares[1:] / care)
        return replace(
            self,
            shares=shares / shares.sum(),
            rates=np.where(self.rates == self.rates[:, :1], self.rates / care, self.rates),
        )

    def at_least(self, rates: Mapping[str, float]) -> "Styles":
        """For a person who is known to have some habits."""
        return replace(self, rates=np.maximum(self.rates, [[rates.get(habit, 0.0)] for habit in self.habits]))

    def costs(self, shown: Array, chances: Array) -> Array:
        """[row, style]: the cost of showing each habit so many times in so many chances."""
        return np.asarray(-(shown @ np.log10(self.rates) + (chances - shown) @ np.log10(1 - self.rates)))


@cache
def read_styles(path: Path) -> Styles:
    return Styles.of(tomllib.loads(path.read_text("utf-8"))["typing"])
