"""The lists of `build --words`, in any format that `dict import` reads. Each row needs a word and its spaced pinyin."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from wenzi.build.zh.names import GIVEN, SURNAME
from wenzi.build.zh.readings import Weights
from wenzi.build.zh.references import LONGEST_WORD, Reading, is_word, parse_reading
from wenzi.core.errors import WenziError
from wenzi.text.clauses import EXPRESSION
from wenzi.user.lists import read_list
from wenzi.user.lists.entries import WordList

_CLASSES = {"word": "<word>", "person": "<person>", "place": "<place>", "expression": EXPRESSION}
_NAME_PARTS = {"surname": SURNAME, "given": GIVEN}


class Listed(NamedTuple):
    """What all the lists say. A row's further field may name a class, or a part of a name."""

    words: dict[str, Weights]
    classes: dict[str, str]
    name_parts: dict[str, dict[str, Weights]]  # For each part, these are its texts with their counted readings.


def read_word_lists(paths: Iterable[Path], syllables: set[str], encoding: str | None = None) -> Listed:
    """Rime's `import_tables` are not followed, as a build notices changes only in the files that it was given."""
    found = Listed({}, {}, {})
    paths = list(paths)
    named = {path.resolve() for path in paths}
    for path in paths:
        listed = read_list(path, encoding, "zh")
        for word, reading, count, kind in _rows(listed, syllables):
            words = found.name_parts.setdefault(_NAME_PARTS[kind], {}) if kind in _NAME_PARTS else found.words
            readings = words.setdefault(word, {})
            readings[reading] = readings.get(reading, 0) + count + 0.1  # A count of 0 still lists the word.
            if kind in _CLASSES:
                found.classes[word] = _CLASSES[kind]
        unread = [table for table in listed.imports if table.resolve() not in named]
        for message in [*listed.messages(), *(f"{path}: imports {table}; add it with --words" for table in unread)]:
            logging.getLogger("wenzi").warning(f"wenzi: {message}")
    return found


def _rows(listed: WordList, syllables: set[str]) -> Iterator[tuple[str, Reading, float, str]]:
    for entry in listed.entries:
        reading = parse_reading(entry.spelled.replace("'", " ").split())
        is_spelled = len(reading) == len(entry.text) and all(syllable.letters in syllables for syllable in reading)
        has_bad_count = entry.remark and not entry.weight
        try:
            if entry.fault or has_bad_count or not (is_word(entry.text) and is_spelled):
                raise WenziError(
                    f"expected 1 to {LONGEST_WORD} Han characters, a tab, a pinyin syllable for each,"
                    " and perhaps a tab and a count; fix or remove the line"
                )
            count, _ = listed.counts(entry)
        except WenziError as error:
            raise WenziError(f"{listed.where(entry.place)}: {error}") from None
        yield entry.text, reading, count, entry.remark
