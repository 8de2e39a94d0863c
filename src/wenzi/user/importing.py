"""Reads the word lists of other programs, and our own."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from wenzi.errors import WenziError
from wenzi.limits import MAX_USER_WORDS, MAX_WORD_LENGTH
from wenzi.text.tables import RIME, Table, read_table
from wenzi.user.readings import Reader
from wenzi.user.rows import Row, has_han, is_number, rows_in
from wenzi.user.scel import MAGIC, scel_rows
from wenzi.user.store import Word

_MOST_BYTES, _MOST_WEIGHT = 200_000_000, 1e15
_KANA_FIELD = re.compile(r"(?m)(^|[\t,])[ぁ-んー]{2,}[\t,\r\n]").search


class Imported(NamedTuple):
    words: list[Word]
    faults: list[str]


def read_words(path: Path, reader: Reader, lang: str = "") -> Imported:
    """The good rows, and a message for each of the others."""
    table, unit = _table(path, lang)
    rows = rows_in(table)
    if not 0 < len(rows) <= MAX_USER_WORDS:
        raise WenziError(f"{path}: holds {len(rows):,} words; give from 1 to {MAX_USER_WORDS:,}")
    logarithms, result = _are_logarithms(table.kind, [row.numbers for _, row in rows]), Imported([], [])
    for number, row in rows:
        try:
            result.words.append(_word(row, logarithms, reader))
        except WenziError as error:
            result.faults.append(f"{path}, {unit} {number}: {error}")
    return result


def _table(path: Path, lang: str) -> tuple[Table, str]:
    if path.is_file():
        if path.stat().st_size > _MOST_BYTES:
            raise WenziError(f"{path}: is past the limit of {_MOST_BYTES // 10**6} MB; split it")
        with path.open("rb") as file:
            head = file.read(4096)
        if head.startswith(MAGIC):
            return Table("\t", list(enumerate(scel_rows(path), 1))), "word"
        lang = lang or "ja" * bool(_KANA_FIELD(head.decode("cp932", "replace")))
    return read_table(path, lang=lang or "zh"), "line"


def _are_logarithms(kind: str, numbers: list[list[str]]) -> bool:
    """fcitx5 writes one log10 weight, which is mostly 0 or below, between spaces. Counts are whole and often large."""
    weights = [float(row[0].rstrip("%")) for row in numbers if row and is_number(row[0])]
    if kind == RIME or not weights or max(map(len, numbers)) > 1 or max(weights) > 15:
        return False
    return max(weights) <= 0 or (kind == " " and any(not row[0].isdigit() for row in numbers if row))


def _word(row: Row, logarithms: bool, reader: Reader) -> Word:
    text, spelled, numbers = row
    if not 0 < len(text) <= MAX_WORD_LENGTH or len(spelled) > 8 * MAX_WORD_LENGTH:
        raise WenziError(f"expected a word of 1 to {MAX_WORD_LENGTH} characters; shorten or remove the row")
    if not text.isprintable() and any(unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") for each in text):
        raise WenziError("the word holds a control character; remove it")
    reading = reader.parse(text, spelled) if spelled else reader.guess(text)
    if not reading:
        raise WenziError(
            "the reading is neither all kana nor whole pinyin syllables" if spelled else "no reading is known; add one"
        )
    if reading.isascii() and reading.count(" ") + 1 != len(text) and all(map(has_han, text)):
        raise WenziError("the reading has not one syllable for each character; mend or remove the row")
    if not all(map(is_number, numbers)):
        raise WenziError("the weight is not a number; mend or remove the row")
    weight, picks, *more = [1.0 if each.endswith("%") else float(each) for each in numbers] + [1.0, 0.0][len(numbers) :]
    weight = float(f"{10**weight:.12g}") if logarithms and numbers else weight
    if more or not (0 <= weight <= _MOST_WEIGHT and 0 <= picks <= _MOST_WEIGHT and picks.is_integer()):
        raise WenziError("expected a count of 0 or more, and perhaps a number of picks; mend or remove the row")
    return Word(text, reading, weight, int(picks))
