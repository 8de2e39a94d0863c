"""Reads the word lists of other programs, and our own."""

import re
import unicodedata
from itertools import filterfalse, takewhile
from pathlib import Path
from typing import NamedTuple

from wenzi.errors import WenziError
from wenzi.limits import ENCODINGS, MAX_USER_WORDS, MAX_WORD_LENGTH
from wenzi.text.clauses import HAN
from wenzi.text.tables import RIME, Table, read_table
from wenzi.user.readings import Reader
from wenzi.user.scel import MAGIC, scel_rows
from wenzi.user.store import Word

GUARDED = re.compile(r"'*[=+@#-]")  # a spreadsheet or a reader would not take it for text, so an apostrophe goes before
_MOST_BYTES, _MOST_WEIGHT = 200_000_000, 1e15
_NUMBER = re.compile(r"(?i)[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?%?", re.ASCII).fullmatch
_HAS_HAN = re.compile(f"[{HAN}]").search
_HAS_KANA, _HAS_WORD = re.compile("[ぁ-ヶ]").search, re.compile(f"[{HAN}ァ-ヶ]").search
_KANA_FIELD = re.compile(r"(?m)(^|[\t,])[ぁ-んー]{2,}[\t,\r\n]").search
_GROUPED = re.compile(r"\d{1,3}([, \xa0\u202f]\d{3})+")
_HEADINGS = {
    "text": "word|text|phrase|term|name|词|词[语条组汇]|姓名|名称|汉字|中文|単語|語句",
    "reading": "reading|pinyin|code|拼音|读音|编码|よみ|読み",
    "weight": "weight|count|freq(uency)?|词频|权重|频率|频次|次数|頻度",
    "picks": "picks",
}


class Imported(NamedTuple):
    words: list[Word]
    faults: list[str]


class _Row(NamedTuple):
    text: str
    pinyin: str
    numbers: list[str]


def read_words(path: Path, reader: Reader, lang: str = "") -> Imported:
    """The good rows, and a message for each of the others."""
    table, unit = _table(path, lang)
    table = _from_japanese_ime(table)
    rows = _rows(table)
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
    return read_table(path, ENCODINGS[lang or "zh"]), "line"


def _from_japanese_ime(table: Table) -> Table:
    """Mozc and MS-IME write a reading, a word, its part of speech and a comment. MS-IME's own lines start with !."""
    rows = [(number, fields) for number, fields in table.rows if not fields[0].startswith("!")]
    theirs = sum(len(fields) > 2 and bool(_HAS_KANA(fields[0]) and _HAS_WORD(fields[2])) for _, fields in rows)
    if 2 * theirs <= len(rows):
        return table
    wanted = (
        (number, fields) for number, fields in rows if fields[2:3] != ["抑制単語"]
    )  # those are never to be offered
    return Table(
        RIME, [(number, [*fields[1:2], fields[0]] if fields[1:2] != [""] else []) for number, fields in wanted]
    )


def _rows(table: Table) -> list[tuple[int, _Row]]:
    """A title is one field before rows that all have more. A header says which columns count."""
    first = [list(filter(None, fields)) for _, fields in table.rows[:20]]
    titled = (
        table.kind != RIME and len(first) > 1 and len(first[0]) == 1 and all(len(fields) > 1 for fields in first[1:])
    )
    rows, columns = table.rows[titled:], dict[str, int]()
    for place, field in enumerate(rows[0][1] if rows and table.kind != RIME else []):
        columns |= {name: place for name, pattern in _HEADINGS.items() if re.fullmatch(pattern, field, re.IGNORECASE)}
    if "text" not in columns or not _is_header(rows[0][1], len(columns)):
        return [(number, _row(fields, table.kind)) for number, fields in rows]

    def named(fields: list[str]) -> _Row:
        text, reading, weight, picks = (
            "".join(fields[columns[name] :][:1]) if name in columns else "" for name in _HEADINGS
        )
        return _Row(_unguarded(text), reading, [_ungrouped(weight) or "1", *filter(None, [picks])])

    return [(number, named(fields)) for number, fields in rows[1:]]


def _is_header(fields: list[str], known: int) -> bool:
    """With one known name, it may be a row for that very word."""
    return known > 1 or not any(field.isascii() and field for field in fields[1:])


def _row(fields: list[str], kind: str) -> _Row:
    """The word is the first field with a Chinese character. Notes after its reading or its numbers are passed over."""
    fields = [_ungrouped(field) for field in fields if field] or [""]
    place = 0 if kind == RIME else next((place for place, field in enumerate(fields) if _HAS_HAN(field)), 0)
    before, after = fields[:place], fields[place + 1 :]
    numbers = list(filter(_NUMBER, after)) or list(
        filter(_NUMBER, before[-1:])
    )  # a number before others is a row's own
    spelled = list(filterfalse(_NUMBER, before)) or list(takewhile(lambda field: not _NUMBER(field), after))
    spelled = spelled or ([] if kind == " " else list(filterfalse(_NUMBER, after)))
    return _Row(_unguarded(fields[place]), " ".join(spelled if kind == " " else spelled[:1]), numbers)


def _unguarded(text: str) -> str:
    return text[1:] if text[:1] == "'" and GUARDED.match(text) else text


def _ungrouped(field: str) -> str:
    return re.sub(r"\D", "", field) if field[:1].isdigit() and _GROUPED.fullmatch(field) else field


def _are_logarithms(kind: str, numbers: list[list[str]]) -> bool:
    """fcitx5 writes one log10 weight, which is mostly 0 or below, between spaces. Counts are whole and often large."""
    weights = [float(row[0].rstrip("%")) for row in numbers if row and _NUMBER(row[0])]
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
        raise WenziError(
            "the reading is not whole pinyin syllables, or kana" if pinyin else "no reading is known; add one"
        )
    if reading.isascii() and reading.count(" ") + 1 != len(text) and all(map(_HAS_HAN, text)):
        raise WenziError("the reading has not one syllable for each character; mend or remove the row")
    if not all(map(_NUMBER, numbers)):
        raise WenziError("the weight is not a number; mend or remove the row")
    weight, picks, *more = [1.0 if each.endswith("%") else float(each) for each in numbers] + [1.0, 0.0][len(numbers) :]
    weight = float(f"{10**weight:.12g}") if logarithms and numbers else weight
    if more or not (0 <= weight <= _MOST_WEIGHT and 0 <= picks <= _MOST_WEIGHT and picks.is_integer()):
        raise WenziError("expected a count of 0 or more, and perhaps a number of picks; mend or remove the row")
    return Word(text, reading, weight, int(picks))
