"""The lists of `build --words`, in any format that `dict import` reads. Each row needs a word and its spaced pinyin."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from wenzi.build.zh.readings import Weights
from wenzi.build.zh.references import LONGEST_WORD, Reading, is_word, parse_reading
from wenzi.core.errors import WenziError
from wenzi.user.lists import read_list
from wenzi.user.lists.entries import WordList


def read_word_lists(paths: Iterable[Path], syllables: set[str], encoding: str | None = None) -> dict[str, Weights]:
    """Rime's `import_tables` are not followed, as a build notices changes only in the files that it was given."""
    words: dict[str, Weights] = defaultdict(lambda: defaultdict(float))
    paths = list(paths)
    named = {path.resolve() for path in paths}
    for path in paths:
        listed = read_list(path, encoding, "zh")
        for word, reading, count in _rows(listed, syllables):
            words[word][reading] += count + 0.1  # A count of 0 still lists the word.
        unread = [table for table in listed.imports if table.resolve() not in named]
        for message in [*listed.messages(), *(f"{path}: imports {table}; add it with --words" for table in unread)]:
            logging.getLogger("wenzi").warning(f"wenzi: {message}")
    return dict(words)


def _rows(listed: WordList, syllables: set[str]) -> Iterator[tuple[str, Reading, float]]:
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
        yield entry.text, reading, count
