"""Rime's `.dict.yaml`: a YAML header, the line `...`, and rows between tabs.

The rules are those of librime's `dict_settings.cc` and `entry_collector.cc`.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from wenzi.core.errors import WenziError

_COLUMNS = ["text", "code", "weight"]
_HEADER_START = re.compile(r"---\s*(#|$)|%YAML|[a-z_]+ *:(\s|$)")
_NAME = re.compile(r"\s*name *:")


class RimeDictionary(NamedTuple):
    rows: list[tuple[int, list[str]]]  # Each is the number of a line, with its text, its code and its weight.
    import_tables: list[str]
    has_encoder: bool  # Only a table of shapes, such as Wubi, has rules that make codes.


def is_rime_dictionary(lines: list[str]) -> bool:
    content = (line.strip() for line in lines if line.strip() and not line.lstrip().startswith("#"))
    return bool(_HEADER_START.match(next(content, ""))) and any(map(_NAME.match, lines))


def read_rime_dictionary(path: Path, lines: list[str]) -> RimeDictionary:
    end = next((number for number, line in enumerate(lines, 1) if line.strip() == "..."), None)
    if end is None:
        raise WenziError(f"{path}: the Rime header has no end; put a line of three dots after it")
    header = _parse_header(lines[:end])
    columns, tables = header.get("columns") or _COLUMNS, header.get("import_tables") or []
    if not (header and _is_list_of_names(columns) and _is_list_of_names(tables) and "text" in columns):
        raise WenziError(f"{path}: the header, up to line {end}, is not that of a Rime dictionary; mend it")
    rows = []
    for number, fields in rime_rows(lines, end):
        named = dict(zip(columns, fields, strict=False))
        rows.append((number, [named.get(column, "") for column in _COLUMNS]))
    encoder = header.get("encoder")
    return RimeDictionary(rows, tables, isinstance(encoder, dict) and "rules" in encoder)


def rime_rows(lines: list[str], start: int = 0) -> Iterator[tuple[int, list[str]]]:
    """The fields of each row, with the number of its line. After the line `# no comment`, a word may start with #."""
    has_comments = True
    for number, line in enumerate(lines[start:], start + 1):
        if has_comments and line.lstrip(" ").startswith("#"):
            has_comments = line.strip() != "# no comment"
        elif line.strip():
            yield number, [field.strip() for field in line.split("\t")]


def _parse_header(lines: list[str]) -> dict[str, Any]:
    """Empty if it is no YAML mapping. Rime's parser allows tabs as spaces, and reads no value as a date."""
    import yaml

    try:
        header = yaml.load("\n".join(line.replace("\t", " ") for line in lines), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return {}
    return header if isinstance(header, dict) else {}


def _is_list_of_names(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)
