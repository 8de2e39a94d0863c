"""Writes the user's words for other programs, and for `importing`."""

import csv
import io
import json
import math
import re
from collections.abc import Iterable
from pathlib import Path

from wenzi.core.limits import LANGUAGES
from wenzi.text.kana import full_width
from wenzi.text.outputs import FileKind
from wenzi.user.conjugation import FIVE_STEP, ONE_STEP, can_conjugate, row_of
from wenzi.user.lists.learned import ROW_START, guarded, rows_of
from wenzi.user.readings import is_code, language_of, parse_code
from wenzi.user.tables import Contents, Word

_FORMAT_LANGUAGES = {"rime": "zh", "fcitx5": "zh", "mozc": "ja"}
_READING = rf"[a-z' ]+|[ぁ-ー、。]+|\"?({'|'.join(LANGUAGES)})[:/].+"
_TABLE_ROW = rf"[^\t]+[\t,]({_READING})[\t,][+.e\d]+[\t,]\d+"
_FCITX5_ROW = r".+ [a-z']+ -?\d+\.\d{14}"
_MOZC_ROW = r".+\t(名詞|形容詞|動詞\S+段)\t"
_ROWS = FileKind.of_lines("rows", f"{_TABLE_ROW}|{_FCITX5_ROW}|{_MOZC_ROW}|{ROW_START}.*")
_RIME_HEADER = re.compile(rb'---\s+name: ".*"\s+version: "1"\s+sort: by_weight\s+\.\.\.\s+# no comment')
EXPORT = FileKind("export of your words", lambda head: _RIME_HEADER.match(head) or _ROWS.begins(head))


def form_of(path: Path) -> str:
    """The format that a file's name asks for."""
    if ".csv" in path.suffixes:
        return "csv"
    return "rime" if ".yaml" in path.suffixes else "tsv"


def holds_learned(form: str) -> bool:
    return form not in _FORMAT_LANGUAGES


def suits(word: Word, form: str) -> bool:
    """Another program's format holds only words of its own language, and fcitx5's holds no codes."""
    if form not in _FORMAT_LANGUAGES:
        return True
    if form == "fcitx5" and is_code(word.reading):
        return False
    return language_of(word.reading) == _FORMAT_LANGUAGES[form]


def export(words: Iterable[Word], form: str, name: str = "wenzi", learned: Contents | None = None) -> str:
    """Only TSV and CSV keep picks apart from weights, mark codes as codes, and hold the rest of what was learned."""
    words = sorted((word for word in words if suits(word, form)), key=_listing_order)
    if form == "mozc":
        return "".join(map(_mozc_row, words))
    if form == "rime":
        header = f'---\nname: {json.dumps(name)}\nversion: "1"\nsort: by_weight\n...\n# no comment\n'
        return header + "".join(f"{word.text}\t{_keys(word)}\t{word.weight + word.picks:.15g}\n" for word in words)
    if form == "fcitx5":
        return "".join(map(_fcitx5_row, words))
    if form == "csv":
        return "\ufeff" + _table(words, learned, ",")  # Without the mark, Excel takes it for a legacy encoding.
    return _table(words, learned, "\t")


def _listing_order(word: Word) -> tuple[bool, str, str]:
    return is_code(word.reading), word.reading, word.text


def _table(words: list[Word], learned: Contents | None, separator: str) -> str:
    table = io.StringIO()
    writer = csv.writer(table, delimiter=separator, lineterminator="\n")
    for word in words:
        reading = word.reading if is_code(word.reading) else _keys(word)
        writer.writerow([guarded(word.text), reading, f"{word.weight:.15g}", word.picks])
    if learned:
        writer.writerows(rows_of(learned))
    return table.getvalue()


def _keys(word: Word) -> str:
    """Syllables in Latin letters need spaces between them, and kana do not."""
    if is_code(word.reading):
        return parse_code(word.reading).keys
    return word.reading if word.reading.isascii() else word.reading.replace(" ", "")


def _mozc_row(word: Word) -> str:
    """Mozc takes a row that starts with # for a comment, and reads a wide # as the same key."""
    keys = _keys(word)
    reading = full_width(keys) if keys.startswith(("#", '"')) else keys
    return f"{reading}\t{word.text}\t{_part_of_speech(word)}\t\n"


def _part_of_speech(word: Word) -> str:
    """As Mozc names it."""
    conjugation = parse_code(word.reading).conjugation if is_code(word.reading) else ""
    if not conjugation or not can_conjugate(word.text, _keys(word), conjugation):
        return "名詞"
    if conjugation == FIVE_STEP:
        return f"動詞{row_of(word.text).replace('ワア', 'ワ')}五段"
    return "動詞一段" if conjugation == ONE_STEP else "形容詞"


def _fcitx5_row(word: Word) -> str:
    text = json.dumps(word.text, ensure_ascii=False) if set(word.text) & set(' "\\#') else word.text
    syllables = word.reading.replace(" ", "'")
    return f"{text} {syllables} {math.log10(word.weight + word.picks or 1):.14f}\n"
