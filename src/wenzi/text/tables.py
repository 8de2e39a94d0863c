"""Files as rows of fields: parted by tabs, commas, semicolons or spaces, or the body of a Rime `.dict.yaml`."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

from wenzi.errors import WenziError
from wenzi.text.files import read_lines

RIME = "rime"
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"')
_RIME_COLUMNS = ["text", "code", "weight"]


class Table(NamedTuple):
    kind: str  # the separator, or RIME
    rows: list[tuple[int, list[str]]]  # each with the number of its line


def read_table(path: Path, encoding: str | None = None, lang: str = "") -> Table:
    """Blank lines and comments are passed over. A Rime row is its text, its code and its weight, in that order."""
    source = [line.strip(" \u3000") for line in read_lines(path, encoding, lang)]
    uncommented = source.index("# no comment") + 1 if "# no comment" in source else len(source)  # as in Rime
    lines = [
        (number, line)
        for number, line in enumerate(source, 1)
        if line.strip(" \t,;") and (number > uncommented or not line.startswith("#"))
    ]
    texts = [line for _, line in lines]
    if "..." in texts and texts[0].startswith(("---", "name:")):
        end = texts.index("...")
        return Table(RIME, _rime_rows(path, source[: lines[end][0]], lines[end + 1 :]))
    sample = texts[:100]
    separator = max("\t,;", key=lambda separator: sum(separator in line for line in sample))
    if 2 * sum(separator in line for line in sample) < sum(" " in line or separator in line for line in sample):
        return Table(" ", [(number, _spaced_fields(line)) for number, line in lines])
    return Table(separator, [(number, _fields(line, separator)) for number, line in lines])


def read_columns(path: Path, encoding: str | None = None, lang: str = "") -> list[tuple[int, list[str]]]:
    """Rows of sentences between tabs, each with the number of its line. Quotes are text, unless all rows have them."""
    lines = [(number, line) for number, line in enumerate(read_lines(path, encoding, lang), 1) if line.strip()]
    if all(line.startswith('"') and line.endswith('"') for _, line in lines):  # as a spreadsheet may save them
        lines = [(number, line[1:-1].replace('"\t"', "\t").replace('""', '"')) for number, line in lines]
    return [(number, [field.strip() for field in line.split("\t")]) for number, line in lines]


def _fields(line: str, separator: str) -> list[str]:
    """Between tabs, Mozc and others leave a word's own quotes as they are."""
    quoted = line.startswith('"') or '""' in line if separator == "\t" else '"' in line
    quoted = quoted and len(line) < csv.field_size_limit()
    return [
        field.strip() for field in (next(csv.reader([line], delimiter=separator)) if quoted else line.split(separator))
    ]


def _spaced_fields(line: str) -> list[str]:
    """fcitx5 puts a word in quotes if need be, with a backslash before each quote or backslash in it."""
    quoted = _QUOTED.match(line)
    return [re.sub(r"\\(.)", r"\1", quoted[1]), *line[quoted.end() :].split()] if quoted else line.split()


def _rime_rows(path: Path, header: list[str], body: list[tuple[int, str]]) -> list[tuple[int, list[str]]]:
    import yaml

    try:
        columns = yaml.safe_load("\n".join(header)).get("columns") or _RIME_COLUMNS
        rows = [(number, dict(zip(columns, line.split("\t"), strict=False))) for number, line in body]
    except (yaml.YAMLError, AttributeError, TypeError):
        raise WenziError(
            f"{path}: the header, up to line {len(header)}, is not that of a Rime dictionary; mend it"
        ) from None
    return [(number, [row.get(column, "").strip() for column in _RIME_COLUMNS]) for number, row in rows]
