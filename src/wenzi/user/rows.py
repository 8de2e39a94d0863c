"""Finds the word, its reading and its numbers in each row of a table, however its columns are laid out."""

import re
from itertools import filterfalse, takewhile
from typing import NamedTuple

from wenzi.text.clauses import HAN
from wenzi.text.tables import RIME, Table

GUARDED = re.compile(r"'*[=+@#-]")  # a spreadsheet or a reader would not take it for text, so an apostrophe goes before
is_number = re.compile(r"(?i)[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?%?", re.ASCII).fullmatch
has_han = re.compile(f"[{HAN}]").search
_HAS_KANA, _HAS_WORD = re.compile("[ぁ-ヶ]").search, re.compile(f"[{HAN}ァ-ヶ]").search
_GROUPED = re.compile(r"[1-9]\d{0,2}([, \xa0\u202f]\d{3})+")
_SUPPRESSED = "抑制単語"  # the part of speech of a word that is never to be offered
_HEADINGS = {
    "text": "word|text|phrase|term|name|词|词[语条组汇]|姓名|名称|汉字|中文|単語|語句",
    "reading": "reading|pinyin|code|拼音|读音|编码|よみ|読み",
    "weight": "weight|count|freq(uency)?|词频|权重|频率|频次|次数|頻度",
    "picks": "picks",
}


class Row(NamedTuple):
    text: str
    spelled: str
    numbers: list[str]


def rows_in(table: Table) -> list[tuple[int, Row]]:
    """A title is one field before rows that all have more. A header says which columns count."""
    table = _from_japanese_ime(table)
    first = [list(filter(None, fields)) for _, fields in table.rows[:20]]
    titled = (
        table.kind != RIME and len(first) > 1 and len(first[0]) == 1 and all(len(fields) > 1 for fields in first[1:])
    )
    rows, columns = table.rows[titled:], dict[str, int]()
    for place, field in enumerate(rows[0][1] if rows and table.kind != RIME else []):
        columns |= {name: place for name, pattern in _HEADINGS.items() if re.fullmatch(pattern, field, re.IGNORECASE)}
    if "text" not in columns or not _is_header(rows[0][1], len(columns)):
        return [(number, _row(fields, table.kind)) for number, fields in rows]

    def named(fields: list[str]) -> Row:
        text, reading, weight, picks = (
            "".join(fields[columns[name] :][:1]) if name in columns else "" for name in _HEADINGS
        )
        return Row(_unguarded(text), reading, [_ungrouped(weight, table.kind) or "1", *filter(None, [picks])])

    return [(number, named(fields)) for number, fields in rows[1:]]


def _is_header(fields: list[str], known: int) -> bool:
    """With one known name, it may be a row for that very word."""
    return known > 1 or not any(field.isascii() and field for field in fields[1:])


def _row(fields: list[str], kind: str) -> Row:
    """The word is the first field with a Chinese character. Notes after its reading or its numbers are passed over."""
    fields = [_ungrouped(field, kind) for field in fields if field] or [""]
    place = 0 if kind == RIME else next((place for place, field in enumerate(fields) if has_han(field)), 0)
    before, after = fields[:place], fields[place + 1 :]
    numbers = list(filter(is_number, after)) or list(filter(is_number, before[-1:]))
    spelled = list(filterfalse(is_number, before)) or list(takewhile(lambda field: not is_number(field), after))
    spelled = spelled or ([] if kind == " " else list(filterfalse(is_number, after)))
    return Row(_unguarded(fields[place]), " ".join(spelled if kind == " " else spelled[:1]), numbers)


def _unguarded(text: str) -> str:
    return text[1:] if text[:1] == "'" and GUARDED.match(text) else text


def _ungrouped(field: str, kind: str) -> str:
    """Where semicolons part the fields, a point parts thousands."""
    grouped = field[:1].isdigit() and _GROUPED.fullmatch(field.replace(".", ",") if kind == ";" else field)
    return re.sub(r"\D", "", field) if grouped else field


def _from_japanese_ime(table: Table) -> Table:
    """Mozc and MS-IME write a reading, a word, its part of speech and a comment. MS-IME's own lines start with !."""
    rows = [(number, fields) for number, fields in table.rows if not fields[0].startswith("!")]
    theirs = sum(len(fields) > 2 and bool(_HAS_KANA(fields[0]) and _HAS_WORD(fields[2])) for _, fields in rows)
    if 2 * theirs <= len(rows):
        return table
    wanted = [(number, [*fields, ""]) for number, fields in rows if fields[2:3] != [_SUPPRESSED]]
    return Table(RIME, [(number, [word, reading] if word else []) for number, (reading, word, *_) in wanted])
