"""Evaluation sets: a line is `keys<TAB>reference[<TAB>text before[<TAB>other accepted references]]`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wenzi.core.errors import WenziError
from wenzi.core.limits import MAX_KEYS
from wenzi.text.clauses import HAN
from wenzi.text.files import read_lines
from wenzi.text.tables import read_columns

_HAS_HAN = re.compile(f"[{HAN}]").search
_HAS_WORD = re.compile(f"[{HAN}ぁ-ヶ]").search
_HEADER = re.compile(r"(?i)(keys|input|pinyin|kana|reading)\t(?!拼音$)").match


class Item(NamedTuple):
    keys: str
    references: list[str]
    context: str


def read_set(path: Path, lang: str = "zh", encoding: str | None = None) -> list[Item]:
    """Blank lines are passed over. A title or a header is refused, as it would count as errors."""
    items: list[Item] = []
    for number, fields in read_columns(path, encoding, lang):
        keys, reference, context, *others = (*fields, "", "")
        if not keys or not reference:
            raise WenziError(f"{path}, line {number}: expected keys, a tab and the right text; fix or remove the line")
        if keys.startswith('"') and keys.endswith('"'):
            raise WenziError(f"{path}, line {number}: the fields are in quotes; save the file without them")
        if len(keys) > MAX_KEYS:
            raise WenziError(f"{path}, line {number}: more than {MAX_KEYS:,} keys; split the line")
        if not items and (_HAS_HAN(keys) or not _HAS_WORD(reference) or _HEADER(f"{keys}\t{reference}")):
            raise WenziError(f"{path}, line {number}: not keys and then their text; if it is a header, remove it")
        items.append(Item(keys, [reference, *filter(None, others)], context))
    if not items:
        raise WenziError(f"{path}: the set is empty; give a line of keys, a tab and the right text for each item")
    return items


def read_answers(path: Path, count: int, lang: str = "zh", encoding: str | None = None) -> Iterator[list[str]]:
    """Another engine's text for each item, up to any tab."""
    lines = read_lines(path, encoding, lang)
    if len(lines) < count or any(map(str.strip, lines[count:])):
        raise WenziError(f"{path}: has {len(lines):,} lines for {count:,} items; give one for each, in order")
    if not any(map(_HAS_WORD, (line.partition("\t")[0] for line in lines))):
        raise WenziError(f"{path}: its lines do not start with converted text; put that first")
    return ([line.partition("\t")[0].strip()] for line in lines)
