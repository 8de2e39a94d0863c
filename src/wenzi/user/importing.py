"""Reads the word lists of other programs, and our own."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from wenzi.errors import WenziError
from wenzi.limits import MAX_USER_WORDS, MAX_WORD_LENGTH
from wenzi.text.clauses import HAN
from wenzi.text.tables import RIME, Table, read_table
from wenzi.user.readings import Reader
from wenzi.user.scel import MAGIC, scel_rows
from wenzi.user.store import Word

GUARDED = re.compile(r"'*[=+@#-]")  # a spreadsheet or a reader would not take it for text, so an apostrophe goes before
_MOST_BYTES, _MOST_WEIGHT = 200_000_000, 1e15
_NUMBER = re.compile(r"(?i)[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?%?", re.ASCII).fullmatch
_HAS_HAN = re.compile(f"[{HAN}]").search
_HEADING = re.compile(
    r"(?i)word|text|phrase|reading|pinyin|code|weight|count|freq\w*|picks|词|词[语条组频]|拼音|编码|权重|频率"
).fullmatch


class Imported(NamedTuple):
    words: list[Word]
    faults: list[str]


class _Row(NamedTuple):
    text: str
    pinyin: str
    numbers: list[str]


def read_words(path: Path, reader: Reader) -> Imported:
    """The good rows, and a message for each of the others."""
    table, unit = _table(path)
    rows = [(number, _row(fields, table.kind)) for number, fields in _body(table)]
    if not 0 < len(rows) <= MAX_USER_WORDS:
        raise WenziError(f"{path}: holds {len(rows):,} words; give from 1 to {MAX_USER_WORDS:,}")
    logarithms, result = _are_logarithms(table.kind, [row.numbers for _, row in rows]), Imported([], [])
    for number, row in rows:
        try:
            result.words.append(_word(row, logarithms, reader))
        except WenziError as error:
            result.faults.append(f"{path}, {unit} {number}: {error}")
    return result


def _table(path: Path) -> tuple[Table, str]:
    if path.is_file():
        if path.stat().st_size > _MOST_BYTES:
            raise WenziError(f"{path}: is past the limit of {_MOST_BYTES // 10**6} MB; split it")
        with path.open("rb") as file:
            if file.read(len(MAGIC)) == MAGIC:
                return Table("\t", list(enumerate(scel_rows(path), 1))), "word"
    return read_table(path), "line"


def _body(table: Table) -> list[tuple[int, list[str]]]:
    """Without a title, which is one field before rows that all have more, and without the names of the columns."""
    rows = [(number, [field for field in fields if field]) for number, fields in table.rows[:20]]
    if table.kind == RIME or not rows:
        return table.rows
    titled = len(rows[0][1]) == 1 and len(rows) > 1 and all(len(fields) > 1 for _, fields in rows[1:])
    names = rows[titled][1]
    headed = all(map(_HEADING, names)) and (len(names) > 1 or names[0].isascii())
    return table.rows[titled + headed :]


def _row(fields: list[str], kind: str) -> _Row:
    fields = [field for field in fields if field] or [""]
    if kind != RIME and not _HAS_HAN(fields[0]) and any(map(_HAS_HAN, fields)):
        fields.sort(key=lambda field: not _HAS_HAN(field))  # the reading or the count came first
    text = fields[0][1:] if fields[0][:1] == "'" and GUARDED.match(fields[0]) else fields[0]
    numbers = [field for field in fields[1:] if _NUMBER(field)]
    return _Row(text, " ".join([field for field in fields[1:] if field not in numbers]), numbers)


def _are_logarithms(kind: str, numbers: list[list[str]]) -> bool:
    """fcitx5 writes one log10 weight, which is mostly 0 or below, between spaces. Counts are whole and often large."""
    weights = [float(row[0].rstrip("%")) for row in numbers if row]
    if kind == RIME or not weights or max(map(len, numbers)) > 1 or max(weights) > 15:
        return False
    return max(weights) <= 0 or (kind == " " and any(not row[0].isdigit() for row in numbers if row))


def _word(row: _Row, logarithms: bool, reader: Reader) -> Word:
    text, pinyin, numbers = row
    if not 0 < len(text) <= MAX_WORD_LENGTH or len(pinyin) > 8 * MAX_WORD_LENGTH:
        raise WenziError(f"expected a word of 1 to {MAX_WORD_LENGTH} characters; shorten or remove the row")
    if not text.isprintable() and any(unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") for each in text):
        raise WenziError("the word holds a control character; remove it")
    reading = reader.parse(text, pinyin) if pinyin else reader.guess(text)
    if not reading:
        raise WenziError("expected a word and its pinyin, in whole syllables; mend or remove the row")
    weight, picks, *more = [1.0 if each.endswith("%") else float(each) for each in numbers] + [1.0, 0.0][len(numbers) :]
    weight = float(f"{10**weight:.12g}") if logarithms and numbers else weight
    if more or not (0 <= weight <= _MOST_WEIGHT and 0 <= picks <= _MOST_WEIGHT and picks.is_integer()):
        raise WenziError("expected a count of 0 or more, and perhaps a number of picks; mend or remove the row")
    return Word(text, reading, weight, int(picks))
