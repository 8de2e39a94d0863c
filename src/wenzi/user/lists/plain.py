"""Lists that people make in an editor or a spreadsheet, and Wenzi's own TSV and CSV."""

import re
from collections import Counter
from itertools import filterfalse, takewhile
from pathlib import Path

from wenzi.text.numbers import is_number, plain_number, uses_decimal_commas
from wenzi.text.tables import Row, content_lines, split_rows
from wenzi.user.lists.entries import MOST_LOG_WEIGHT, Entry, WordList, has_han, mostly
from wenzi.user.lists.learned import LearnedRows, unguarded

_HEADINGS = {
    "text": "word|text|phrase|term|name|[词詞][语語条條组組汇彙]?|姓名|名[称稱]|汉字|漢字|中文|単語|語句",
    "reading": "reading|pinyin|code|拼音|读音|讀音|编码|編碼|よみ|読み",
    "weight": "weight|count|freq(uency)?|词频|詞頻|[权權]重|[频頻][率次度]|次[数數]",
    "picks": "picks",
}
_MOST_TITLES = 3
_POINT_AND_THREE_DIGITS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_COMMENTED_ROW = re.compile(r"#[^\s#]+\t")


def read(path: Path, lines: list[str]) -> WordList:
    words = WordList(path)
    lines, damaged = _take_learned(words, lines)
    separator, rows = split_rows(content_lines(lines))
    for number, line in enumerate(lines, 1):
        if _COMMENTED_ROW.match(line):
            words.note("passed over as a comment; if it is a word, put ' before it", number, line)

    start, columns = _find_header(rows)
    for number, fields in rows[:start]:
        what = "passed over as a title; if it is a word, give it a reading or move it down"
        words.note(what, number, " ".join(fields).strip())
    has_decimal_commas = uses_decimal_commas(rows, separator)
    if columns:
        if len(columns) == 1:
            words.note("passed over as a header", rows[start][0], " ".join(rows[start][1]))
        words.entries = [_named_entry(row, columns, has_decimal_commas) for row in rows[start + 1 :]]
    else:
        column = _word_column(rows[start:])
        words.entries = [_entry(row, column, separator, has_decimal_commas) for row in rows[start:]]

    if _has_log_weights(words, separator):
        words.has_log_weights = True
        words.note_weights("the weight is taken for a logarithm, as not all of the list's can be counts")
    else:
        _note_doubtful_weights(words)
    words.entries += damaged
    return words


def _take_learned(words: WordList, lines: list[str]) -> tuple[list[str], list[Entry]]:
    """Read the rows that hold what was learned. Returns the lines with those made blank, and the damaged ones."""
    learned, others, damaged = LearnedRows(), list(lines), []
    for place, line in enumerate(lines):
        try:
            if "#" in line and learned.take(line):
                others[place] = ""
        except ValueError:
            others[place] = ""
            damaged.append(Entry(place + 1, "", fault="the row of what was learned is damaged; remove it"))
    words.learned = learned.contents
    return others, damaged


def _find_header(rows: list[Row]) -> tuple[int, dict[str, int]]:
    """How many titles stand above the table, and the place of each column if a header names them.

    Whatever stands above a header of several known names is a title. So is a lone field above rows that all have more.
    """
    sizes = [len(list(filter(None, fields))) for _, fields in rows]
    lone = len(list(takewhile(lambda size: size == 1, sizes)))
    headers = [_columns(fields) for _, fields in rows[: _MOST_TITLES + 1]]
    for place, columns in enumerate(headers):
        if len(columns) > 1 or (columns and place == lone):
            return place, columns
    if headers and headers[0]:
        return 0, headers[0]
    are_titles = lone <= min(_MOST_TITLES, len(rows) - lone) and 1 not in sizes[lone:]
    return (lone if are_titles else 0), {}


def _columns(fields: list[str]) -> dict[str, int]:
    """Empty unless the row is a header. With one known name and some pinyin, it is a row for that very word."""
    columns = {
        name: place
        for place, field in enumerate(fields)
        for name, pattern in _HEADINGS.items()
        if re.fullmatch(pattern, field, re.IGNORECASE)
    }
    is_word = len(columns) == 1 and any(field and field.isascii() for field in fields[1:])
    return columns if "text" in columns and not is_word else {}


def _named_entry(row: Row, columns: dict[str, int], has_decimal_commas: bool) -> Entry:
    number, fields = row
    named = {name: fields[place] for name, place in columns.items() if place < len(fields)}
    weight = plain_number(named.get("weight", ""), has_decimal_commas)
    return Entry(number, unguarded(named.get("text", "")), named.get("reading", ""), weight, named.get("picks", ""))


def _word_column(rows: list[Row]) -> int:
    """Counted among the fields that are not empty, it is the one that most often holds the first Chinese character."""
    places = Counter(_first_han(list(filter(None, fields))) for _, fields in rows)
    return next((place for place, _ in places.most_common() if place is not None), 0)


def _first_han(fields: list[str]) -> int | None:
    return next((place for place, field in enumerate(fields) if has_han(field)), None)


def _entry(row: Row, column: int, separator: str, has_decimal_commas: bool) -> Entry:
    """The reading stands before the word or after it. Numbers follow the word, or else one stands just before it."""
    number, fields = row
    fields = [field for field in fields if field] or [""]
    place = _first_han(fields)
    if place is None or (separator != " " and place > column + 1):  # So far to the right, it is a remark.
        place = min(column, len(fields) - 1)
    before = [plain_number(field, has_decimal_commas) for field in fields[:place]]
    after = [plain_number(field, has_decimal_commas) for field in fields[place + 1 :]]

    numbers = list(filter(is_number, after)) or list(filter(is_number, before[-1:]))
    spelled = list(filterfalse(is_number, before))
    if separator == " ":  # Syllables may be apart. What follows a number is a part of speech, as in jieba's lists.
        spelled = [" ".join(spelled or takewhile(lambda field: not is_number(field), after))]
    else:
        spelled += filterfalse(is_number, after)
    reading, remark, *_ = *spelled, "", ""
    if not numbers and remark[:1].isdigit():
        numbers = [remark]  # It was meant for a weight, and will be reported.
    weight, picks, *_ = *numbers, "", ""
    fault = "expected a count and perhaps a number of picks, but found more; add a header" if numbers[2:] else ""
    return Entry(number, unguarded(fields[place]), reading, weight, picks, remark, fault=fault)


def _note_doubtful_weights(words: WordList) -> None:
    has_weights = mostly([bool(entry.weight) for entry in words.entries])
    for entry in words.entries:
        if has_weights and entry.remark and not entry.weight:
            words.note("imported with a weight of 1, as its own is not a number", entry.place, entry.remark)
        elif _POINT_AND_THREE_DIGITS.fullmatch(entry.weight):
            words.note(
                "the point is taken for a decimal point; remove it if it parts thousands", entry.place, entry.weight
            )


def _has_log_weights(words: WordList, separator: str) -> bool:
    """Tools that write for fcitx5 do not all keep to its form. Such weights are small, and mostly 0 or below."""
    weights = words.weights()
    if 2 * len(weights) <= len(words.entries) or any(entry.picks for entry in words.entries):
        return False
    are_whole = all(entry.weight.isdigit() for entry in words.entries if entry.weight)
    return max(weights) <= 0 or (separator == " " and not are_whole and max(weights) <= MOST_LOG_WEIGHT)
