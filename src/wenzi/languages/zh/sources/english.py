"""English among Chinese: words and their completions, their usual capitals, mixed words, and translations.

`recipes/latin.py` makes the tables.
"""

import re
from collections.abc import Iterator
from functools import cache

from wenzi.pipeline.extras import AFTER_LEADERS, FIRST, SECOND, Extra, Query
from wenzi.text.glossary import translations
from wenzi.text.sorted_table import SortedTable

WORDS = SortedTable("zh-latin.txt")  # A row has some keys, their rank, and the ways to write them.
EMBEDDED = SortedTable("zh-embedded.txt")  # These words end many Chinese phrases. A row has some keys and their text.
_LEAST_COMPLETED, _MOST_COMPLETIONS, _MOST_MEANINGS = 4, 2, 2
_LEAST_MODEL_NAME = 3
_ANY_LATIN = "X1"
_LOWER_CASE = re.compile("(?<![A-Za-z@./])[a-z][a-z0-9]+(?![A-Za-z@]|[.:][a-z/])")
_is_drawn_out = re.compile(r"[a-z]{0,4}([a-z])\1\1+").fullmatch  # As emmmm is.


def extras(query: Query) -> Iterator[Extra]:
    keys, text = query.keys, query.words[0]
    if not keys.isascii():
        return
    listed = WORDS.starting_with(keys.lower() + ("" if len(keys) >= _LEAST_COMPLETED else "\t"))
    if listed:
        yield from _words(query, listed)
    elif _is_drawn_out(keys):
        yield Extra(keys)
    if _LOWER_CASE.search(text):
        yield Extra(_LOWER_CASE.sub(_with_capitals, text), SECOND)
    yield from _ending_in_word(query, AFTER_LEADERS)

    # Keys that also spell sounds are translated only if the search has left them as they are.
    meanings = translations(keys.replace("'", ""))
    if meanings and (keys in query.words or not query.channel.is_spelled(keys)):
        yield from map(Extra, meanings[:_MOST_MEANINGS])


def typed_with_capital(query: Query) -> list[Extra]:
    """A mixed word goes first if its letters were typed as they are written, as in `A4zhi` or `Upan`."""
    if query.keys.islower():
        return []
    capitals = [key for key in query.keys if key.isupper()]
    return [each for each in _ending_in_word(query, FIRST) if capitals == [key for key in each.text if key.isupper()]]


def names_model(keys: str) -> bool:
    """Whether some keys begin a listed name that has digits, as `iphone1` does."""
    has_stem = len(keys.rstrip("0123456789")) >= _LEAST_MODEL_NAME
    return has_stem and bool(WORDS.starting_with(keys.lower()))


def _words(query: Query, listed: list[list[str]]) -> Iterator[Extra]:
    """The word that the keys spell, and then longer ones, unless the keys may be pinyin that is not yet finished."""
    is_pinyin = query.channel.is_spelled(query.keys, may_go_on=True)
    if listed[0][0] == query.keys.lower():
        _, _, *forms = listed.pop(0)
        place = SECOND if forms[0].lower() == query.words[0] else AFTER_LEADERS
        yield from (Extra(form, place) for form in forms[: 1 if is_pinyin else 2])
    if not is_pinyin:
        commonest = sorted(listed, key=lambda row: int(row[1]))[:_MOST_COMPLETIONS]
        yield from (Extra(_in_case_of(query.keys, row[2]), AFTER_LEADERS + 1) for row in commonest)


def _in_case_of(keys: str, word: str) -> str:
    return word if keys.islower() else keys + word[len(keys) :] if word.isascii() else word


def _with_capitals(word: re.Match[str]) -> str:
    rows = WORDS.get(word[0])
    return rows[0][1] if rows and rows[0][1].isascii() else word[0]


def _ending_in_word(query: Query, place: int) -> Iterator[Extra]:
    """The best conversion that ends in an English or a mixed word, which starts where a word of the leader does."""
    path, embedded = query.leaders[0].path, _embedded()
    for count, (start, _, _) in enumerate(path.steps):
        if word := embedded.get(path.keys[start:].lower()):
            if word.isascii() and count:  # Words are chosen to suit the Latin text after them.
                yield Extra(query.search(path.keys[:start] + _ANY_LATIN).text.removesuffix(_ANY_LATIN) + word, place)
            elif count or place == FIRST:
                yield Extra("".join(path.texts[:count]) + word, place)
            return


@cache
def _embedded() -> dict[str, str]:
    return {row[0]: row[1] for row in EMBEDDED.starting_with("")}
