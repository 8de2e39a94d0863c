"""The text form of fcitx5's pinyin dictionaries, as libime's `pinyindictionary.cpp` reads it.

A row is a word, its syllables between apostrophes, and perhaps a log10 weight. Any white space parts them.
"""

import re
from pathlib import Path

from wenzi.text.numbers import is_number
from wenzi.text.tables import spaced_fields
from wenzi.user.lists.entries import MOST_LOG_WEIGHT, Entry, WordList, first_rows, is_all_han, mostly

MAGIC = b"\x00\x0f\xc6\x13"  # The binary form starts so.
_SYLLABLES = re.compile(r"[A-Za-z]+('[A-Za-z]+)*")
_MOST_WHOLE_LOG = 4  # Converters write counts in this form too, and a real weight is seldom above 0.


def recognises(path: Path, lines: list[str]) -> bool:
    """Rows that all have tabs are TSV, whose weights are counts, unless one of them is below zero."""
    rows = first_rows(lines)
    if not mostly([_is_row(spaced_fields(row)) for row in rows]):
        return False
    if all("\t" in row for row in rows) and not any("\t-" in row for row in rows):
        return False
    return all(len(fields) < 4 or not is_number(fields[2]) for fields in map(spaced_fields, rows))


def read(path: Path, lines: list[str]) -> WordList:
    """Every weight is a logarithm."""
    words = WordList(path, has_log_weights=True)
    for number, line in enumerate(lines, 1):
        fields = spaced_fields(line.strip())
        if not fields or (line.startswith("#") and not _is_row(fields)):
            continue
        text, *rest = fields
        weight = rest.pop() if rest and is_number(rest[-1]) else ""
        words.entries.append(Entry(number, text, " ".join(rest).replace("'", " "), weight))
    return words


def read_with_either_weights(path: Path, lines: list[str]) -> WordList:
    """For a list that only looks like fcitx5's. Weights that are far too large for logarithms are counts."""
    words = read(path, lines)
    weights = words.weights()
    are_whole = all(entry.weight.isdigit() for entry in words.entries if entry.weight)
    if max(weights, default=0) > (_MOST_WHOLE_LOG if are_whole else MOST_LOG_WEIGHT):
        words.has_log_weights = False
        words.note_weights("the weight is taken for a count; if it is a logarithm, import with --format fcitx5")
    elif are_whole:
        words.note_weights(
            "the weight is taken for a logarithm, as in fcitx5; if it is a count, import with --format tsv"
        )
    return words


def _is_row(fields: list[str]) -> bool:
    if len(fields) not in (2, 3) or fields[0] == "#" or not _SYLLABLES.fullmatch(fields[1]):
        return False
    text, syllables, *weight = fields
    is_split = "'" in syllables or len(text) == 1 or not is_all_han(text)
    return is_split and all(map(is_number, weight))
