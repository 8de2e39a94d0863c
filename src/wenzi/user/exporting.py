"""Writes the user's words for other programs, and for `importing`."""

import csv
import io
import json
import math
from collections.abc import Iterable
from pathlib import Path

from wenzi.user.rows import GUARDED
from wenzi.user.store import Word


def form_of(path: Path) -> str:
    """The format that a file's name asks for."""
    return "csv" if ".csv" in path.suffixes else "rime" if ".yaml" in path.suffixes else "tsv"


def suits(word: Word, form: str) -> bool:
    """Another program's format holds only words of its own language."""
    return form in ("tsv", "csv") or word.reading.isascii() != (form == "mozc")


def export(words: Iterable[Word], form: str, name: str = "wenzi") -> str:
    """Only TSV and CSV keep picks apart from weights."""
    words = sorted((word for word in words if suits(word, form)), key=lambda word: (word.reading, word.text))
    words = [word if word.reading.isascii() else word._replace(reading=word.reading.replace(" ", "")) for word in words]
    if form == "mozc":
        return "".join(f"{word.reading}\t{word.text}\t名詞\t\n" for word in words)
    if form == "rime":
        rows = (f"{word.text}\t{word.reading}\t{word.weight + word.picks:.15g}\n" for word in words)
        return f'---\nname: {json.dumps(name)}\nversion: "1"\nsort: by_weight\n...\n# no comment\n' + "".join(rows)
    if form == "fcitx5":
        return "".join(map(_fcitx5_row, words))
    writer = csv.writer(out := io.StringIO(), delimiter="," if form == "csv" else "\t", lineterminator="\n")
    for text, reading, weight, picks in words:
        writer.writerow(["'" * bool(GUARDED.match(text)) + text, reading, f"{weight:.15g}", picks])
    return "\ufeff" * (form == "csv") + out.getvalue()  # without the mark, Excel takes it for a legacy encoding


def _fcitx5_row(word: Word) -> str:
    text = json.dumps(word.text, ensure_ascii=False) if set(word.text) & set(' "\\#') else word.text
    return f"""{text} {word.reading.replace(" ", "'")} {math.log10(word.weight + word.picks or 1):.14f}\n"""
