"""A user's table of features, as a spreadsheet saves it."""

import math
from collections.abc import Collection
from os import PathLike
from pathlib import Path

import numpy as np

from wenzi.compiled import Array
from wenzi.errors import WenziError
from wenzi.text.files import ANY_LEGACY
from wenzi.text.tables import read_table

_MISSING = ("", "?", "na", "n/a", "nan", "null")


def read_features(
    path: str | PathLike[str], texts: Collection[str] = (), numbers: Collection[str] = ()
) -> dict[str, Array]:
    """The header is the first row that is as wide as most. A column holds numbers if most of it does.

    `texts` and `numbers` name columns whose kind is known.
    """
    separator, rows = read_table(Path(path), ANY_LEGACY, comments=False)
    widths = [len(list(filter(None, fields))) for _, fields in rows]
    start = next((row for row, width in enumerate(widths) if width >= np.median(widths)), len(rows))
    if len(rows) < start + 2:
        raise WenziError(f"{path}: holds no table; give a row of names, and then a row for each example")
    (line, names), body = rows[start], rows[start + 1 :]
    if len(set(named := list(filter(None, names)))) < len(named):
        raise WenziError(f"{path}, line {line}: two columns have one name; start with a row of different names")
    for line, fields in body:
        if any(fields[len(names) :]):
            raise WenziError(
                f"{path}, line {line}: has more fields than the header; put any with a separator in quotes"
            )
    table = {}
    for place, name in enumerate(names):
        cells = [fields[place] if place < len(fields) else "" for _, fields in body]
        values = [_number(cell.replace(",", ".") if separator == ";" else cell) for cell in cells]
        given = sum(cell.lower() not in _MISSING for cell in cells)
        if name in texts or (name not in numbers and 2 * values.count(None) > given):
            table[name] = np.array(cells, object)
        elif None in values:
            line, cell = body[values.index(None)][0], cells[values.index(None)]
            raise WenziError(f"{path}, line {line}: {cell!r} is no number, as others of {name!r} are; mend or empty it")
        else:
            table[name] = np.array(values)
    return {name: table[name] for name in named}


def _number(cell: str) -> float | None:
    try:
        return math.nan if cell.lower() in _MISSING else float(cell.replace("−", "-"))
    except ValueError:
        return None
