"""Tagged text, as CoNLL-U or as lines of `word/TAG`, and tag dictionaries."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path
from sys import intern

from wenzi.core.errors import WenziError
from wenzi.text.files import read_lines

Sentence = Sequence[tuple[str, str]]  # words with their tags
_COLUMNS = {"upos": 3, "xpos": 4}
_ROW = re.compile(r"[0-9]+([-.][0-9]+)?\t[^\t]*\t[^\t]*\t").match


def read_tagged(path: str | PathLike[str], tags: str = "upos", encoding: str | None = None) -> list[Sentence]:
    """`tags` names the column of a CoNLL-U file."""
    if tags not in _COLUMNS:
        raise WenziError(f"no such column of tags: {tags!r}; choose upos or xpos")
    lines = read_lines(Path(path), encoding)
    try:
        sentences = list(_conllu(lines, tags) if any(map(_ROW, lines[:1000])) else _slashed(lines))
    except WenziError as error:
        raise WenziError(f"{path}, {error}") from None
    if not sentences:
        raise WenziError(f"{path}: holds no sentence; give CoNLL-U, or lines of word/TAG")
    return sentences


def _conllu(lines: list[str], tags: str) -> Iterator[Sentence]:
    """Ranges such as 1-2 and empty nodes such as 1.1 are no words. A sentence also ends where numbering starts anew."""
    sentence: list[tuple[str, str]] = []
    for number, line in enumerate(lines, 1):
        fields = line.split("\t")
        if sentence and not line.strip():
            yield sentence
            sentence = []
        if line.startswith("#") or not line.strip():
            continue
        if not _ROW(line) or len(fields) <= _COLUMNS[tags]:
            raise WenziError(f"line {number}: expected the ten columns of CoNLL-U, with tabs between; mend the line")
        if fields[0] == "1" and len(sentence) > 1:
            yield sentence
            sentence = []
        if fields[0].isdigit():
            if (tag := fields[_COLUMNS[tags]].strip()) in ("", "_"):
                raise WenziError(f"line {number}: the word has no {tags.upper()}; add it, or choose the other column")
            sentence.append((intern(fields[1]), intern(tag)))
    yield from [sentence] if sentence else []


def _slashed(lines: list[str]) -> Iterator[Sentence]:
    for number, line in enumerate(lines, 1):
        parts = [item.rpartition("/") for item in line.split()]
        if not all(word and tag for word, _, tag in parts):
            raise WenziError(
                f"line {number}: expected word/TAG for each word, or a CoNLL-U file; mend or remove the line"
            )
        if parts:
            yield [(intern(word), intern(tag)) for word, _, tag in parts]


def read_dictionary(path: str | PathLike[str], encoding: str | None = None) -> dict[str, set[str]]:
    """A line is a word, and then the tags that it may have. Counts are passed over."""
    tags = defaultdict(set)
    for number, line in enumerate(read_lines(Path(path), encoding), 1):
        word, *fields = line.split() or [""]
        listed = [tag for field in fields for tag in re.split(r"(?<=\w),(?=\w)", field) if not tag.isdigit()]
        if word and not listed:
            raise WenziError(f"{path}, line {number}: expected a word and then its tags; mend or remove the line")
        for tag in listed:
            tags[word].add(tag)
    if not tags:
        raise WenziError(f"{path}: holds no word; give a word and then its tags on each line")
    return dict(tags)
