"""Rime's dictionaries, its tables such as `custom_phrase.txt`, and the snapshots of its user dictionaries.

The last two follow librime's `table_db.cc` and `user_db.cc`.
"""

import re
from itertools import takewhile
from pathlib import Path

from wenzi.text.rime import is_rime_dictionary, read_rime_dictionary, rime_rows
from wenzi.user.lists.entries import Entry, Spelling, WordList

_TITLE = re.compile(r"# Rime (table|user dictionary)|#@/db_")
_SNAPSHOT = re.compile(r"#@/db_type\s+userdb")
_COMMITS = re.compile(r"\bc=(-?\d+)")


def recognises(path: Path, lines: list[str]) -> bool:
    is_table = any(map(_TITLE.match, _opening_comments(lines))) or path.name.startswith("custom_phrase")
    return is_table or is_rime_dictionary(lines)


def read(path: Path, lines: list[str]) -> WordList:
    return _read_dictionary(path, lines) if is_rime_dictionary(lines) else _read_table(path, lines)


def _read_dictionary(path: Path, lines: list[str]) -> WordList:
    dictionary = read_rime_dictionary(path, lines)
    entries = [Entry(number, text, code, _uncommented(weight)) for number, (text, code, weight) in dictionary.rows]
    spelling = Spelling.CODES if dictionary.has_encoder else Spelling.READINGS_OR_CODES
    imports = [path.parent / f"{name}.dict.yaml" for name in dictionary.import_tables]
    return WordList(path, entries, spelling, imports=imports)


def _read_table(path: Path, lines: list[str]) -> WordList:
    words = WordList(path, spelling=Spelling.READINGS_OR_CODES)
    comments = _opening_comments(lines)
    is_export = any(line.startswith("# Rime user dictionary export") for line in comments)
    is_snapshot = any(map(_SNAPSHOT.match, comments)) and not is_export
    for number, fields in rime_rows(lines):
        text, code, weight, *_ = *fields, "", ""
        if is_snapshot:
            commits = _COMMITS.search(weight)
            text, code, weight = code, text, commits[1] if commits else ""
        if weight.startswith("-"):
            words.note("passed over, as a negative count marks a word that was deleted in Rime", number, text)
        else:
            words.entries.append(Entry(number, text, code, _uncommented(weight)))
    return words


def _opening_comments(lines: list[str]) -> list[str]:
    return list(takewhile(lambda line: line.startswith("#") or not line.strip(), lines))


def _uncommented(weight: str) -> str:
    """Rime reads a weight as far as it is a number, so people put comments after it."""
    return weight.partition("#")[0].strip()
