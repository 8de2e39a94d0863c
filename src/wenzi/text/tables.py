"""Files as rows of fields: parted by tabs, commas, semicolons or spaces, or the body of a Rime `.dict.yaml`."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

from wenzi.text.files import read_lines
from wenzi.text.rime import is_rime_dictionary, read_rime_dictionary

Row = tuple[int, list[str]]  # The number of a line, and its fields.
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"')


class Table(NamedTuple):
    separator: str
    rows: list[Row]


def read_table(path: Path, encoding: str | None = None, lang: str = "") -> Table:
    """Blank lines and comments are passed over. A Rime row is its text, its code and its weight, in that order."""
    lines = read_lines(path, encoding, lang)
    if is_rime_dictionary(lines):
        return Table("\t", read_rime_dictionary(path, lines).rows)
    return split_rows(content_lines(lines))


def read_columns(path: Path, encoding: str | None = None, lang: str = "") -> list[Row]:
    """Rows of sentences between tabs, each with the number of its line. Quotes are text, unless all rows have them."""
    lines = [(number, line) for number, line in enumerate(read_lines(path, encoding, lang), 1) if line.strip()]
    if all(line.startswith('"') and line.endswith('"') for _, line in lines):  # A spreadsheet may save them so.
        lines = [(number, line[1:-1].replace('"\t"', "\t").replace('""', '"')) for number, line in lines]
    return [(number, [field.strip() for field in line.split("\t")]) for number, line in lines]


def content_lines(lines: list[str]) -> list[tuple[int, str]]:
    """Those that are neither blank nor comments, each with its number. As in Rime, `# no comment` ends all comments."""
    content, has_comments = [], True
    for number, padded in enumerate(lines, 1):
        line = padded.strip(" \u3000")
        if has_comments and line.startswith("#"):
            has_comments = line != "# no comment"
        elif line.strip(" \t,;"):
            content.append((number, line))
    return content


def split_rows(lines: list[tuple[int, str]]) -> Table:
    """Split numbered lines at the separator that most of the first hundred have."""
    sample = [line for _, line in lines[:100]]
    separator = max("\t,;", key=lambda separator: sum(separator in line for line in sample))
    separated = sum(separator in line for line in sample)
    only_spaced = sum(separator not in line and len(line.split()) > 1 for line in sample)
    if separated < only_spaced:
        return Table(" ", [(number, spaced_fields(line)) for number, line in lines])
    return Table(separator, [(number, split_fields(line, separator)) for number, line in lines])


def split_fields(line: str, separator: str) -> list[str]:
    """Between tabs, Mozc and others leave a word's own quotes as they are."""
    has_quoted_field = line.startswith('"') or '""' in line or (separator != "\t" and '"' in line)
    if has_quoted_field and len(line) < csv.field_size_limit():
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        fields = line.split(separator)
    return [field.strip() for field in fields]


def spaced_fields(line: str) -> list[str]:
    """fcitx5 puts a word in quotes if need be, with a backslash before each quote or backslash in it."""
    quoted = _QUOTED.match(line)
    return [re.sub(r"\\(.)", r"\1", quoted[1]), *line[quoted.end() :].split()] if quoted else line.split()
