"""A recipe: the settings of a build, from a TOML file."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from wenzi.core.errors import WenziError
from wenzi.text.files import read_lines

_RANGES = {
    "megabytes": (1, 1_000_000),
    "order": (1, 6),
    "vocabulary": (1, 10_000_000),
    "optimise": (0, 20),
    "dimensions": (0, 512),
    "passes": (0.1, 100),
    "bits": (2, 16),
    "prior": (0.01, 0.99),
    "caution": (0, 0.99),
}


@dataclass(frozen=True)
class Recipe:
    megabytes: float = 45.0  # the most that the model's files may take
    order: int = 3
    vocabulary: int = 65_000  # how many words get n-grams of their own
    optimise: int = 0  # rounds in which Chinese words are added to the lexicon and dropped from it
    dimensions: int = 64  # of the word vectors
    passes: float = 3.0  # over the text, to train those
    bits: int = 6  # of each stored probability
    prior: float = 0.5  # the dictionaries' share of the unigram distribution
    caution: float = 0.4  # see `kneser_ney`
    weights: dict[str, float] = field(default_factory=dict)  # by pattern of file name; the first match counts
    replace: dict[str, str] = field(default_factory=dict)  # regular expressions, applied to the text in order

    def weight_of(self, path: Path) -> float:
        return next((weight for pattern, weight in self.weights.items() if fnmatchcase(path.name, pattern)), 1.0)

    def replaced(self, text: str) -> str:
        for pattern, replacement in self.replace.items():
            text = re.sub(pattern, replacement, text)
        return text

    def unused_patterns(self, paths: Sequence[Path]) -> list[str]:
        return [pattern for pattern in self.weights if not any(fnmatchcase(path.name, pattern) for path in paths)]


def read_recipe(path: Path) -> Recipe:
    try:
        settings = tomllib.loads("\n".join(read_lines(path, lang="zh")))
        for name, value in settings.items():
            _check(name, value)
    except WenziError:
        raise
    except (ValueError, IndexError, re.error) as error:
        raise WenziError(f"{path}: {error}") from None
    return Recipe(**settings)


def _check(name: str, value: Any) -> None:
    if name in _RANGES:
        _check_number(name, value, *_RANGES[name], whole=isinstance(getattr(Recipe, name), int))
    elif name not in ("weights", "replace"):
        raise ValueError(f"no such setting: {name}; choose from {', '.join(each.name for each in fields(Recipe))}")
    elif not isinstance(value, dict):
        raise ValueError(f"{name} must be a table; start it with the line [{name}]")
    elif misplaced := sorted(_RANGES.keys() & value):
        raise ValueError(f"{misplaced[0]} is read as a part of [{name}]; move it above that line")
    elif name == "weights":
        for pattern, weight in value.items():
            _check_number(f"the weight of {pattern!r}", weight, 0.001, 1000, whole=False)
    else:
        for pattern, replacement in value.items():
            if not isinstance(replacement, str):
                raise ValueError(f"the replacement of {pattern!r} must be a string")
            re.sub(pattern, replacement, "")


def _check_number(name: str, value: Any, low: float, high: float, whole: bool) -> None:
    if type(value) not in ((int,) if whole else (int, float)) or not low <= value <= high:
        raise ValueError(f"{name} must be a {'whole ' * whole}number from {low:,} to {high:,}")
