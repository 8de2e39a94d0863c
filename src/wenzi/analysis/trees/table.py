"""A user's table of features, as a spreadsheet saves it."""

import csv
import math
import re
import unicodedata
from collections.abc import Collection
from os import PathLike
from pathlib import Path

import numpy as np

from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.text.files import read_lines

MISSING = ("", "?", "na", "n/a", "nan", "null")
_NUMERIC = re.compile(r"[-+−]?[\d.,．]*\d[\d.,．]*([eE][-+]?[0-9]+)?").fullmatch
_WITH_BOTH_MARKS = re.compile(r"[-+−]?\d{1,3}(?:([.,])\d{3})+(?!\1)[.,]\d+").fullmatch
_GROUPED = {mark: re.compile(rf"[-+−]?\d{{1,3}}(\{mark}\d{{3}})+([.,]\d+)?").fullmatch for mark in ".,"}
Row = tuple[int, list[str]]  # its last line, and its fields


def read_features(
    path: str | PathLike[str], texts: Collection[str] = (), numbers: Collection[str] = (), encoding: str | None = None
) -> dict[str, Array]:
    """A column holds numbers if most of it does. `texts` and `numbers` name columns whose kind is known.

    A column that one of those names in another letter case takes that name.
    """
    separator, (_, header), body = _rows(Path(path), encoding)
    renamed = {name.casefold(): name for name in (*texts, *numbers) if name not in header}
    names = [name if name in texts or name in numbers else renamed.get(name.casefold(), name) for name in header]
    table = {}
    for place, name in filter(lambda column: column[1], enumerate(names)):
        cells = {line: fields[place] if place < len(fields) else "" for line, fields in body}
        given = {line: cell for line, cell in cells.items() if cell.lower() not in MISSING}
        if name in texts or (name not in numbers and 2 * sum(map(bool, map(_NUMERIC, given.values()))) < len(given)):
            table[name] = np.array(list(cells.values()), object)
        else:
            values = _numbers(f"{path}, column {name!r}", given, separator)
            table[name] = np.array([values.get(line, math.nan) for line in cells])
    return table


def _rows(path: Path, encoding: str | None) -> tuple[str, Row, list[Row]]:
    """The separator, the header and the examples. A row of one field above wider ones is a title."""
    lines = [line + "\n" for line in read_lines(path, encoding)]
    separator = max("\t;,", key=lambda separator: sum(separator in line for line in lines[:100]))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [field.strip() for field in fields]) for fields in reader if _is_row(fields)]
    except csv.Error as error:
        raise WenziError(f"{path}, line {reader.line_num}: {error}; close the quote") from None
    widths = [len(list(filter(None, fields))) for _, fields in rows]
    least = min(2, max(widths, default=1))
    start = next((row for row, width in enumerate(widths) if width >= least), len(rows))
    stop = max((row + 1 for row, width in enumerate(widths) if width), default=0)
    if stop < start + 2:
        raise WenziError(f"{path}: holds no table; give a row of names, and then a row for each example")
    (line, names), body = rows[start], rows[start + 1 : stop]
    if len(set(filter(None, names))) < widths[start]:
        raise WenziError(f"{path}, line {line}: two columns have one name; start with a row of different names")
    for line, fields in body:
        if any(fields[len(names) :]):
            raise WenziError(f"{path}, line {line}: has more fields than the header; quote any that has a separator")
    return separator, rows[start], body


def _is_row(fields: list[str]) -> bool:
    """A line of nothing but white space is blank. One of separators is a row whose values are all missing."""
    return len(fields) > 1 or any(map(str.strip, fields))


def _numbers(column: str, cells: dict[int, str], separator: str) -> dict[int, float]:
    """A comma is a decimal one, unless each could as well part thousands. Between semicolons, so could a point.

    If any number has both marks, the first of them parts thousands in the whole column.
    """
    cells = {line: unicodedata.normalize("NFKC", cell) for line, cell in cells.items()}
    if both := next(filter(None, map(_WITH_BOTH_MARKS, cells.values())), None):
        cells = {line: cell.replace(both[1], "") if _GROUPED[both[1]](cell) else cell for line, cell in cells.items()}
    for mark in ",." if separator == ";" else ",":
        marked = {line: cell for line, cell in cells.items() if mark in cell}
        if (
            marked
            and not both
            and all(re.fullmatch(rf"-?[1-9]\d{{0,2}}(\{mark}\d{{3}})+", cell) for cell in marked.values())
        ):
            line = min(marked)
            raise WenziError(f"{column}, line {line}: {marked[line]!r} may be thousands or not; save it unformatted")
    values = {}
    for line, cell in cells.items():
        try:
            values[line] = float(cell.replace("−", "-").replace(",", "."))
        except ValueError:
            cure = "mend or empty it, or name the column in --categories"
            raise WenziError(f"{column}, line {line}: {cell!r} is no plain number; {cure}") from None
    return values
