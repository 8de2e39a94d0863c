"""The lists of `build --lang ja --words`, in any format that `dict import` reads. A row has a word and its kana."""

import logging
from collections.abc import Iterable
from pathlib import Path

from wenzi.build.ja.analysis import LONGEST_WORD, NOUN, Word, analyse
from wenzi.core.errors import WenziError
from wenzi.user.lists import read_list
from wenzi.user.lists.entries import Entry, WordList
from wenzi.user.readings import parse_kana

_CLASSES = {"word": NOUN, "person": "<person>", "place": "<place>", "name": "<name>", "expression": "<other>"}
_COUNTED_WORDS = 1e9  # A count is of a text with so many words.
_UNCOUNTED, _MOST_FREQUENT = 1e-6, 1e-4


def read_word_lists(paths: Iterable[Path], encoding: str | None = None) -> dict[Word, float]:
    """Each word with its frequency."""
    found = {}
    for path in paths:
        listed = read_list(path, encoding, "ja")
        for entry in listed.entries:
            try:
                found[_word_of(entry)] = _frequency_of(entry, listed)
            except WenziError as error:
                raise WenziError(f"{listed.where(entry.place)}: {error}") from None
        for message in listed.messages():
            logging.getLogger("wenzi").warning(f"wenzi: {message}")
    return found


def _word_of(entry: Entry) -> Word:
    reading = parse_kana(entry.spelled).replace(" ", "")
    if entry.fault or not (entry.text and reading) or max(len(entry.text), len(reading)) > LONGEST_WORD:
        raise WenziError(
            f"expected a word of up to {LONGEST_WORD} characters, a tab, its reading in kana,"
            " and perhaps a tab and a count; fix or remove the line"
        )
    return Word(entry.text, reading, _CLASSES.get(entry.remark) or _class_of(entry.text))


def _class_of(text: str) -> str:
    """A verb or an adjective is followed by what follows its last part. Any other word is taken for a noun."""
    words, tokens = analyse([text])
    kind = words[tokens[-2]].kind
    is_inflected = ":" in kind and "連用" not in kind
    return kind if is_inflected or kind == "<verbal-noun>" else NOUN


def _frequency_of(entry: Entry, listed: WordList) -> float:
    count, _ = listed.counts(entry)
    return min(count / _COUNTED_WORDS, _MOST_FREQUENT) if entry.weight else _UNCOUNTED
